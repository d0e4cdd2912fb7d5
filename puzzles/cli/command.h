// A command is one file in commands/, with its options, their help and what it does, and one line
// in commands/list.inc.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "cli/invocation.h"
#include "cli/options.h"
#include "cli/shared_options.h"

namespace fanout::cli {

class Command {
 public:
  virtual ~Command() = default;

  // Ties its own options to its members, and the shared ones that it takes to `shared`.
  virtual void AddOptions(Options& options, SharedOptions& shared) = 0;
  virtual void Run(Invocation& invocation) = 0;
};

template <typename Own>
std::unique_ptr<Command> Make() {
  return std::make_unique<Own>();
}

struct CommandInfo {
  std::string_view name;
  std::string_view operands{};  // As the usage line shows them.
  size_t least_operands = 0;
  size_t most_operands = 0;
  std::string_view summary;
  std::string_view examples;
  std::unique_ptr<Command> (*make)();
};

#define FANOUT_COMMAND(info) extern const CommandInfo info;
#include "cli/commands/list.inc"
#undef FANOUT_COMMAND

}  // namespace fanout::cli

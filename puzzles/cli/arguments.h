// The command line, parsed and checked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"

namespace fanout::cli {

struct Arguments {
  const CommandInfo* info = nullptr;
  std::unique_ptr<Command> command{};  // With its options set. If it is null, print `help`.
  std::string help{};
  SharedOptions shared{};
  std::vector<std::string> operands{};
};

// `words` are without the program's name. Throws std::invalid_argument for bad usage.
Arguments ParseArguments(std::vector<std::string> words);

}  // namespace fanout::cli

// fanout info
#include "cli/command.h"
#include "cli/format.h"
#include "common/text.h"
#include "fanout/machine.h"
#include "fanout/queens.h"
#include "fanout/version.h"

namespace fanout::cli {
namespace {

class InfoCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override { shared.AddBasics(options); }

  void Run(Invocation& invocation) override {
    const size_t memory = AvailableBytes();
    const std::vector<std::string> instruction_sets = queens::InstructionSets();
    const Record record{{"version", kVersion},
                        {"threads", invocation.threads()},
                        {"available_bytes", memory},
                        {"instruction_sets", instruction_sets}};
    invocation.Answer(record, "version: " + std::string(kVersion) +
                                  "\nthreads: " + std::to_string(invocation.threads()) +
                                  "\nmemory: " + FormatBytes(memory) + " available" +
                                  "\ninstruction sets: " + text::Join(instruction_sets, " ") +
                                  '\n');
  }
};

}  // namespace

const CommandInfo kInfo{.name = "info",
                        .summary = "Show the version, threads, memory and instruction sets",
                        .examples = R"(
  fanout info
)",
                        .make = Make<InfoCommand>};

}  // namespace fanout::cli

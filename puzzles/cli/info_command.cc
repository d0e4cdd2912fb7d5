// fanout info
#include "cli/commands.h"
#include "cli/invocation.h"
#include "cli/values.h"
#include "fanout/internal/system_memory.h"
#include "fanout/version.h"

namespace fanout::cli {
namespace {

void RunInfo(Invocation& invocation) {
  const size_t memory = internal::AvailableBytes();
  const std::vector<std::string> instruction_sets = queens::InstructionSets();
  Record record;
  record.Text("version", kVersion).Integer("threads", invocation.threads());
  record.Integer("available_bytes", memory).Texts("instruction_sets", instruction_sets);
  std::string lines = "version: " + std::string(kVersion) +
                      "\nthreads: " + std::to_string(invocation.threads()) +
                      "\nmemory: " + FormatBytes(memory) + " available\ninstruction sets:";
  for (const std::string& name : instruction_sets) lines += ' ' + name;
  invocation.Answer(record, lines + '\n');
}

}  // namespace

const Command kInfo{"info",
                    "",
                    0,
                    0,
                    "Show the version, threads, memory and instruction sets",
                    {"--threads --json --quiet"},
                    R"(
  fanout info
)",
                    RunInfo};

}  // namespace fanout::cli

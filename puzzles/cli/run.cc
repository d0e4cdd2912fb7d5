#include "cli/run.h"

#include <stdexcept>

#include "cli/arguments.h"

namespace fanout::cli {
namespace {

int RunCommand(std::vector<std::string> words, Console& console, const Cluster* cluster) {
  const Arguments arguments = ParseArguments(std::move(words));
  if (arguments.command == nullptr) {
    console.Print(arguments.help);
    console.Flush();
    return kAnswered;
  }
  console.set_quiet(arguments.shared.quiet);
  Invocation invocation(arguments.info->name, arguments.operands, arguments.shared, console,
                        cluster);
  const auto run = [&] { arguments.command->Run(invocation); };
  if (const auto limit = RunUntilLimit(cluster, run)) {
    Record record = invocation.NewRecord(console.Elapsed());
    const std::string stopped = invocation.RecordStop(*limit, record);
    invocation.Answer(record, stopped + ": nothing more is proved\n");
  }
  return invocation.Finish();
}

int Fail(Console& console, const std::string& message, int exit_code) {
  try {
    console.Flush();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The first fault matters more.
  }
  console.Tell("fanout: " + message);
  return exit_code;
}

}  // namespace

int Run(int argc, char** argv, const Cluster* cluster) {
  PrepareProcess();
  Console console(cluster != nullptr && cluster->rank() != 0);
  int exit_code = kAnswered;
  try {
    const auto run = [&] {
      exit_code = RunCommand({argv + std::min(argc, 1), argv + argc}, console, cluster);
      if (cluster != nullptr) exit_code = std::stoi(cluster->Broadcast(std::to_string(exit_code)));
    };
    if (RunUntilLimit(cluster, run)) exit_code = Fail(console, "stopped (memory limit)", kStopped);
  } catch (const std::invalid_argument& fault) {
    exit_code = Fail(console, fault.what(), kBadUsage);
  } catch (const std::exception& fault) {
    exit_code = Fail(console, fault.what(), kFailed);
  }
  console.EndProgress();
  return exit_code;
}

}  // namespace fanout::cli

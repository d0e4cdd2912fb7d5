#include "cli/run.h"

#include <new>
#include <stdexcept>

#include "cli/commands.h"
#include "cli/invocation.h"

namespace fanout::cli {
namespace {

int RunCommand(std::vector<std::string> words, Console& console, const Cluster* cluster) {
  const Arguments arguments = ParseArguments(std::move(words));
  if (arguments.command == nullptr) {
    console.Print(arguments.help);
    console.Flush();
    return kAnswered;
  }
  console.set_quiet(arguments.quiet);
  Invocation invocation(arguments, console, cluster);
  const auto run = [&] { arguments.command->run(invocation); };
  if (const auto limit = internal::RunUntilLimit(internal::NetworkOf(cluster), run)) {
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
  internal::Network* const network = internal::NetworkOf(cluster);
  Console console(network != nullptr && network->rank() != 0);
  int exit_code = kAnswered;
  try {
    const auto run = [&] {
      exit_code = RunCommand({argv + std::min(argc, 1), argv + argc}, console, cluster);
      if (network != nullptr) {
        exit_code = static_cast<int>(
            network->Sum(network->rank() == 0 ? static_cast<uint64_t>(exit_code) : 0));
      }
    };
    network != nullptr ? network->Together(run) : run();
  } catch (const std::invalid_argument& fault) {
    exit_code = Fail(console, fault.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    exit_code = Fail(console, "stopped (memory limit)", kStopped);
  } catch (const internal::Stopped&) {  // Another rank's failed allocation.
    exit_code = Fail(console, "stopped (memory limit)", kStopped);
  } catch (const std::exception& fault) {
    exit_code = Fail(console, fault.what(), kFailed);
  }
  console.EndProgress();
  return exit_code;
}

}  // namespace fanout::cli

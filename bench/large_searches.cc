// large/... and versus/checkpoint/...: a whole table in memory, the disk store, and what saving its
// layers costs a search in memory. The folders are in TMPDIR.
#include <unistd.h>

#include <filesystem>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>

#include "duel.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// Each run starts with no checkpoint, and leaves the disk nothing to do during the next.
Measure WithCheckpoint(const Job& job, const std::string& options = "") {
  return [=] {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("fanout-bench-" + std::to_string(getpid()));
    const absl::Cleanup clean_up = [&] {
      std::filesystem::remove_all(folder);
      sync();
    };
    const std::string arguments = job.arguments + options + " -t 2 --json --checkpoint";
    return TimeProcess(CommandLine("fanout", arguments, {folder.string()}), job.answer);
  };
}

}  // namespace

void RegisterLargeSearches() {
  const auto [width, height] = BySize<std::pair<int, int>>({3, 3}, {5, 2}, {4, 3}, {4, 3});
  const std::string board = absl::StrFormat("%dx%d", width, height);
  Register("large/tiles/" + board,
           Fanout("tiles " + board + " --store bits -t 1",
                  LayersInJson(published::Tiles(width, height))),
           Pace::kSlow, "Sliding tiles on a " + board + " board, bits store, one thread");

  const int depth = BySize(12, 22, 27, 27);
  const Job disk = FifteenPuzzleJob(depth, "disk");
  Duel("checkpoint/disk", disk.title + ", within 256 MiB",
       Warmed(OnThreads(2, FifteenPuzzleJob(depth, "frontier"))),
       WithCheckpoint(disk, " --memory-limit 256M"));

  const auto with_and_without = [](const std::string& store, const Job& job) {
    Duel("checkpoint/" + store, job.title, Warmed(OnThreads(2, job)), WithCheckpoint(job));
  };
  with_and_without("frontier", FifteenPuzzleJob(depth - 1, "frontier"));
  with_and_without("hash", FifteenPuzzleJob(depth - 2, "hash"));
  with_and_without("bits", PancakesJob(BySize(7, 10, 12, 12)));
}

}  // namespace fanout::bench

// target/checkpoint/...: the disk store, and what saving its layers costs a search in memory. The
// folders are in TMPDIR.
#include <unistd.h>

#include <filesystem>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>

#include "duel.h"
#include "process.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// Each run starts with no checkpoint, and leaves the disk nothing to do during the next.
Measure WithCheckpoint(const std::string& arguments, const std::string& answer) {
  return [=] {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("fanout-bench-" + std::to_string(getpid()));
    const absl::Cleanup clean_up = [&] {
      std::filesystem::remove_all(folder);
      sync();
    };
    Words words = WordsOf({Sibling("fanout")}, arguments + " --json --checkpoint");
    words.push_back(folder.string());
    return TimeProcess(words, answer);
  };
}

}  // namespace

void RegisterCheckpoints() {
  const auto tiles = [](int depth, const char* store) {
    return absl::StrFormat("tiles 4x4 -t 2 --max-depth %d --store %s", depth, store);
  };
  const int depth = BySize(12, 22, 27, 27);
  const std::string layers = LayersInJson(FifteenPuzzleLayers(depth));
  Duel("checkpoint/disk",
       absl::StrFormat("15-puzzle to depth %d, disk store within 256 MiB, against the frontier "
                       "store with no limit",
                       depth),
       {.disk_bytes_per_state = 3}, Warmed(Fanout(tiles(depth, "frontier"), layers)),
       WithCheckpoint(tiles(depth, "disk") + " --memory-limit 256M", layers));

  const auto with_and_without = [](const std::string& store, const std::string& label,
                                   const std::string& arguments, const std::string& answer) {
    Duel("checkpoint/" + store, label + ", " + store + " store, with a checkpoint against without",
         {1 / 1.2}, Warmed(Fanout(arguments, answer)), WithCheckpoint(arguments, answer),
         Pace::kNormal);
  };
  with_and_without("frontier", absl::StrFormat("15-puzzle to depth %d", depth),
                   tiles(depth, "frontier"), layers);
  with_and_without("hash", absl::StrFormat("15-puzzle to depth %d", depth - 2),
                   tiles(depth - 2, "hash"), LayersInJson(FifteenPuzzleLayers(depth - 2)));
  const int pancakes = BySize(7, 10, 12, 12);
  with_and_without("bits", absl::StrFormat("%d pancakes", pancakes),
                   absl::StrFormat("pancake %d -t 2 --store bits", pancakes),
                   LayersInJson(published::Pancakes(pancakes)));
}

}  // namespace fanout::bench

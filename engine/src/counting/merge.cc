// Adds up the checkpoints of a count's shards.
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "counting/checkpoint_file.h"
#include "fanout/count.h"

namespace fanout {
namespace {

using internal::Checkpoint;
using internal::ShardName;

struct ShardFile {
  std::string name;
  Checkpoint checkpoint;
};

using Shards = std::map<uint32_t, ShardFile>;

// Copies of one shard are fine, since only one is counted: the finished one, if there is any.
void Enter(ShardFile file, Shards& shards, std::string& faults) {
  const Shard shard = file.checkpoint.shard;
  const auto [place, is_first] = shards.try_emplace(shard.index, file);
  ShardFile& held = place->second;
  if (is_first || !file.checkpoint.IsFinished()) return;
  if (!held.checkpoint.IsFinished()) {
    held = std::move(file);
  } else if (held.checkpoint.finished != file.checkpoint.finished) {
    faults += "\n  shard " + ShardName(shard) + " is in conflict: " + held.name + " and " +
              file.name + " have different subtotals";
  }
}

std::string MissingRun(uint64_t first, uint64_t last, uint32_t count) {
  const auto name = [&](uint64_t index) {
    return ShardName({static_cast<uint32_t>(index), count});
  };
  constexpr uint64_t kMostNamed = 16;
  if (last >= first + kMostNamed) {
    return "\n  shards " + name(first) + " to " + name(last) + " are missing";
  }
  std::string faults;
  for (uint64_t index = first; index <= last; ++index) {
    faults += "\n  shard " + name(index) + " is missing";
  }
  return faults;
}

std::string MissingOrUnfinished(const Shards& shards, uint32_t count) {
  std::string faults;
  uint64_t expected = 1;
  for (const auto& [index, file] : shards) {
    faults += MissingRun(expected, index - 1, count);
    if (!file.checkpoint.IsFinished()) {
      faults += "\n  shard " + ShardName({index, count}) + " is unfinished in " + file.name;
    }
    expected = uint64_t{index} + 1;
  }
  return faults + MissingRun(expected, count, count);
}

}  // namespace

MergedCount MergeCheckpoints(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) throw std::invalid_argument("there are no checkpoints to merge");
  const Checkpoint first = internal::ReadCheckpoint(files.front());
  Shards shards;
  std::string faults;
  for (const auto& path : files) {
    ShardFile file{path.string(), internal::ReadCheckpoint(path)};
    if (const std::string mismatch = Mismatch(file.checkpoint, first); !mismatch.empty()) {
      faults += "\n  " + file.name + " is in conflict with " + files.front().string() + ": it ";
      faults += mismatch;
    } else {
      Enter(std::move(file), shards, faults);
    }
  }
  faults += MissingOrUnfinished(shards, first.shard.count);
  if (!faults.empty()) throw std::runtime_error("the files do not cover one count:" + faults);

  MergedCount merged{.question = first.question};
  internal::FinishedRanges sum;  // For its overflow check.
  for (const auto& [index, file] : shards) {
    sum.Add({{index - 1, index}, file.checkpoint.finished.subtotal()});
    merged.core_time += file.checkpoint.CoreTime();
  }
  merged.count = internal::DivideExactly(sum.subtotal(), first.divisor);
  return merged;
}

}  // namespace fanout

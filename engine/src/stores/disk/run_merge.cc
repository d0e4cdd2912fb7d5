// The states are cut into ranges, and a worker merges one range of every file at a time. It takes
// them in batches of about a block, and merges those two by two, which needs no heap and no branch.
#include "stores/disk/run_merge.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "saving/disk_plan.h"
#include "stores/disk/sorted_reader.h"

namespace fanout::internal {
namespace {

// A run needs a block to read into, and two more that its states are merged between.
constexpr size_t kBlocksForRun = 3;

// From `begin`, up to but not with `end`. An empty one is no limit.
struct StateRange {
  Run begin;
  Run end;
};

size_t MostBlockBytesOf(std::span<const SavedLayer> files) {
  size_t most = 0;
  for (const SavedLayer& file : files) most = std::max(most, file->most_block_bytes());
  return most;
}

class RunMerge {
 public:
  RunMerge(SearchContext& context, std::span<const SavedLayer> runs,
           std::span<const SavedLayer> known, LayerWriter& writer, bool makes_layer)
      : context_(context), runs_(runs), known_(known), writer_(writer), makes_layer_(makes_layer) {
    for (const SavedLayer& run : runs) runs_bytes_ += run->most_block_bytes();
    for (const SavedLayer& layer : known) known_bytes_ += layer->most_block_bytes();
  }

  void MergeAll() {
    const std::vector<StateRange> ranges = CutIntoRanges();
    std::deque<Scratch> rooms;
    while (rooms.size() < context_.team().size()) rooms.emplace_back(context_.memory());
    context_.ForEach(Threads::kAll, ranges.size(), [&](size_t range, size_t worker) {
      MergeRange(ranges[range], rooms[worker].Take((kBlocksForRun * runs_bytes_) + known_bytes_),
                 worker);
      writer_.EndBlock(worker);
      for (const SavedLayer& run : runs_) GiveBack(*run, ranges[range]);
    });
  }

 private:
  // A block that lies across a cut is read twice, so a range has many blocks for each file.
  std::vector<StateRange> CutIntoRanges() const {
    constexpr size_t kBlocksOfEachFile = 8;
    constexpr size_t kMostRangesPerWorker = 32;
    Runs firsts;
    for (const SavedLayer& run : runs_)
      context_.ForEachState(run->first_states(), [&](Run first) { firsts.push_back(first); });
    if (firsts.empty()) return {};
    std::ranges::sort(firsts,
                      [&](Run one, Run other) { return context_.puzzle().Less(one, other); });
    const size_t workers = std::min(context_.team().size(), context_.most_workers());
    const size_t worth_cutting = firsts.size() / kBlocksOfEachFile / (runs_.size() + known_.size());
    std::vector<StateRange> ranges(std::min(
        std::clamp(worth_cutting, workers, kMostRangesPerWorker * workers), firsts.size()));
    for (size_t i = 1; i < ranges.size(); ++i)
      ranges[i - 1].end = ranges[i].begin = firsts[i * firsts.size() / ranges.size()];
    return ranges;
  }

  void MergeRange(StateRange range, std::span<std::byte> room, size_t worker) {
    const auto take = [&](size_t bytes) {
      return std::exchange(room, room.subspan(bytes)).first(bytes);
    };
    std::byte* const merged = take(runs_bytes_).data();
    std::byte* const spare = take(runs_bytes_).data();
    std::vector<SortedReader> runs;
    for (const SavedLayer& run : runs_) {
      runs.emplace_back(context_, *run, take(run->most_block_bytes()));
      if (!range.begin.empty()) runs.back().SkipTo(range.begin);
    }
    std::vector<SortedReader> known;
    for (const SavedLayer& layer : known_)
      known.emplace_back(context_, *layer, take(layer->most_block_bytes()));

    for (Runs batch; !(batch = NextBatch(runs, range.end)).empty();) {
      Run states = Unite(batch, merged, spare);
      for (SortedReader& layer : known) states = layer.Sift(states, Sieve::kUnknown, merged);
      writer_.Add(states, worker);
      if (makes_layer_) context_.NoteFound(states.size() / context_.state_bytes());
    }
  }

  // All that comes up to the end of the block that ends first. What is unread is above that.
  Runs NextBatch(std::vector<SortedReader>& runs, Run end) const {
    Run last;
    for (SortedReader& run : runs) {
      if (run.Peek().empty()) continue;
      const Run own_last = run.Peek().last(context_.state_bytes());
      if (last.empty() || context_.puzzle().Less(own_last, last)) last = own_last;
    }
    if (last.empty()) return {};
    const bool is_past_end = !end.empty() && !context_.puzzle().Less(last, end);
    Runs batch;
    for (SortedReader& run : runs) {
      const Run states = run.Peek();
      const size_t bytes =
          is_past_end ? BytesBelow(context_, states, end) : BytesUpTo(context_, states, last);
      if (bytes > 0) batch.push_back(states.first(bytes));
      run.Drop(bytes);
    }
    return batch;
  }

  // To `out`, unless there is only one. They are split by size, so a long one is copied least.
  Run Unite(std::span<const Run> runs, std::byte* out, std::byte* spare) const {
    if (runs.size() == 1) return runs.front();
    size_t bytes = 0;
    for (const Run run : runs) bytes += run.size();
    size_t half = 1;
    size_t half_bytes = runs.front().size();
    for (; half + 1 < runs.size() && (2 * half_bytes) + runs[half].size() < bytes; ++half)
      half_bytes += runs[half].size();
    // NOLINTBEGIN(readability-suspicious-call-argument): the two swap roles.
    const Run low = Unite(runs.first(half), spare, out);
    const Run high = Unite(runs.subspan(half), spare + half_bytes, out + half_bytes);
    // NOLINTEND(readability-suspicious-call-argument)
    return {out, context_.puzzle().Unite(low, high, out)};
  }

  // Of the blocks that begin within a range, the range before looks into the first, and the range
  // after may start in the last.
  void GiveBack(LayerFile& run, StateRange range) const {
    const auto blocks_below = [&](Run state) {
      return BytesBelow(context_, run.first_states(), state) / context_.state_bytes();
    };
    const size_t end = range.end.empty() ? run.blocks() + 1 : blocks_below(range.end);
    if (end > 0) run.GiveBack(range.begin.empty() ? 0 : blocks_below(range.begin) + 1, end - 1);
  }

  SearchContext& context_;
  std::span<const SavedLayer> runs_;
  std::span<const SavedLayer> known_;
  LayerWriter& writer_;
  bool makes_layer_;
  size_t runs_bytes_ = 0;  // For one block of each.
  size_t known_bytes_ = 0;
};

}  // namespace

// If memory has no room for a block of every file, it takes several passes.
SavedLayer MergeRuns(LayerFolder& folder, std::vector<SavedLayer> runs,
                     std::span<const SavedLayer> known, Lifetime lifetime, size_t block_bytes) {
  constexpr size_t kLeastBlocks = 8;
  SearchContext& context = folder.context();
  const size_t largest_block = std::max(block_bytes, MostBlockBytesOf(known));
  while (true) {
    const WorkersForBlocks workers(context, largest_block);
    const size_t blocks =
        std::max(SlabBytesWithin(workers.bytes_for_each()) / largest_block, kLeastBlocks);
    const size_t most_runs = (blocks - std::min(known.size(), blocks / 4)) / kBlocksForRun;
    const size_t some_runs =
        runs.size() <= most_runs ? runs.size() : std::min(most_runs, runs.size() - most_runs + 1);
    const size_t some_known =
        some_runs < runs.size() ? 0 : std::min(known.size(), blocks - (kBlocksForRun * some_runs));
    const bool is_last = some_runs == runs.size() && some_known == known.size();
    LayerWriter writer(folder, LayerForm::kSortedStates, is_last ? lifetime : Lifetime::kScratch,
                       block_bytes, context.team().size());
    RunMerge(context, std::span(runs).first(some_runs), known.first(some_known), writer, is_last)
        .MergeAll();
    runs.erase(runs.begin(), runs.begin() + static_cast<ptrdiff_t>(some_runs));
    if (is_last) return writer.Finish();
    runs.push_back(writer.Finish());
    known = known.subspan(some_known);
  }
}

}  // namespace fanout::internal

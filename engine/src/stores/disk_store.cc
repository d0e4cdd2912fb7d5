// The store that keeps its layers in files. Its parts are in disk/.
//
// Looking each new state up would take a seek. So a level first makes sorted runs of all the
// successors, and then merges those, dropping the states that the sorted old layers have (Korf and
// Schultze, "Large-scale parallel breadth-first search", 2005). Each file is read and written in
// order, and a finished layer is its own checkpoint.
//
// A layer's file has the pruned states too, so that each is counted once, as in the hash store.
// They are left out whenever the layer is visited.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "level/level_step.h"
#include "level/pruner.h"
#include "saving/disk_plan.h"
#include "stores/disk/run_maker.h"
#include "stores/disk/run_merge.h"
#include "stores/disk/sorted_reader.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

LayerFolder& FolderOf(const SearchContext& context) {
  if (context.folder() == nullptr)
    throw std::invalid_argument("the disk store needs a checkpoint folder for its layers");
  return *context.folder();
}

class DiskStore final : public PathStore {
 public:
  // A store with a pruner is for a path, and so keeps every layer.
  DiskStore(SearchContext& context, Direction direction, Pruner* pruner)
      : context_(context),
        folder_(FolderOf(context)),
        expansion_{.direction = direction},
        pruner_(pruner),
        sorter_(context) {
    folder_.FreeMemory();  // A store in memory may have left much.
    block_bytes_ = BlockBytesFor(context, 1);
  }

  void LoadLayer(Run states) override {
    const bool gives_them = context_.FirstPartitioning().first_own() == 0;
    const auto give = [&](size_t /*item*/, size_t /*worker*/, VisitRun take) {
      context_.ForEachChunk(states, take);
    };
    AddLayer(Merge(MakeRuns(gives_them ? 1 : 0, 0, give), layers_, Lifetime::kScratch));
    layers_alternate_ = pruner_ == nullptr && HaveOneParity(context_, states);
    expansion_.is_onward = false;
  }

  SavedLayer Restore(const SavedLayer& saved) override {
    AddLayer(saved->is_sorted()
                 ? saved
                 : Merge(MakeRuns(saved->blocks(), saved->most_block_bytes(), saved->Producer()),
                         {}, Lifetime::kDurable));
    expansion_.is_onward = false;
    return layers_.back();
  }

  SavedLayer Advance() override {
    const LayerFile& layer = *layers_.back();
    const size_t slices = SlicesOfBlock(layer);
    const auto expand = [&](size_t item, size_t worker, VisitRun take) {
      Expansion expansion = expansion_;
      expansion.meter = context_.meter(worker);
      VisitBlock(layers_.size() - 1, item / slices, [&](Run states) {
        const auto start_of = [&](size_t slice) {
          return states.size() / context_.state_bytes() * slice / slices * context_.state_bytes();
        };
        const Run own =
            states.first(start_of((item % slices) + 1)).subspan(start_of(item % slices));
        context_.puzzle().Expand(context_, own, expansion, take);
      });
    };
    AddLayer(Merge(MakeRuns(layer.blocks() * slices, layer.most_block_bytes(), expand),
                   LayersToAvoid(), Lifetime::kDurable));
    if (ForgetsOldLayers()) CheckForReturn();
    expansion_.is_onward = true;
    return layers_.back();
  }

  uint64_t layer_size() const override { return layer_size_; }
  uint64_t states() const override { return states_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    VisitLayerAt(static_cast<int>(layers_.size()) - 1, threads, visit);
  }

  void VisitLayerAt(int depth, Threads threads, VisitRun visit) const override {
    const auto layer = static_cast<size_t>(depth);
    const WorkersForBlocks workers(context_,
                                   std::max(block_bytes_, layers_[layer]->most_block_bytes()));
    context_.ForEach(threads, layers_[layer]->blocks(),
                     [&](size_t block, size_t /*worker*/) { VisitBlock(layer, block, visit); });
  }

  void FindSeen(Run run, VisitRun on_seen) const override {
    const LayerFile& layer = *layers_.back();
    const LayerFolder::BorrowedCodec codec = folder_.BorrowCodec();
    const std::span<std::byte> room = codec->RoomForBlock(layer.most_block_bytes() + run.size());
    const Run seen = SortedReader(context_, layer, room.subspan(run.size()))
                         .Sift(run, Sieve::kKnown, room.data());
    if (!seen.empty()) on_seen(seen);
  }

 private:
  bool IsPruning() const { return pruner_ != nullptr && pruner_->is_on(); }

  // frontier_store.cc has the proof. A pruned state leads nowhere, so it may turn up at any depth.
  bool ForgetsOldLayers() const { return context_.traits().is_reversible && !IsPruning(); }

  // The latest first, since most repeats are of those.
  std::vector<SavedLayer> LayersToAvoid() const {
    const size_t count = ForgetsOldLayers() ? std::min<size_t>(layers_.size(), 2) : layers_.size();
    return {layers_.rbegin() + (layers_alternate_ ? 1 : 0),
            layers_.rbegin() + static_cast<ptrdiff_t>(count)};
  }

  void VisitBlock(size_t depth, size_t block, VisitRun visit) const {
    layers_[depth]->WithBlock(block, [&](std::span<std::byte> states) {
      if (depth == 0 || !IsPruning()) return visit(states);
      size_t kept_bytes = 0;
      pruner_->Prune(states, static_cast<int64_t>(depth), [&](Run kept) {
        context_.Poll();
        std::memcpy(&states[kept_bytes], kept.data(), kept.size());
        kept_bytes += kept.size();
      });
      if (kept_bytes > 0) visit(states.first(kept_bytes));
    });
  }

  // In a cluster, all that an item of work makes must fit in a round. So a block whose states have
  // many moves is several items, which read it again at little cost beside those moves.
  size_t SlicesOfBlock(const LayerFile& layer) const {
    constexpr size_t kMovesForSlice = 4;
    constexpr size_t kMostSamples = 16;
    if (context_.network() == nullptr || layer.blocks() == 0) return 1;
    const Run sample =
        layer.first_states().first(std::min(layer.blocks(), kMostSamples) * context_.state_bytes());
    size_t moves_bytes = 0;
    context_.puzzle().Expand(context_, sample, expansion_,
                             [&](Run next) { moves_bytes += next.size(); });
    return 1 + (moves_bytes / sample.size() / kMovesForSlice);
  }

  // In a cluster, the states first go to the processes that own them.
  std::vector<SavedLayer> MakeRuns(size_t items, size_t block_bytes_read, Produce produce) {
    const size_t largest_block = std::max(block_bytes_, block_bytes_read);
    if (context_.network() == nullptr) {
      const WorkersForBlocks workers(context_, largest_block);
      RunMaker runs(folder_, sorter_, block_bytes_, workers.bytes_for_each());
      ItemDealer dealer(items, workers.count());
      context_.RunTasks(items > 1 ? Threads::kAll : Threads::kThisOne, [&](size_t worker) {
        const std::optional<size_t> item = dealer.Next(worker);
        item ? produce(*item, worker, [&](Run states) { runs.Add(states, worker); })
             : runs.Flush(worker);
        return item.has_value();
      });
      return std::move(runs).Finish();
    }
    // A round is in memory several times over: staged, packed and received.
    const WorkersForBlocks workers(context_, 2 * largest_block);
    constexpr size_t kMemoryPerRound = 32;
    const uint64_t round =
        workers.bytes_for_each() / kMemoryPerRound * workers.count() / context_.state_bytes();
    RunMaker runs(folder_, sorter_, block_bytes_, workers.bytes_for_each() / 2);
    ChunkPool chunks(context_.memory(), context_.chunk_bytes());
    Staging staging(context_, chunks);
    staging.set_partitioning(staging.partitioning().CutInto(context_.Min(workers.count())));
    StageInRounds(
        context_, Threads::kAll, items, produce, staging, [&] { return round; },
        [&](size_t partition, size_t worker) {
          staging.Drain(partition, worker, [&](Run states) { runs.Add(states, worker); });
        });
    return std::move(runs).Finish();
  }

  SavedLayer Merge(std::vector<SavedLayer> runs, std::span<const SavedLayer> known,
                   Lifetime lifetime) {
    return MergeRuns(folder_, std::move(runs), known, lifetime, block_bytes_);
  }

  void AddLayer(SavedLayer layer) {
    if (pruner_ == nullptr && ForgetsOldLayers() && layers_.size() == 2)
      layers_.erase(layers_.begin());
    layer_size_ = context_.Sum(layer->footer().states);
    states_ += layer_size_;
    layers_.push_back(std::move(layer));
    if (!IsPruning()) return;
    std::atomic<uint64_t> kept_bytes = 0;
    VisitLayer(Threads::kAll, [&](Run kept) { kept_bytes += kept.size(); });
    layer_size_ = context_.Sum(kept_bytes) / context_.state_bytes();
  }

  // As the frontier store does, and for the same reason.
  void CheckForReturn() {
    FindSeen(picked_, [](Run /*again*/) { ThrowNoWayBack(); });
    if (!std::has_single_bit(++levels_)) return;
    const Run firsts = layers_.back()->first_states();
    const Run state = firsts.first(std::min(firsts.size(), context_.state_bytes()));
    picked_.assign(state.begin(), state.end());
  }

  SearchContext& context_;
  LayerFolder& folder_;
  Expansion expansion_;
  Pruner* pruner_;
  StateSorter sorter_;
  size_t block_bytes_ = 0;          // Of the files that it writes.
  std::vector<SavedLayer> layers_;  // Those that it needs, in order.
  bool layers_alternate_ = false;
  uint64_t layer_size_ = 0;
  uint64_t states_ = 0;
  unsigned levels_ = 0;
  std::vector<std::byte> picked_;
};

}  // namespace

const StoreKind kDiskStore{Store::kDisk, "disk", OpenForTable<DiskStore>, OpenForPaths<DiskStore>};

}  // namespace fanout::internal

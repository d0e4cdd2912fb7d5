// The store that remembers every state. It serves any puzzle, and gives paths.
#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "search/level_step.h"
#include "search/pruner.h"
#include "stores/store_kinds.h"
#include "stores/visited_set.h"

namespace fanout::internal {
namespace {

class HashStore final : public PathStore {
 public:
  // A store with a pruner is for a path, which is traced through the old layers. One with none
  // keeps only the last layer, beside its visited set.
  HashStore(SearchContext& context, Direction direction, Pruner* pruner)
      : context_(context),
        direction_(direction),
        pruner_(pruner),
        chunks_(context.memory(), context.chunk_bytes()),
        visited_(context, chunks_) {}

  void LoadLayer(const Runs& states) override {
    if (!is_spread_ && context_.MustSpreadFor(states)) Spread();
    OpenLayer();
    context_.ForEachChunk(states, [&](Run chunk) { InsertDirectly(chunk, nullptr); });
    CloseLayer();
  }

  void Advance() override {
    if (!is_spread_ && states_ >= context_.tuning().states_to_spread) Spread();
    OpenLayer();
    ThreadsFor(layer_size_) == Threads::kAll ? AdvanceInPhases() : AdvanceDirectly();
    CloseLayer();
  }

  uint64_t layer_size() const override { return layer_size_; }
  uint64_t states() const override { return states_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    VisitLayerAt(static_cast<int>(layer_starts_.size()) - 1, threads, visit);
  }

  void VisitLayerAt(int depth, Threads threads, VisitRun visit) const override {
    // Looking at an item's states takes about as long as expanding one run of them.
    constexpr size_t kRunsPerItem = 8;
    constexpr size_t kStatesToExpandAsLong = 256;
    const std::span<const Run> layer = LayerAt(static_cast<size_t>(depth));
    const size_t items = (layer.size() + kRunsPerItem - 1) / kRunsPerItem;
    if (threads == Threads::kAll) threads = ThreadsFor(items * kStatesToExpandAsLong);
    context_.ForEach(threads, items, [&](size_t item, size_t /*worker*/) {
      const std::span<const Run> rest = layer.subspan(item * kRunsPerItem);
      for (const Run run : rest.first(std::min(kRunsPerItem, rest.size()))) visit(run);
    });
  }

  void FindSeen(Run run, VisitRun on_seen) const override { visited_.Find(run, on_seen); }

 private:
  // What one worker has found. The new layer is what the lists gain in a level.
  struct alignas(kCacheLinePair) Worker {
    StateList list;
    StateList last_list;  // Only while old layers are dropped.
    size_t old_bytes = 0;
  };

  std::span<const Run> LayerAt(size_t depth) const {
    const size_t end = depth + 1 < layer_starts_.size() ? layer_starts_[depth + 1] : runs_.size();
    return std::span(runs_).first(end).subspan(layer_starts_[depth]);
  }
  std::span<const Run> LastLayer() const { return LayerAt(layer_starts_.size() - 1); }

  Threads ThreadsFor(uint64_t states) const {
    const bool is_worth_sharing =
        states >= context_.tuning().least_parallel_layer || context_.network() != nullptr;
    return is_spread_ && is_worth_sharing ? Threads::kAll : Threads::kThisOne;
  }

  void Spread() {
    visited_.Spread();
    workers_.resize(context_.team().size());
    is_spread_ = true;
  }

  // A state that is pruned stays in the visited set, so that it is judged only once.
  void AddToLayer(Run fresh, Pruner* pruner, size_t worker) {
    const auto append = [&](Run kept) { workers_[worker].list.Append(kept, chunks_, worker); };
    pruner != nullptr ? pruner->Prune(fresh, std::ssize(layer_starts_), append) : append(fresh);
  }

  void InsertDirectly(Run run, Pruner* pruner) {
    visited_.Insert(run, [&](Run fresh) {
      found_bytes_ += fresh.size();
      AddToLayer(fresh, pruner, 0);
    });
  }

  void AdvanceDirectly() {
    const auto insert = [&](Run neighbours) { InsertDirectly(neighbours, pruner_); };
    for (const Run run : LastLayer()) context_.puzzle().Expand(context_, run, direction_, insert);
  }

  void AdvanceInPhases() {
    std::atomic<uint64_t> found_bytes = 0;
    // The larger a round, the more of a table's cache lines are used twice in it. This costs a
    // quarter of a state's size for each state stored, and keeps that reuse the same at any scale.
    const auto round_size = [&] {
      return (found_bytes_ + found_bytes) / context_.state_bytes() / 4;
    };
    const auto insert = [&](size_t partition, size_t worker) {
      uint64_t found_here = 0;
      visited_.InsertStaged(partition, worker, [&](Run fresh) {
        found_here += fresh.size();
        AddToLayer(fresh, pruner_, worker);
      });
      found_bytes += found_here;
      context_.NoteFound(found_here / context_.state_bytes());
    };
    StepLevel(context_, direction_, LastLayer(), visited_.staging(), Threads::kAll, round_size,
              insert);
    found_bytes_ += found_bytes;
  }

  void OpenLayer() {
    if (pruner_ != nullptr) return;
    for (Worker& worker : workers_) {
      worker.last_list.Clear(chunks_, 0);
      std::swap(worker.list, worker.last_list);
      worker.old_bytes = 0;
    }
  }

  void CloseLayer() {
    if (pruner_ == nullptr) {
      runs_.clear();
      layer_starts_.clear();
    }
    layer_starts_.push_back(runs_.size());
    uint64_t layer_bytes = 0;
    for (Worker& worker : workers_) {
      worker.list.ForEachRun([&](Run run) { runs_.push_back(run); }, worker.old_bytes);
      layer_bytes += worker.list.bytes() - std::exchange(worker.old_bytes, worker.list.bytes());
    }
    states_ = context_.Sum(found_bytes_) / context_.state_bytes();
    layer_size_ = context_.Sum(layer_bytes) / context_.state_bytes();
  }

  SearchContext& context_;
  Direction direction_;
  Pruner* pruner_;
  ChunkPool chunks_;
  VisitedSet visited_;
  bool is_spread_ = false;
  std::vector<Worker> workers_{1};

  Runs runs_;                         // Of the layers that are kept, in order.
  std::vector<size_t> layer_starts_;  // In runs_.
  uint64_t found_bytes_ = 0;          // By this process, in all layers.
  uint64_t layer_size_ = 0;
  uint64_t states_ = 0;
};

std::unique_ptr<LayerStore> OpenHashStore(SearchContext& context) {
  return std::make_unique<HashStore>(context, Direction::kForward, nullptr);
}

std::unique_ptr<PathStore> OpenHashStoreForPaths(SearchContext& context, Direction direction,
                                                 Pruner& pruner) {
  return std::make_unique<HashStore>(context, direction, &pruner);
}

}  // namespace

const StoreKind kHashStore{Store::kHash, "hash", OpenHashStore, OpenHashStoreForPaths};

}  // namespace fanout::internal

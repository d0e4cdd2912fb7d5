// The store that remembers every state. It serves any puzzle, and gives paths.
#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <utility>
#include <vector>

#include "level/level_step.h"
#include "level/pruner.h"
#include "saving/layer_writer.h"
#include "stores/hash/visited_set.h"
#include "stores/sizing.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class HashStore final : public PathStore {
 public:
  // A store with a pruner is for a path, which is traced through the old layers. One with none
  // keeps only the last layer, beside its visited set.
  HashStore(SearchContext& context, Direction direction, Pruner* pruner)
      : context_(context),
        expansion_{.direction = direction, .meter = context.meter()},
        pruner_(pruner),
        chunks_(context.memory(), context.chunk_bytes()),
        visited_(context, chunks_) {}

  void LoadLayer(Run states) override {
    if (const auto share = ShareToSpreadFor(context_, states)) Reserve(OwnStates() + *share);
    OpenLayer();
    context_.ForEachChunk(states, [&](Run chunk) { InsertDirectly(chunk, nullptr); });
    CloseLayer();
    expansion_.is_onward = false;
  }

  SavedLayer Restore(const SavedLayer& saved) override {
    Reserve(OwnStates() + saved->footer().states);
    OpenLayer();
    for (Worker& worker : workers_) worker.last_list.Clear(chunks_, 0);
    StageInRounds(
        context_, Threads::kAll, saved->blocks(), saved->Producer(), visited_.staging(),
        [&] { return reserved_ / 4; },
        [this](size_t partition, size_t worker) { InsertStaged(partition, worker); });
    CloseLayer();
    expansion_.is_onward = false;
    return saved;
  }

  SavedLayer Advance() override {
    if (is_spread_ || states_ + forecast_.StatesInNext(1) >= context_.tuning().states_to_spread) {
      Reserve(StatesToExpect());
    }
    OpenLayer();
    writer_ = NewLayerWriter(context_, LayerForm::kStates);
    ThreadsFor(layer_size_) == Threads::kAll ? AdvanceInPhases() : AdvanceDirectly();
    CloseLayer();
    expansion_.is_onward = true;
    return writer_ ? std::exchange(writer_, nullptr)->Finish() : nullptr;
  }

  uint64_t layer_size() const override { return layer_size_; }
  uint64_t states() const override { return states_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    VisitLayerAt(static_cast<int>(layers_.size()) - 1, threads, visit);
  }

  void VisitLayerAt(int depth, Threads threads, VisitRun visit) const override {
    // Looking at an item's states takes about as long as expanding one run of them.
    constexpr size_t kRunsPerItem = 8;
    constexpr size_t kStatesToExpandAsLong = 256;
    const LayerRuns& layer = layers_[static_cast<size_t>(depth)];
    const size_t items = (layer.size() + kRunsPerItem - 1) / kRunsPerItem;
    if (threads == Threads::kAll) threads = ThreadsFor(items * kStatesToExpandAsLong);
    context_.ForEach(threads, items, [&](size_t item, size_t /*worker*/) {
      const size_t end = std::min((item + 1) * kRunsPerItem, layer.size());
      for (size_t run = item * kRunsPerItem; run < end; ++run) visit(layer[run]);
    });
  }

  void FindSeen(Run run, VisitRun on_seen) const override { visited_.Find(run, on_seen); }

 private:
  // What one worker has found. The new layer is what the lists gain in a level.
  struct Worker {
    StateList list;
    StateList last_list;  // Only while old layers are dropped.
    size_t old_bytes = 0;
    std::array<std::byte, kCacheLinePair> padding{};
  };

  uint64_t OwnStates() const { return found_bytes_ / context_.state_bytes(); }

  Threads ThreadsFor(uint64_t states) const {
    const bool is_worth_sharing =
        states >= context_.tuning().least_parallel_layer || context_.network() != nullptr;
    return is_spread_ && is_worth_sharing ? Threads::kAll : Threads::kThisOne;
  }

  // Room is not taken ahead of need when memory is short, so that a search gets as far as it can.
  uint64_t StatesToExpect() {
    const int levels = pruner_ == nullptr ? LevelsToPlanFor(context_, depth_) : 1;
    const uint64_t expected =
        std::min(OwnStates() + forecast_.StatesInNext(levels), kMostPlannedGrowth * OwnStates());
    const bool is_worth_asking = expected > reserved_ + (reserved_ / 16);
    return is_worth_asking && context_.memory().Allows(4 * expected * context_.state_bytes())
               ? expected
               : std::max(reserved_, OwnStates());
  }

  void Reserve(uint64_t states) {
    reserved_ = states;
    visited_.Reserve(states);
    workers_.resize(context_.team().size());
    is_spread_ = true;
  }

  // A state that is pruned stays in the visited set, so that it is judged only once. It is saved
  // too.
  void AddToLayer(Run fresh, Pruner* pruner, size_t worker) {
    if (writer_) writer_->Add(fresh, worker);
    const auto append = [&](Run kept) { workers_[worker].list.Append(kept, chunks_, worker); };
    pruner != nullptr ? pruner->Prune(fresh, depth_ + 1, append) : append(fresh);
  }

  void InsertDirectly(Run run, Pruner* pruner) {
    visited_.Insert(run, [&](Run fresh) {
      found_bytes_ += fresh.size();
      AddToLayer(fresh, pruner, 0);
    });
  }

  void InsertStaged(size_t partition, size_t worker) {
    uint64_t found = 0;
    visited_.InsertStaged(partition, worker, [&](Run fresh) {
      found += fresh.size();
      AddToLayer(fresh, pruner_, worker);
    });
    found_bytes_ += found;
    context_.NoteFound(found / context_.state_bytes());
  }

  void AdvanceDirectly() {
    const auto insert = [&](Run neighbours) { InsertDirectly(neighbours, pruner_); };
    const LayerRuns& layer = layers_.back();
    for (size_t run = 0; run < layer.size(); ++run) {
      context_.puzzle().Expand(context_, layer[run], expansion_, insert);
    }
  }

  void AdvanceInPhases() {
    // The larger a round, the more of a table's cache lines are used twice in it. This costs a
    // quarter of a state's size for each state stored, and keeps that reuse the same at any scale.
    // Room for the states that are still to be found is free, since their layer will need it.
    const uint64_t expected = std::min(forecast_.StatesInNext(1), 2 * OwnStates());
    const auto round_size = [&] {
      const uint64_t found = (found_bytes_ - found_bytes_before_) / context_.state_bytes();
      const PuzzleTraits& traits = context_.traits();
      const bool is_kept = pruner_ == nullptr || !(traits.has_lower_bound || traits.has_goal_bound);
      return (std::max(reserved_, OwnStates()) / 4) +
             (is_kept ? expected - std::min(expected, found) : 0);
    };
    const Level level{layers_.back(), expansion_, Threads::kAll,
                      pruner_ == nullptr ? &chunks_ : nullptr};
    StepLevel(context_, level, visited_.staging(), round_size,
              [this](size_t partition, size_t worker) { InsertStaged(partition, worker); });
    for (Worker& worker : workers_) worker.last_list.Forget();
  }

  void OpenLayer() {
    found_bytes_before_ = found_bytes_;
    if (pruner_ != nullptr) return;
    layers_.clear();
    LayerRuns& last = layers_.emplace_back(chunks_.chunk_bytes());
    for (Worker& worker : workers_) {
      std::swap(worker.list, worker.last_list);
      last.Add(worker.last_list);
      worker.old_bytes = 0;
    }
  }

  void CloseLayer() {
    if (pruner_ == nullptr) layers_.clear();
    LayerRuns& layer = layers_.emplace_back(chunks_.chunk_bytes());
    uint64_t layer_bytes = 0;
    for (Worker& worker : workers_) {
      worker.last_list.Clear(chunks_, 0);
      layer.Add(worker.list, worker.old_bytes);
      layer_bytes += worker.list.bytes() - worker.old_bytes;
      worker.old_bytes = worker.list.bytes();
    }
    ++depth_;
    forecast_.Add((found_bytes_ - found_bytes_before_) / context_.state_bytes());
    states_ = context_.Sum(found_bytes_) / context_.state_bytes();
    layer_size_ = context_.Sum(layer_bytes) / context_.state_bytes();
  }

  SearchContext& context_;
  Expansion expansion_;
  Pruner* pruner_;
  ChunkPool chunks_;
  VisitedSet visited_;
  bool is_spread_ = false;
  std::deque<Worker> workers_{1};
  std::unique_ptr<LayerWriter> writer_;  // During a level that is saved.

  std::vector<LayerRuns> layers_;  // Those that are kept, in order.
  int depth_ = -1;
  Forecast forecast_;
  uint64_t reserved_ = 0;                  // States, in this process.
  uint64_t found_bytes_before_ = 0;        // The level under way.
  std::atomic<uint64_t> found_bytes_ = 0;  // By this process, in all layers.
  uint64_t layer_size_ = 0;
  uint64_t states_ = 0;
};

}  // namespace

const StoreKind kHashStore{Store::kHash, "hash", OpenForTable<HashStore>, OpenForPaths<HashStore>};

}  // namespace fanout::internal

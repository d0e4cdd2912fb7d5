// The store that remembers only its last layers.
//
// Where every move can be undone, neighbours differ in depth by at most one. So a neighbour of
// layer d that is in neither layer d - 1 nor layer d is in layer d + 1. Layers are plain lists, by
// partition; each is deduplicated in a table that is built for the moment, and fits the cache.
//
// If every move changes a parity and the first layer has only one, so has every layer. Then no
// neighbour of layer d is in layer d, and that is left out of the tables.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "level/level_step.h"
#include "saving/layer_writer.h"
#include "stores/sizing.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class FrontierStore final : public LayerStore {
 public:
  explicit FrontierStore(SearchContext& context)
      : context_(context),
        chunks_(context.memory(), context.chunk_bytes()),
        staging_(context, chunks_) {}

  ~FrontierStore() override {
    context_.FreeInParallel(partitions_.size(), [&](size_t own) { partitions_[own] = {}; });
    context_.FreeInParallel(filter_memory_.size(),
                            [&](size_t worker) { filter_memory_[worker].reset(); });
    context_.Discard([&](VisitSlab visit) { chunks_.ForEachSlab(visit); });
  }

  void LoadLayer(Run states) override {
    if (const auto share = ShareToSpreadFor(context_, states)) PartitionFor(*share);
    const Partitioning& partitioning = staging_.partitioning();
    layers_alternate_ = false;
    staging_.BeginRound(Threads::kThisOne);
    context_.ForEachOfMany(states, [&](Run state) {
      if (partitioning.Owns(staging_.PartitionOf(state))) staging_.Stage(state, 0);
    });
    staging_.Deliver();
    context_.ForEach(threads_, partitions_.size(), [&](size_t own, size_t worker) {
      context_.Poll();
      InsertStaged(partitioning.first_own() + own, worker, nullptr);
    });
    CloseLayer();
    layers_alternate_ = HaveOneParity(context_, states);
    expansion_.is_onward = false;
  }

  SavedLayer Restore(const SavedLayer& saved) override {
    const uint64_t expected = stored_ + saved->footer().states;
    PartitionFor(expected);
    StageInRounds(
        context_, Threads::kAll, saved->blocks(), saved->Producer(), staging_,
        [&] { return RoundSizeFor(expected); },
        [this](size_t partition, size_t worker) { InsertStaged(partition, worker, nullptr); });
    CloseLayer();
    expansion_.is_onward = false;
    return saved;
  }

  SavedLayer Advance() override {
    if (threads_ == Threads::kAll || layer_size_ >= context_.tuning().states_to_spread / 4) {
      // The last level's tables will hold about that level's states, and those of now.
      const int levels = LevelsToPlanFor(context_, depth_);
      const uint64_t last = forecast_.StatesInNext(levels) - forecast_.StatesInNext(levels - 1);
      PartitionFor(std::min(stored_ + last, kMostPlannedGrowth * stored_));
    }
    LayerRuns layer(chunks_.chunk_bytes());
    for (const Partition& partition : partitions_) layer.Add(partition.current);
    const std::unique_ptr<LayerWriter> writer = NewLayerWriter(context_, LayerForm::kStates);
    StepLevel(
        context_, {layer, expansion_, threads_}, staging_, [&] { return RoundSizeFor(stored_); },
        [&](size_t partition, size_t worker) { InsertStaged(partition, worker, writer.get()); });
    CloseLayer();
    CheckForReturn();
    expansion_.is_onward = true;
    return writer ? writer->Finish() : nullptr;
  }

  uint64_t layer_size() const override { return layer_size_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    context_.ForEach(threads, partitions_.size(), [&](size_t own, size_t /*worker*/) {
      partitions_[own].current.ForEachRun(visit);
    });
  }

 private:
  struct alignas(kCacheLinePair) Partition {
    StateList previous;
    StateList current;
    StateList next;
  };

  Partition& PartitionOf(Run state) {
    return partitions_[staging_.PartitionOf(state) - staging_.partitioning().first_own()];
  }

  // Every round builds the tables again, so rounds are as large as memory comfortably allows.
  // Without a floor they would shrink to nothing near the limit, and the search would crawl.
  uint64_t RoundSizeFor(uint64_t stored) {
    constexpr uint64_t kMostPerStored = 3;
    constexpr uint64_t kStoredPerLeast = 16;
    if (threads_ == Threads::kThisOne) return kMostPerStored * stored;
    const uint64_t affordable = context_.memory().Headroom() / (8 * context_.state_bytes());
    return std::clamp(affordable, stored / kStoredPerLeast, kMostPerStored * stored);
  }

  // Spreads out over the threads, with partitions that suit this many states in this process.
  void PartitionFor(uint64_t states) {
    threads_ = Threads::kAll;
    chunks_.AllowWorkers(context_.team().size());
    filter_memory_.resize(context_.team().size());
    const size_t parts = PartsToCutInto(context_, staging_.partitioning(), states);
    if (parts == 1) return;
    const Partitioning finer = staging_.partitioning().CutInto(parts);
    std::vector<Partition> partitions(finer.per_process());
    context_.ForEach(threads_, partitions_.size(), [&](size_t own, size_t worker) {
      for (const auto layer : {&Partition::previous, &Partition::current}) {
        std::vector<StateList> lists(parts);
        (partitions_[own].*layer).Drain(chunks_, worker, [&](Run run) {
          context_.Poll();
          context_.puzzle().Distribute(run, finer.count(), finer.first_own() + (own * parts),
                                       lists.data(), chunks_, worker);
        });
        for (size_t part = 0; part < parts; ++part) {
          partitions[(own * parts) + part].*layer = std::move(lists[part]);
        }
      }
    });
    partitions_ = std::move(partitions);
    staging_.set_partitioning(finer);
  }

  void InsertStaged(size_t partition, size_t worker, LayerWriter* writer) {
    Partition& own = partitions_[partition - staging_.partitioning().first_own()];
    const StateList none;
    const std::array<const StateList*, 3> layers{
        &own.previous, layers_alternate_ ? &none : &own.current, &own.next};
    size_t known = 0;
    for (const StateList* layer : layers) known += layer->bytes() / context_.state_bytes();
    DuplicateFilter seen = EmptyFilter(known + staging_.CountFor(partition), worker);
    for (const StateList* layer : layers) {
      layer->ForEachRun([&](Run run) { context_.puzzle().Filter(run, seen); });
    }
    staging_.Drain(partition, worker, [&](Run run) {
      const Run fresh = context_.puzzle().Filter(run, seen);
      own.next.Append(fresh, chunks_, worker);
      if (writer != nullptr) writer->Add(fresh, worker);
    });
    const size_t found = seen.size() - known;
    stored_ += found;
    context_.NoteFound(found);
  }

  // A worker's filters are all in one place, which is still in the cache from the last.
  DuplicateFilter EmptyFilter(size_t most_states, size_t worker) {
    const size_t bytes = DuplicateFilter::BytesFor(most_states, context_.state_bytes());
    std::optional<Slab>& memory = filter_memory_[worker];
    if (!memory || memory->size() < bytes) memory.emplace(context_.memory(), bytes + (bytes / 8));
    return {memory->data(), most_states, context_.state_bytes()};
  }

  void CloseLayer() {
    context_.ForEach(threads_, partitions_.size(), [&](size_t own, size_t worker) {
      Partition& partition = partitions_[own];
      partition.previous.Clear(chunks_, worker);
      std::swap(partition.previous, partition.current);
      std::swap(partition.current, partition.next);
    });
    const uint64_t found = stored_ - own_previous_ - own_current_;
    stored_ -= own_previous_;
    own_previous_ = std::exchange(own_current_, found);
    ++depth_;
    forecast_.Add(found);
    layer_size_ = context_.Sum(found);
  }

  // If some move cannot be undone after all, forgotten states can come back, and the layers may go
  // round for ever. A state that is picked anew at levels 1, 2, 4, 8... is then seen again (Brent,
  // "An improved Monte Carlo factorization algorithm", 1980), for the cost of one partition's scan.
  void CheckForReturn() {
    if (!picked_.empty()) {
      PartitionOf(picked_).current.ForEachRun([&](Run run) {
        if (context_.puzzle().Contains(run, picked_)) ThrowNoWayBack();
      });
    }
    if (!std::has_single_bit(static_cast<unsigned>(depth_))) return;
    picked_.clear();
    for (const Partition& partition : partitions_) {
      if (partition.current.runs() == 0) continue;
      const Run state = partition.current.RunAt(0).first(context_.state_bytes());
      picked_.assign(state.begin(), state.end());
      return;
    }
  }

  SearchContext& context_;
  ChunkPool chunks_;
  Staging staging_;
  std::deque<std::optional<Slab>> filter_memory_{1};  // By worker.
  std::vector<Partition> partitions_{1};
  Threads threads_ = Threads::kThisOne;  // Until it spreads out.
  Expansion expansion_;
  bool layers_alternate_ = false;
  int depth_ = -1;
  Forecast forecast_;
  uint64_t own_previous_ = 0;  // The states of each layer in this process.
  uint64_t own_current_ = 0;
  std::atomic<uint64_t> stored_ = 0;  // With those of the next.
  uint64_t layer_size_ = 0;
  std::vector<std::byte> picked_;
};

std::unique_ptr<LayerStore> OpenFrontierStore(SearchContext& context) {
  if (!context.traits().is_reversible) {
    throw std::invalid_argument(
        "the frontier store forgets old layers, so it needs a puzzle whose moves can be undone "
        "(kReversible)");
  }
  return std::make_unique<FrontierStore>(context);
}

}  // namespace

const StoreKind kFrontierStore{Store::kFrontier, "frontier", OpenFrontierStore};

}  // namespace fanout::internal

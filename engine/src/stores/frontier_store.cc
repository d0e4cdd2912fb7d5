// The store that remembers only its last layers.
//
// Where every move can be undone, neighbours differ in depth by at most one. So a neighbour of
// layer d that is in neither layer d - 1 nor layer d is in layer d + 1. Layers are plain lists, by
// partition; each is deduplicated in a table that is built for the moment, and fits the cache.
#include <algorithm>
#include <atomic>
#include <bit>
#include <deque>
#include <stdexcept>
#include <utility>
#include <vector>

#include "search/level_step.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class FrontierStore final : public LayerStore {
 public:
  explicit FrontierStore(SearchContext& context)
      : context_(context),
        chunks_(context.memory(), context.chunk_bytes()),
        staging_(context, chunks_) {
    scratch_.emplace_back(context.memory());
  }

  void LoadLayer(const Runs& states) override {
    if (threads_ == Threads::kThisOne && context_.MustSpreadFor(states)) Spread();
    const Partitioning& partitioning = staging_.partitioning();
    context_.ForEachChunk(states, [&](Run chunk) {
      context_.ForEachState(chunk, [&](Run state) {
        if (partitioning.Owns(staging_.PartitionOf(state))) staging_.Stage(state, 0);
      });
    });
    for (size_t own = 0; own < partitions_.size(); ++own) {
      if (own > 0) context_.Poll();
      InsertStaged(partitioning.first_own() + own, 0);
    }
    CloseLayer();
  }

  void Advance() override {
    const bool is_large = layer_size_ >= context_.tuning().states_to_spread / 4;
    if (threads_ == Threads::kThisOne && is_large) Spread();
    Runs layer;
    VisitLayer(Threads::kThisOne, [&](Run run) { layer.push_back(run); });
    // Every round builds the tables again, so rounds are as large as memory comfortably allows.
    // Without a floor they would shrink to nothing near the limit, and the search would crawl.
    const auto round_size = [&] {
      const uint64_t stored = stored_;
      if (threads_ == Threads::kThisOne) return 3 * stored;
      const uint64_t affordable = context_.memory().Headroom() / (8 * context_.state_bytes());
      return std::clamp(affordable, stored / 16, 3 * stored);
    };
    StepLevel(context_, Direction::kForward, layer, staging_, threads_, round_size,
              [this](size_t partition, size_t worker) { InsertStaged(partition, worker); });
    CloseLayer();
    CheckForReturn();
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

  void Spread() {
    staging_.Spread();
    while (scratch_.size() < staging_.workers()) scratch_.emplace_back(context_.memory());
    Partition whole = std::move(partitions_.front());
    partitions_.assign(staging_.partitioning().per_process(), {});
    for (const auto layer : {&Partition::previous, &Partition::current}) {
      (whole.*layer).ForEachRun([&](Run run) {
        context_.ForEachState(
            run, [&](Run state) { (PartitionOf(state).*layer).Append(state, chunks_, 0); });
      });
      (whole.*layer).Clear(chunks_, 0);
    }
    threads_ = Threads::kAll;
  }

  void InsertStaged(size_t partition, size_t worker) {
    Partition& own = partitions_[partition - staging_.partitioning().first_own()];
    const size_t known =
        (own.previous.bytes() + own.current.bytes() + own.next.bytes()) / context_.state_bytes();
    const std::unique_ptr<StateTable> seen = context_.puzzle().NewTable(&scratch_[worker]);
    seen->Reserve(known + staging_.CountFor(partition));
    for (const StateList* layer : {&own.previous, &own.current, &own.next}) {
      layer->ForEachRun([&](Run run) { seen->Insert(run, Cache::kWarm, [](Run /*fresh*/) {}); });
    }
    staging_.Drain(partition, worker, [&](Run run) {
      seen->Insert(run, Cache::kWarm, [&](Run fresh) { own.next.Append(fresh, chunks_, worker); });
    });
    stored_ += seen->size() - known;
    context_.NoteFound(seen->size() - known);
  }

  void CloseLayer() {
    uint64_t dropped_bytes = 0;
    uint64_t layer_bytes = 0;
    for (Partition& partition : partitions_) {
      dropped_bytes += partition.previous.bytes();
      partition.previous.Clear(chunks_, 0);
      std::swap(partition.previous, partition.current);
      std::swap(partition.current, partition.next);
      layer_bytes += partition.current.bytes();
    }
    stored_ -= dropped_bytes / context_.state_bytes();
    layer_size_ = context_.Sum(layer_bytes) / context_.state_bytes();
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
    if (!std::has_single_bit(++levels_)) return;
    picked_.clear();
    VisitLayer(Threads::kThisOne, [&](Run run) {
      if (picked_.empty()) picked_.assign(run.data(), run.data() + context_.state_bytes());
    });
  }

  SearchContext& context_;
  ChunkPool chunks_;
  Staging staging_;
  std::deque<ScratchMemory> scratch_;  // By worker.
  std::vector<Partition> partitions_{1};
  Threads threads_ = Threads::kThisOne;  // Until it spreads out.
  std::atomic<uint64_t> stored_ = 0;     // In this process.
  uint64_t layer_size_ = 0;
  uint64_t levels_ = 0;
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

// A search that remembers only its last layers.
//
// Where every move can be undone, neighbours differ in depth by at most one. So a neighbour of
// layer d that is in neither layer d - 1 nor layer d is in layer d + 1. Layers are plain lists, by
// shard; each shard is deduplicated in a table that is built for the moment, and fits the cache.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "fanout/internal/level_step.h"
#include "fanout/internal/state_table.h"

namespace fanout::internal {

template <IsReversible P>
class FrontierStore {
 public:
  using State = typename P::State;

  FrontierStore(SearchContext& context, const P& puzzle, std::span<const State> starts)
      : context_(context),
        puzzle_(puzzle),
        chunks_(context.memory(), kChunkBytes<State>),
        outbox_(StateHash<P>(puzzle), chunks_) {
    scratch_.emplace_back(context.memory());
    if (context.StartsSpread(starts.size())) Spread();
    ForEachPolling(context, starts, [&](const State& state) {
      if (outbox_.sharding().Owns(outbox_.ShardOf(state))) outbox_.Stage({&state, 1}, 0);
    });
    for (size_t own = 0; own < shards_.size(); ++own) {
      if (own > 0) context.Poll();
      Absorb(outbox_.sharding().first_own() + own, 0);
    }
    CloseLayer();
  }

  uint64_t layer_size() const { return layer_size_; }

  void ForEachRun(typename Layer<State>::VisitRun visit) const {
    for (const Shard& shard : shards_) shard.current.ForEachRun(visit);
  }

  void Advance() {
    if (!is_spread_ && layer_size_ >= context_.tuning().states_to_spread / 4) Spread();
    Runs<State> layer;
    ForEachRun([&](Run<State> run) { layer.push_back(run); });
    // Every round builds the tables again, so rounds are as large as memory comfortably allows.
    // Without a floor they would shrink to nothing near the limit, and the search would crawl.
    const auto round_size = [&] {
      const uint64_t stored = stored_;
      if (!is_spread_) return 3 * stored;
      return std::clamp<uint64_t>(context_.memory().Headroom() / (8 * sizeof(State)), stored / 16,
                                  3 * stored);
    };
    StepLevel(context_, puzzle_, Direction::kForward, layer, outbox_, is_spread_, round_size,
              [this](size_t shard, size_t worker) { Absorb(shard, worker); });
    CloseLayer();
    CheckForReturn();
  }

 private:
  struct alignas(kCacheLinePair) Shard {
    Pile<State> previous;
    Pile<State> current;
    Pile<State> next;
  };

  void Spread() {
    outbox_.Reshape(context_.SpreadSharding(), context_.workers().count());
    while (scratch_.size() < outbox_.workers()) scratch_.emplace_back(context_.memory());
    Shard whole = std::move(shards_.front());
    shards_.assign(outbox_.sharding().per_rank(), {});
    for (const auto layer : {&Shard::previous, &Shard::current}) {
      (whole.*layer).ForEachRun([&](Run<State> run) {
        for (const State& state : run) {
          (shards_[outbox_.ShardOf(state)].*layer).Push(state, chunks_, 0);
        }
      });
      (whole.*layer).Clear(chunks_, 0);
    }
    is_spread_ = true;
  }

  void Absorb(size_t index, size_t worker) {
    Shard& shard = shards_[index - outbox_.sharding().first_own()];
    const size_t known = shard.previous.size() + shard.current.size() + shard.next.size();
    StateTable seen(known + outbox_.CountFor(index), StateHash<P>(puzzle_), &scratch_[worker]);
    for (const Pile<State>* pile : {&shard.previous, &shard.current, &shard.next}) {
      pile->ForEachRun([&](Run<State> run) { seen.InsertRun(run, [](const State& /*state*/) {}); });
    }
    outbox_.Drain(index, worker, [&](Run<State> run) {
      seen.InsertRun(run, [&](const State& state) { shard.next.Push(state, chunks_, worker); });
    });
    stored_ += seen.size() - known;
    context_.NoteFound(seen.size() - known);
  }

  void CloseLayer() {
    uint64_t size = 0;
    for (Shard& shard : shards_) {
      stored_ -= shard.previous.size();
      shard.previous.Clear(chunks_, 0);
      std::swap(shard.previous, shard.current);
      std::swap(shard.current, shard.next);
      size += shard.current.size();
    }
    layer_size_ = context_.Sum(size);
  }

  // If some move cannot be undone after all, forgotten states can come back, and the layers may go
  // round for ever. A state that is picked anew at depths 1, 2, 4, 8... is then seen again (Brent,
  // "An improved Monte Carlo factorization algorithm", 1980), for the cost of scanning one shard.
  void CheckForReturn() {
    if (picked_) {
      const Shard& home = shards_[outbox_.ShardOf(*picked_) - outbox_.sharding().first_own()];
      home.current.ForEachRun([&](Run<State> run) {
        if (std::find(run.begin(), run.end(), *picked_) != run.end()) ThrowNoWayBack();
      });
    }
    if (!std::has_single_bit(++depth_)) return;
    picked_.reset();
    for (size_t own = 0; own < shards_.size() && !picked_; ++own) {
      shards_[own].current.ForEachRun([&](Run<State> run) { picked_.emplace(run.front()); });
    }
  }

  SearchContext& context_;
  const P& puzzle_;
  ChunkPool chunks_;
  Outbox<StateHash<P>> outbox_;
  std::deque<Scratch> scratch_;  // By worker.
  std::vector<Shard> shards_{1};
  bool is_spread_ = false;
  std::atomic<uint64_t> stored_ = 0;  // On this rank.
  uint64_t layer_size_ = 0;           // Over all ranks.
  uint64_t depth_ = 0;
  std::optional<State> picked_;
};

}  // namespace fanout::internal

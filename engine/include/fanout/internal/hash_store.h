// A search in one direction that remembers every state.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "fanout/internal/level_step.h"
#include "fanout/internal/visited_set.h"

namespace fanout::internal {

// Paths are traced through the old layers; a table needs only the last.
enum class OldLayers { kKeep, kDrop };

struct KeepEveryState {
  bool operator()(const auto& /*state*/, int /*depth*/) const { return true; }
};

template <typename P>
class HashStore {
 public:
  using State = typename P::State;

  HashStore(SearchContext& context, const P& puzzle, std::span<const State> starts,
            Direction direction = Direction::kForward, OldLayers old_layers = OldLayers::kDrop)
      : context_(context),
        puzzle_(puzzle),
        direction_(direction),
        old_layers_(old_layers),
        chunks_(context.memory(), kChunkBytes<State>),
        visited_(StateHash<P>(puzzle), context.memory(), chunks_) {
    if (context.StartsSpread(starts.size())) Spread();
    ForEachPolling(context, starts, [&](const State& state) {
      if (visited_.Owns(state) && visited_.Insert(state)) piles_.front().Push(state, chunks_, 0);
    });
    CloseLayer(piles_.front().size());
  }

  int depth() const { return depth_; }
  // These two are over all ranks.
  uint64_t layer_size() const { return layer_size_; }
  uint64_t states() const { return states_; }

  const Runs<State>& layer() const { return layers_.back(); }
  const Runs<State>& layer(int depth) const { return layers_[static_cast<size_t>(depth)]; }
  bool Contains(const State& state) const { return visited_.Contains(state); }

  // Whether work on a layer of this many states is worth sharing out.
  bool IsParallel(uint64_t layer_size) const {
    return is_spread_ &&
           (layer_size >= context_.tuning().least_parallel_layer || context_.network() != nullptr);
  }

  void ForEachRun(typename Layer<State>::VisitRun visit) const {
    for (const Run<State> run : layer()) visit(run);
  }

  // Finds the next layer. A new state that `keep(state, depth)` refuses is remembered, so that it
  // is judged once, but it is left out of the layer.
  template <typename Keep = KeepEveryState>
  void Advance(const Keep& keep = {}) {
    if (!is_spread_ && states_ >= context_.tuning().states_to_spread) Spread();
    if (old_layers_ == OldLayers::kDrop) {
      for (auto& pile : last_piles_) pile.Clear(chunks_, 0);
      std::swap(piles_, last_piles_);
      std::ranges::fill(layer_starts_, 0);
    }
    const uint64_t found = IsParallel(layer_size_) ? AdvanceInPhases(keep) : AdvanceDirectly(keep);
    ++depth_;
    CloseLayer(found);
  }

 private:
  void Spread() {
    const size_t workers = context_.workers().count();
    visited_.Spread(context_.SpreadSharding(), workers);
    piles_.resize(workers);
    last_piles_.resize(workers);
    layer_starts_.resize(workers);
    is_spread_ = true;
  }

  template <typename Keep>
  uint64_t AdvanceDirectly(const Keep& keep) {
    uint64_t found = 0;
    const auto insert = [&](Run<State> batch) {
      visited_.InsertRun(batch, [&](const State& state) {
        ++found;
        if (keep(state, depth_ + 1)) piles_.front().Push(state, chunks_, 0);
      });
    };
    for (const Run<State> run : layer()) ForEachBatch(context_, puzzle_, direction_, run, insert);
    return found;
  }

  template <typename Keep>
  uint64_t AdvanceInPhases(const Keep& keep) {
    std::atomic<uint64_t> found = 0;
    // The larger a round, the more of a table's cache lines are used twice in it. This costs a
    // quarter of a state's size for each state stored, and keeps that reuse the same at any scale.
    const auto round_size = [&] { return (own_states_ + found) / 4; };
    const auto absorb = [&](size_t shard, size_t worker) {
      uint64_t found_here = 0;
      visited_.Absorb(shard, worker, [&](const State& state) {
        ++found_here;
        if (keep(state, depth_ + 1)) piles_[worker].Push(state, chunks_, worker);
      });
      found += found_here;
      context_.NoteFound(found_here);
    };
    StepLevel(context_, puzzle_, direction_, layer(), visited_.outbox(), true, round_size, absorb);
    return found;
  }

  // The new layer is what the piles have gained since the last one.
  void CloseLayer(uint64_t found) {
    if (old_layers_ == OldLayers::kDrop) layers_.clear();
    Runs<State>& runs = layers_.emplace_back();
    uint64_t size = 0;
    for (size_t worker = 0; worker < piles_.size(); ++worker) {
      piles_[worker].ForEachRun([&](Run<State> run) { runs.push_back(run); },
                                layer_starts_[worker]);
      size += piles_[worker].size() - std::exchange(layer_starts_[worker], piles_[worker].size());
    }
    own_states_ += found;
    states_ += context_.Sum(found);
    layer_size_ = context_.Sum(size);
  }

  SearchContext& context_;
  const P& puzzle_;
  Direction direction_;
  OldLayers old_layers_;
  ChunkPool chunks_;
  VisitedSet<StateHash<P>> visited_;
  bool is_spread_ = false;

  // These three are by worker.
  std::vector<LonePile<State>> piles_{1};
  std::vector<LonePile<State>> last_piles_{1};
  std::vector<size_t> layer_starts_{0};

  std::vector<Runs<State>> layers_;
  int depth_ = 0;
  uint64_t layer_size_ = 0;
  uint64_t states_ = 0;
  uint64_t own_states_ = 0;
};

}  // namespace fanout::internal

// Makes an ErasedPuzzle of a user's struct. These loops are where a search spends its time, and the
// puzzle's own members are inlined into them.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>

#include "fanout/internal/search/search_context.h"
#include "fanout/internal/stores/bit_store.h"
#include "fanout/internal/system/mix.h"

namespace fanout::internal {

// Tables hold whole states, so the hash affects only speed. It is the same in every process.
template <typename P>
struct StateHash {
  using State = typename P::State;

  [[gnu::always_inline]] size_t operator()(const State& state) const {
    if constexpr (HasHash<P>) {
      return Mix(static_cast<uint64_t>(puzzle->Hash(state)));
    } else {
      const auto* bytes = reinterpret_cast<const std::byte*>(&state);
      uint64_t hash = 0;
      for (size_t offset = 0; offset < sizeof(State); offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, bytes + offset, std::min(sizeof word, sizeof(State) - offset));
        hash = Mix(hash ^ word);
      }
      return hash;
    }
  }

  const P* puzzle;
};

template <Puzzle P>
class PuzzleAdapter final : public ErasedPuzzle {
 public:
  using State = typename P::State;

  explicit PuzzleAdapter(const P& puzzle) : puzzle_(puzzle), hash_{&puzzle} {}

  PuzzleTraits traits() const override {
    return {sizeof(State), IsReversible<P>, CanGoBack<P>, HasLowerBound<P>, HasRanks<P>};
  }

  uint64_t Hash(Run state) const override { return hash_(StatesIn<State>(state).front()); }

  bool Less(Run state, Run other_state) const override {
    return StatesIn<State>(state).front() < StatesIn<State>(other_state).front();
  }

  bool Contains(Run run, Run state) const override {
    const std::span<const State> states = StatesIn<State>(run);
    return std::find(states.begin(), states.end(), StatesIn<State>(state).front()) != states.end();
  }

  // A puzzle may visit from many places in its code. With a batch each of them is just a store, and
  // what follows is one tight loop.
  void Expand(SearchContext& context, Run run, Direction direction, VisitRun take) const override {
    constexpr size_t kStatesPerLook = 16;
    const auto poll_and_take = [&](Run chunk) {
      context.Poll();
      take(chunk);
    };
    typename Batch<State>::Buffer buffer;
    Batch<State> neighbours(buffer, poll_and_take);
    const auto gather = [&](const State& neighbour) { neighbours.Add(neighbour); };
    size_t expanded = 0;
    for (const State& state : StatesIn<State>(run)) {
      if (++expanded % kStatesPerLook == 0) context.ThrowIfStopped();
      ForEachNeighbour(puzzle_, direction, state, gather);
    }
    neighbours.Flush();
  }

  void Distribute(Run run, Partitioning partitioning, StateList* lists, ChunkPool& pool,
                  size_t worker) const override {
    for (const State& state : StatesIn<State>(run)) {
      lists[partitioning.PartitionOf(hash_(state))].Push(state, pool, worker);
    }
  }

  int64_t Prune(Run run, Direction direction, Run targets, int64_t most,
                VisitRun keep) const override {
    int64_t least_pruned = kEndless;
    typename Batch<State>::Buffer buffer;
    Batch<State> kept(buffer, keep);
    for (const State& state : StatesIn<State>(run)) {
      int64_t bound = kEndless;
      for (const State& target : StatesIn<State>(targets)) {
        const bool is_forward = direction == Direction::kForward;
        bound = std::min(bound, Bound(is_forward ? state : target, is_forward ? target : state));
      }
      if (bound <= most) {
        kept.Add(state);
      } else {
        least_pruned = std::min(least_pruned, bound);
      }
    }
    kept.Flush();
    return least_pruned;
  }

  std::unique_ptr<StateTable> NewTable(std::pmr::memory_resource* memory) const override {
    return std::make_unique<Table>(hash_, memory);
  }

  void Find(Run run, Partitioning partitioning, const std::unique_ptr<StateTable>* tables,
            VisitRun on_found) const override {
    for (const State& state : StatesIn<State>(run)) {
      const size_t own = partitioning.PartitionOf(hash_(state)) - partitioning.first_own();
      if (static_cast<const Table&>(*tables[own]).Contains(state)) on_found(RunOf(state));
    }
  }

  uint64_t RankCount() const override {
    if constexpr (HasRanks<P>) return static_cast<uint64_t>(puzzle_.RankCount());
    return 0;
  }

  std::unique_ptr<LayerStore> NewBitStore([[maybe_unused]] SearchContext& context) const override {
    if constexpr (HasRanks<P>) return std::make_unique<BitStore<P>>(context, puzzle_);
    return nullptr;
  }

 private:
  using Table = AbseilTable<State, StateHash<P>>;

  int64_t Bound([[maybe_unused]] const State& from, [[maybe_unused]] const State& to) const {
    if constexpr (HasLowerBound<P>) return static_cast<int64_t>(puzzle_.LowerBound(from, to));
    return 0;
  }

  const P& puzzle_;
  StateHash<P> hash_;
};

}  // namespace fanout::internal

// The store that keeps three bits for each rank, and no states at all.
//
// It pushes forward from the layer until that outnumbers the unseen states. Then it turns round,
// and asks of each unseen state whether a predecessor has been seen, which ends at the first that
// has (Beamer, Asanovic and Patterson, "Direction-optimizing breadth-first search", 2012).
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "fanout/internal/search/search_context.h"

namespace fanout::internal {

constexpr size_t BitStoreWords(uint64_t ranks) { return (ranks / 64) + 1; }
constexpr size_t BitStoreBytes(uint64_t ranks) {
  return 3 * BitStoreWords(ranks) * sizeof(uint64_t);
}

template <HasRanks P>
class BitStore final : public LayerStore {
 public:
  using State = typename P::State;

  BitStore(SearchContext& context, const P& puzzle)
      : context_(context),
        puzzle_(puzzle),
        ranks_(static_cast<uint64_t>(puzzle.RankCount())),
        words_(BitStoreWords(ranks_)),
        slab_(context.memory(), BitStoreBytes(ranks_)),
        reached_(reinterpret_cast<uint64_t*>(slab_.data())),
        seen_(reached_ + words_),
        layer_(seen_ + words_),
        unseen_(ranks_) {
    ForEachPartition(Threads::kAll, [&](size_t begin, size_t end) {
      for (uint64_t* bits : {reached_, seen_}) std::fill(bits + begin, bits + end, 0);
    });
    // The spare bits of the last word stand for no state, so they must never look unseen.
    reached_[words_ - 1] = seen_[words_ - 1] = ~uint64_t{0} << (ranks_ % 64);
  }

  void LoadLayer(const Runs& states) override {
    context_.ForEachChunk(states, [&](Run chunk) {
      for (const State& state : StatesIn<State>(chunk)) Reach(RankOf(state));
    });
    CloseLayer();
  }

  void Advance() override {
    const bool turn_round = CanGoBack<P> && layer_size_ > unseen_;
    ForEachPartition(Threads::kAll, [&](size_t begin, size_t end) {
      turn_round ? Pull(begin, end) : Push(begin, end);
    });
    CloseLayer();
  }

  uint64_t layer_size() const override { return layer_size_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    ForEachPartition(threads, [&](size_t begin, size_t end) {
      typename Batch<State>::Buffer buffer;
      Batch<State> states(buffer, visit);
      for (size_t word = begin; word < end; ++word) {
        ForEachRank(word, layer_[word], [&](uint64_t rank) { states.Add(puzzle_.Unrank(rank)); });
      }
      states.Flush();
    });
  }

 private:
  static constexpr size_t kPartitionWords = 256;
  static constexpr size_t kNeighboursPerLook = 4096;  // One state may have millions.

  static uint64_t BitOf(uint64_t rank) { return uint64_t{1} << (rank % 64); }

  template <typename Visit>
  static void ForEachRank(size_t word, uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
      visit((word * 64) + static_cast<uint64_t>(std::countr_zero(bits)));
    }
  }

  // Calls `work(begin, end)` for each partition's words.
  void ForEachPartition(Threads threads, absl::FunctionRef<void(size_t, size_t)> work) const {
    if (ranks_ < 2 * context_.tuning().states_to_spread) threads = Threads::kThisOne;
    // Tests ask for small rounds, and get partitions to match.
    const size_t words = std::min<size_t>(kPartitionWords, context_.tuning().least_round);
    context_.ForEach(threads, ((words_ - 1) / words) + 1, [&](size_t partition, size_t /*worker*/) {
      context_.Poll();
      work(partition * words, std::min((partition + 1) * words, words_));
    });
  }

  uint64_t RankOf(const State& state) const {
    const auto rank = static_cast<uint64_t>(puzzle_.Rank(state));
    if (rank >= ranks_) throw std::out_of_range("the puzzle's Rank() is not below its RankCount()");
    return rank;
  }

  void Reach(uint64_t rank) {
    // Most are reached already, and reading first spares them the locked instruction.
    const std::atomic_ref<uint64_t> word(reached_[rank / 64]);
    if ((word.load(std::memory_order_relaxed) & BitOf(rank)) == 0) {
      word.fetch_or(BitOf(rank), std::memory_order_relaxed);
    }
  }

  // Ranks are gathered and fetched a batch at a time, so that their cache misses overlap.
  void Push(size_t begin, size_t end) {
    constexpr size_t kBatch = 64;
    std::array<uint64_t, kBatch> batch{};
    size_t gathered = 0;
    const auto gather = [&](const State& next) {
      const uint64_t rank = RankOf(next);
      __builtin_prefetch(reached_ + (rank / 64));
      uint64_t& oldest = batch[gathered % kBatch];
      if (gathered++ >= kBatch) Reach(oldest);
      oldest = rank;
      if (gathered % kNeighboursPerLook == 0) context_.ThrowIfStopped();
    };
    for (size_t word = begin; word < end; ++word) {
      if (layer_[word] != 0) context_.ThrowIfStopped();
      ForEachRank(word, layer_[word],
                  [&](uint64_t rank) { puzzle_.Successors(puzzle_.Unrank(rank), gather); });
    }
    for (size_t i = 0; i < std::min(gathered, kBatch); ++i) Reach(batch[i]);
  }

  // A seen predecessor of an unseen state can only be in the last layer.
  void Pull(size_t begin, size_t end) {
    struct Candidate {
      uint64_t bit;
      size_t next;  // Its predecessors that are not yet tried run from here,
      size_t last;  // to just before here.
      uint64_t probe;
    };
    std::vector<State> predecessors;
    const auto gather = [&](const State& state) {
      predecessors.push_back(state);
      if (predecessors.size() % kNeighboursPerLook == 0) context_.ThrowIfStopped();
    };
    std::vector<Candidate> candidates;
    for (size_t word = begin; word < end; ++word) {
      if (~seen_[word] != 0) context_.ThrowIfStopped();
      predecessors.clear();
      ForEachRank(word, ~seen_[word], [&](uint64_t rank) {
        const size_t first = predecessors.size();
        ForEachNeighbour(puzzle_, Direction::kBackward, puzzle_.Unrank(rank), gather);
        if (first < predecessors.size()) {
          candidates.push_back({BitOf(rank), first, predecessors.size(), 0});
        }
      });
      // The word's candidates try one predecessor each in turn, so that their cache misses overlap.
      while (!candidates.empty()) {
        for (Candidate& candidate : candidates) {
          candidate.probe = RankOf(predecessors[candidate.next++]);
          __builtin_prefetch(seen_ + (candidate.probe / 64));
        }
        size_t waiting = 0;
        for (const Candidate candidate : candidates) {
          const bool is_reached = (seen_[candidate.probe / 64] & BitOf(candidate.probe)) != 0;
          reached_[word] |= is_reached ? candidate.bit : 0;
          candidates[waiting] = candidate;
          waiting += !is_reached && candidate.next < candidate.last ? 1 : 0;
        }
        candidates.resize(waiting);
      }
    }
  }

  void CloseLayer() {
    std::atomic<uint64_t> size = 0;
    ForEachPartition(Threads::kAll, [&](size_t begin, size_t end) {
      uint64_t found = 0;
      for (size_t word = begin; word < end; ++word) {
        layer_[word] = reached_[word] ^ seen_[word];
        if (layer_[word] == 0) continue;
        seen_[word] = reached_[word];
        found += static_cast<uint64_t>(std::popcount(layer_[word]));
      }
      if (found > 0) size += found;
    });
    layer_size_ = size;
    unseen_ -= layer_size_;
  }

  SearchContext& context_;
  const P& puzzle_;
  uint64_t ranks_;
  size_t words_;
  Slab slab_;
  uint64_t* reached_;  // Seen, or found in the level under way.
  uint64_t* seen_;     // In a finished layer.
  uint64_t* layer_;    // In the last finished layer.
  uint64_t unseen_;
  uint64_t layer_size_ = 0;
};

}  // namespace fanout::internal

// Moves on bits for any puzzle with ranks: unrank each state, and rank its neighbours. Ranks are
// gathered and fetched a batch at a time, so that their cache misses overlap.
#include <algorithm>
#include <stdexcept>
#include <vector>

#include "stores/bits/bit_moves.h"

namespace fanout::internal {
namespace {

void CheckRank(const SearchContext& context, uint64_t rank) {
  if (rank >= context.puzzle().RankCount()) ThrowRankTooHigh();
}

// Here a block is one word, so a bit's number is its rank.
class StateMoves final : public BitMoves {
 public:
  StateMoves(SearchContext& context, RankBits& bits)
      : context_(context), bits_(bits), buffers_(context.Workers(bits.threads())) {}

  // Pulling would also reach the ranks of states that are not canonical.
  bool ShouldPull(uint64_t unseen_states) const override {
    return context_.traits().can_go_back && !context_.traits().has_canonical &&
           bits_.layer_size() > unseen_states;
  }

  void Push(Words words, size_t worker) override {
    std::vector<uint64_t>& probes = buffers_[worker].probes;
    const auto reach = [&](Run successors) {
      RankAll(context_, successors, probes);
      const RankBits::Marker marker = bits_.MarkerFor(worker);
      for (const uint64_t rank : probes) marker.Prefetch(rank / 64);
      for (const uint64_t rank : probes) marker.Reach(rank / 64, BitFor(rank));
    };
    ForEachBatch(
        words, worker, [&](uint64_t word) { return *bits_.layer(word); },
        [&](std::span<const uint64_t> ranks) { Expand(ranks, {}, worker, reach); });
  }

  void Pull(Words words, size_t worker) override {
    ForEachBatch(
        words, worker, [&](uint64_t word) { return ~*bits_.seen(word); },
        [&](std::span<const uint64_t> ranks) { PullBatch(ranks, worker); });
  }

 private:
  struct Candidate {
    uint64_t rank;
    size_t next;  // Its predecessors that are not yet tried run from here,
    size_t end;   // to just before here.
  };

  struct alignas(kCacheLinePair) Buffers {
    std::vector<uint64_t> ranks;
    std::vector<uint64_t> probes;
    std::vector<std::byte> predecessors;
    std::vector<size_t> ends;
    std::vector<Candidate> candidates;
  };

  static uint64_t BitFor(uint64_t rank) { return uint64_t{1} << (rank % 64); }

  // Passes on the ranks that `bits_in(word)` has, some dozens at a time.
  void ForEachBatch(Words words, size_t worker, auto bits_in, auto take) {
    constexpr size_t kLeastBatch = 64;
    std::vector<uint64_t>& ranks = buffers_[worker].ranks;
    ranks.clear();
    for (uint64_t word = words.begin; word < words.end; ++word) {
      ForEachBit(bits_in(word), [&](uint64_t place) { ranks.push_back((word * 64) + place); });
      if (ranks.size() < (word + 1 < words.end ? kLeastBatch : 1)) continue;
      take(ranks);
      ranks.clear();
    }
  }

  void Expand(std::span<const uint64_t> ranks, Expansion expansion, size_t worker, VisitRun take) {
    expansion.meter = context_.meter(worker);
    const InPhase generating(expansion.meter, Phase::kGenerate);
    context_.puzzle().Unrank(
        ranks, [&](Run states) { context_.puzzle().Expand(context_, states, expansion, take); });
  }

  // A seen predecessor of an unseen state can only be in the last layer.
  void PullBatch(std::span<const uint64_t> ranks, size_t worker) {
    auto& [unused, probes, predecessors, ends, candidates] = buffers_[worker];
    const uint64_t* const seen = bits_.seen(0);
    const RankBits::Marker marker = bits_.MarkerFor(worker);
    ListPredecessors(ranks, worker);
    // The candidates try one predecessor each in turn, and most never need the others ranked.
    while (!candidates.empty()) {
      context_.ThrowIfStopped();
      probes.resize(candidates.size());
      for (size_t i = 0; i < probes.size(); ++i) probes[i] = candidates[i].next++;
      CheckRank(context_, context_.puzzle().RankChosen(predecessors, probes));
      for (const uint64_t rank : probes) __builtin_prefetch(seen + (rank / 64));
      size_t waiting = 0;
      for (size_t i = 0, count = probes.size(); i < count; ++i) {
        const Candidate candidate = candidates[i];
        const uint64_t is_reached = (seen[probes[i] / 64] >> (probes[i] % 64)) & 1;
        marker.ReachOwn(candidate.rank / 64, is_reached << (candidate.rank % 64));
        candidates[waiting] = candidate;
        waiting += (is_reached ^ 1) & static_cast<uint64_t>(candidate.next < candidate.end);
      }
      candidates.resize(waiting);
    }
  }

  void ListPredecessors(std::span<const uint64_t> ranks, size_t worker) {
    Buffers& own = buffers_[worker];
    own.predecessors.clear();
    own.ends.assign(1, 0);
    Expand(ranks, {.direction = Direction::kBackward, .ends = &own.ends}, worker, [&](Run run) {
      own.predecessors.insert(own.predecessors.end(), run.begin(), run.end());
    });
    for (size_t i = 0; i < ranks.size(); ++i) {
      if (own.ends[i] < own.ends[i + 1])
        own.candidates.push_back({ranks[i], own.ends[i], own.ends[i + 1]});
    }
  }

  SearchContext& context_;
  RankBits& bits_;
  std::vector<Buffers> buffers_;  // By worker.
};

}  // namespace

void ThrowRankTooHigh() {
  throw std::out_of_range("the puzzle's Rank() is not below its RankCount()");
}

void RankAll(const SearchContext& context, Run run, std::vector<uint64_t>& ranks) {
  ranks.resize(run.size() / context.state_bytes());
  CheckRank(context, context.puzzle().RankAll(run, ranks.data()));
}

std::unique_ptr<BitMoves> NewStateMoves(SearchContext& context, RankBits& bits) {
  return std::make_unique<StateMoves>(context, bits);
}

}  // namespace fanout::internal

// Moves on bits for a puzzle with RankBlocks. A move takes a whole block to another and shuffles
// its bits, so a hundred states move for a few lookups, and none is ever ranked.
#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "fanout/internal/system/mix.h"
#include "stores/bits/bit_moves.h"
#include "stores/bits/shuffle_gathers.h"
#include "stores/bits/shuffle_tables.h"

namespace fanout::internal {
namespace {

[[noreturn]] void ThrowWrongBlocks(const std::string& fault) {
  throw std::logic_error("the puzzle's RankBlocks() is wrong: " + fault);
}

template <size_t kWords, template <size_t> typename Shuffler>
class BlockMoves : public BitMoves {
 public:
  BlockMoves(SearchContext& context, RankBits& bits, std::unique_ptr<ErasedBlocks> blocks,
             const std::vector<Shuffle>& shuffles)
      : context_(context),
        bits_(bits),
        blocks_(std::move(blocks)),
        end_{context.puzzle().RankCount() / bits.block_size(), shuffles.size()},
        forward_(context, shuffles, Direction::kForward),
        buffers_(context.Workers(bits.threads())) {
    if (context.traits().is_reversible) backward_.emplace(context, shuffles, Direction::kBackward);
    CompareWithStateMoves(shuffles);
  }

  // Pushing writes all over, with locked instructions, and so costs more for each block.
  bool ShouldPull(uint64_t /*unseen_states*/) const override {
    return backward_ && 3 * bits_.layer_words() > bits_.unfinished_words();
  }

  void Push(Words words, size_t worker) override {
    const RankBits::Marker marker = bits_.MarkerFor(worker);
    const auto is_in_layer = [&](uint64_t block) {
      return !Bits::At(bits_.layer(block * kWords)).IsEmpty();
    };
    const auto prefetch = [marker](uint64_t block) { marker.Prefetch(block * kWords); };
    ForEachBlock(words, worker, is_in_layer, prefetch, [this, marker](uint64_t block, Moves moves) {
      const Bits states = Bits::At(bits_.layer(block * kWords));
      for (auto move = moves.begin(); move != moves.end();) {
        const size_t shuffle = move->shuffle;
        const Bits moved = forward_.Apply(shuffle, states);
        for (; move != moves.end() && move->shuffle == shuffle; ++move) {
          for (size_t i = 0; i < kWords; ++i)
            marker.Reach((move->block * kWords) + i, moved.words[i]);
        }
      }
    });
  }

  // Every move can be undone, so a state's predecessors are its successors.
  void Pull(Words words, size_t worker) override {
    const Shuffler<kWords>& backward = *backward_;
    const RankBits::Marker marker = bits_.MarkerFor(worker);
    const uint64_t* const layer = bits_.layer(0);
    const auto is_unfinished = [marker, seen = bits_.seen(0)](uint64_t block) {
      if (Bits::At(seen + (block * kWords)).IsFull()) return false;
      marker.Prefetch(block * kWords);
      return true;
    };
    const auto prefetch = [layer](uint64_t block) { __builtin_prefetch(layer + (block * kWords)); };
    ForEachBlock(words, worker, is_unfinished, prefetch,
                 [&backward, marker, layer](uint64_t block, Moves moves) {
                   Bits reached{};
                   for (auto move = moves.begin(); move != moves.end();) {
                     const size_t shuffle = move->shuffle;
                     Bits neighbours{};
                     for (; move != moves.end() && move->shuffle == shuffle; ++move)
                       neighbours |= Bits::At(layer + (move->block * kWords));
                     if (!neighbours.IsEmpty()) reached |= backward.Apply(shuffle, neighbours);
                   }
                   for (size_t i = 0; i < kWords; ++i)
                     marker.ReachOwn((block * kWords) + i, reached.words[i]);
                 });
  }

 private:
  using Bits = BlockBits<kWords>;
  using Moves = std::span<const BlockMove>;

  struct alignas(kCacheLinePair) Buffer {
    std::vector<BlockMove> moves;
  };

  static void CheckRange(const BlockMove& move, BlockMove end) {
    if (move.block >= end.block || move.shuffle >= end.shuffle) [[unlikely]] {
      ThrowWrongBlocks("a move names a block or a shuffle that does not exist");
    }
  }

  // Calls `work(block, moves)` for the wanted blocks. It lists the moves of a batch of them first,
  // so that the cache misses of all those overlap.
  void ForEachBlock(Words words, size_t worker, auto is_wanted, auto prefetch, auto work) {
    constexpr size_t kBatch = 32;
    std::array<uint64_t, kBatch> batch{};
    std::array<size_t, kBatch + 1> ends{};
    std::vector<BlockMove>& moves = buffers_[worker].moves;
    Meter* const meter = context_.meter(worker);
    for (uint64_t block = words.begin / kWords; block < words.end / kWords;) {
      size_t count = 0;
      for (; block < words.end / kWords && count < kBatch; ++block) {
        batch[count] = block;
        count += is_wanted(block) ? 1 : 0;
      }
      {
        const InPhase generating(meter, Phase::kGenerate);
        blocks_->ListMoves({batch.data(), count}, moves, &ends[1]);
      }
      meter->CountSuccessors(ends[count]);
      const BlockMove end = end_;
      for (const BlockMove& move : Moves(moves.data(), ends[count])) {
        CheckRange(move, end);
        prefetch(move.block);
      }
      for (size_t i = 0; i < count; ++i)
        work(batch[i], Moves(moves.data() + ends[i], moves.data() + ends[i + 1]));
    }
  }

  // Checking every state would cost more than the search, but most mistakes show in a few.
  void CompareWithStateMoves(const std::vector<Shuffle>& shuffles) {
    constexpr uint64_t kSamples = 32;
    const uint64_t size = bits_.block_size();
    std::vector<BlockMove>& moves = buffers_.front().moves;
    std::vector<uint64_t> ranks;
    for (uint64_t sample = 0; sample < kSamples; ++sample) {
      const uint64_t rank = Mix(sample) % context_.puzzle().RankCount();
      std::set<uint64_t> by_state;
      context_.puzzle().Unrank({&rank, 1}, [&](Run state) {
        context_.puzzle().Expand(context_, state, {}, [&](Run successors) {
          RankAll(context_, successors, ranks);
          by_state.insert(ranks.begin(), ranks.end());
        });
      });
      const uint64_t block = rank / size;
      size_t count = 0;
      blocks_->ListMoves({&block, 1}, moves, &count);
      std::set<uint64_t> by_block;
      for (const BlockMove& move : Moves(moves.data(), count)) {
        CheckRange(move, end_);
        const int place = shuffles[move.shuffle][rank % size];
        if (place != kNoPlace) by_block.insert((move.block * size) + static_cast<uint64_t>(place));
      }
      if (by_block != by_state) {
        ThrowWrongBlocks("its moves from rank " + std::to_string(rank) +
                         " are not those of Successors()");
      }
    }
  }

  SearchContext& context_;
  RankBits& bits_;
  std::unique_ptr<ErasedBlocks> blocks_;
  BlockMove end_;  // How many blocks and shuffles there are.
  Shuffler<kWords> forward_;
  std::optional<Shuffler<kWords>> backward_;
  std::vector<Buffer> buffers_;  // By worker.
};

// The loops are compiled for AVX2 as a whole, so that the gathers are inlined into them.
template <size_t kWords>
class GatheringMoves final : public BlockMoves<kWords, ShuffleGathers> {
 public:
  using Base = BlockMoves<kWords, ShuffleGathers>;
  using Base::Base;

  [[FANOUT_WITH_AVX2, gnu::flatten]] void Push(Words words, size_t worker) override {
    Base::Push(words, worker);
  }
  [[FANOUT_WITH_AVX2, gnu::flatten]] void Pull(Words words, size_t worker) override {
    Base::Pull(words, worker);
  }
};

}  // namespace

size_t BlockSizeOf(const std::vector<Shuffle>& shuffles, uint64_t ranks) {
  if (shuffles.empty()) ThrowWrongBlocks("it has no shuffle, so its blocks have no size");
  const size_t size = shuffles.front().size();
  if (size == 0 || size > kMostBlockSize || ranks % size != 0) {
    ThrowWrongBlocks("a block must have from 1 to " + std::to_string(kMostBlockSize) +
                     " places and divide RankCount(), but it has " + std::to_string(size));
  }
  for (const Shuffle& shuffle : shuffles) {
    if (shuffle.size() != size) ThrowWrongBlocks("its shuffles differ in length");
    for (const int place : shuffle) {
      if (place < kNoPlace || std::cmp_greater_equal(place, size)) {
        ThrowWrongBlocks("a shuffle has place " + std::to_string(place) + ", outside the block");
      }
    }
  }
  return size;
}

std::unique_ptr<BitMoves> NewBlockMoves(SearchContext& context, RankBits& bits,
                                        std::unique_ptr<ErasedBlocks> blocks,
                                        const std::vector<Shuffle>& shuffles) {
  const auto make = [&]<size_t kWords>() -> std::unique_ptr<BitMoves> {
    if (CanGather(shuffles))
      return std::make_unique<GatheringMoves<kWords>>(context, bits, std::move(blocks), shuffles);
    return std::make_unique<BlockMoves<kWords, ShuffleTables>>(context, bits, std::move(blocks),
                                                               shuffles);
  };
  return bits.block_words() == 1 ? make.operator()<1>() : make.operator()<2>();
}

}  // namespace fanout::internal

// Makes moves on a PositionRanker's ranks, or on whole blocks of them, by a lookup for each digit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

#include <absl/numeric/int128.h>

#include "fanout/budget.h"
#include "fanout/puzzle.h"
#include "twisty/encodings/position_ranker.h"

namespace fanout::twisty::internal {

using MoveList = std::span<const uint16_t>;

// Of a puzzle that has so many.
inline MoveList EveryMove(size_t moves) {
  static constexpr auto kInOrder = [] {
    std::array<uint16_t, kMostMoves> all{};
    std::iota(all.begin(), all.end(), 0);
    return all;
  }();
  return MoveList(kInOrder).first(moves);
}

class MoveTables {
 public:
  // Of blocks, and of table entries.
  static constexpr uint64_t kMost = std::numeric_limits<uint32_t>::max();

  // Throws StoppedAtLimit.
  MoveTables(const Model& model, const PositionRanker& ranker, const Budget& budget);

  MoveList all_moves() const { return all_moves_; }

  // Where each of the moves takes a rank.
  [[gnu::always_inline]] void NextRanks(uint64_t rank, MoveList moves,
                                        uint64_t* __restrict next) const {
    const uint64_t size = place_.digit.size;
    const uint64_t block = rank / size;
    const uint32_t* const images = place_.images.data() + (rank % size);
    std::array<uint32_t, kMostMoves> blocks;  // NOLINT(*-member-init)
    const uint32_t* const shuffles = NextBlocks(block, moves, blocks.data());
    for (size_t i = 0; i < moves.size(); ++i)
      next[i] = (blocks[i] * size) + images[shuffles[moves[i]] * size];
  }

  // These two make it the engine's RankBlocks.
  std::vector<Shuffle> Shuffles() const;
  [[gnu::always_inline]] void Moves(uint64_t block, auto&& visit) const {
    const size_t count = all_moves_.size();
    std::array<uint32_t, kMostMoves> next;  // NOLINT(*-member-init)
    const uint32_t* const shuffles =
        NextBlocks(block, std::views::iota(size_t{0}, count), next.data());
    for (size_t move = 0; move < count; ++move) visit(next[move], shuffles[move]);
  }

 private:
  // Dividing would be much of a move's time, so it multiplies (Lemire, Kaser and Kurz, 2019). With
  // d = weight * size, `step` is (2^64 + e) / d for some e < d. So the low word of block * step is
  // (r * 2^64 + e * block) / d, where r = block % d. Since e and block are at most kMost, their
  // product is too small to change the high word of that times `size`, which is r / weight.
  struct Digit {
    Digit(uint64_t values, uint64_t weight)
        : size(values), step((~uint64_t{0} / std::max<uint64_t>(weight * size, 1)) + 1) {}

    size_t In(uint64_t block) const {
      return absl::Uint128High64(absl::uint128(block * step) * size);
    }

    uint64_t size;
    uint64_t step;
  };
  // Images are multiplied by their digit's weight already.
  struct FactorTable {
    Digit digit{1, 1};
    Digit layout{1, 1};
    std::vector<uint32_t> actions{};  // By layout, then move.
    std::vector<uint32_t> images{};   // By action, then digit.
  };
  // For a layout, or a factor that does not depend on one.
  struct RowTable {
    Digit digit;
    std::vector<uint32_t> images{};  // By digit, then move.
  };

  // Returns each move's action on the place.
  const uint32_t* NextBlocks(uint64_t block, const auto& moves, uint32_t* __restrict next) const {
    const size_t count = moves.size();
    const size_t row_size = all_moves_.size();
    const uint32_t* const first = rows_[0].images.data() + (rows_[0].digit.In(block) * row_size);
    for (size_t i = 0; i < count; ++i) next[i] = first[moves[i]];
    for (const RowTable& table : std::span(rows_).subspan(1)) {
      const uint32_t* const images = table.images.data() + (table.digit.In(block) * row_size);
      for (size_t i = 0; i < count; ++i) next[i] += images[moves[i]];
    }
    for (const FactorTable& table : factors_) {
      const uint32_t* const actions = table.actions.data() + (table.layout.In(block) * row_size);
      const uint32_t* const images = table.images.data() + table.digit.In(block);
      const size_t size = table.digit.size;
      for (size_t i = 0; i < count; ++i) next[i] += images[actions[moves[i]] * size];
    }
    return place_.actions.data() + (place_.layout.In(block) * row_size);
  }

  static RowTable TabulateLayouts(const Model& model, const NumberedOrbit& orbit,
                                  const Budget& budget);
  static FactorTable TabulateFactor(const Model& model, const NumberedOrbit& orbit,
                                    const Factor& factor, const Budget& budget);

  MoveList all_moves_;
  std::vector<RowTable> rows_;  // At least one.
  std::vector<FactorTable> factors_;
  FactorTable place_;
};

}  // namespace fanout::twisty::internal

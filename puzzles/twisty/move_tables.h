// Makes moves on a Numbering's ranks, or on whole blocks of them, by a lookup for each digit.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/puzzle.h"
#include "twisty/numbering.h"

namespace fanout::twisty::internal {

using MoveList = std::span<const uint16_t>;

class MoveTables {
 public:
  // Calls `check_limits` often. The numbering must have fewer than 2^32 table entries.
  MoveTables(const Model& model, const Numbering& numbering,
             absl::FunctionRef<void()> check_limits);

  MoveList all_moves() const { return all_moves_; }

  // Where each of the moves takes a rank.
  void NextRanks(uint64_t rank, MoveList moves, uint64_t* __restrict next) const {
    const uint64_t block = rank / place_.size;
    const uint32_t* const shuffles = NextBlocks(block, moves, next);
    const uint32_t* const images = place_.images.data() + (rank - (block * place_.size));
    for (size_t i = 0; i < moves.size(); ++i)
      next[i] = (next[i] * place_.size) + images[shuffles[moves[i]] * place_.size];
  }

  // These two make it the engine's RankBlocks.
  std::vector<Shuffle> Shuffles() const;
  void Moves(uint64_t block, auto&& visit) const {
    std::array<uint64_t, kMostMoves> next;  // NOLINT(*-member-init)
    const uint32_t* const shuffles = NextBlocks(block, all_moves_, next.data());
    for (size_t move = 0; move < all_moves_.size(); ++move) visit(next[move], shuffles[move]);
  }

 private:
  struct FactorTable {
    uint64_t size = 1;
    uint64_t weight = 0;
    std::vector<uint32_t> actions{};  // By layout, then move.
    std::vector<uint32_t> images{};   // By action, then digit.
  };
  struct OrbitTable {
    uint64_t layouts;
    uint64_t weight;
    std::vector<uint32_t> images{};  // By layout, then move.
    std::vector<FactorTable> factors{};
    bool has_place = false;
  };

  // Returns each move's action on the place.
  const uint32_t* NextBlocks(uint64_t block, MoveList moves, uint64_t* __restrict next) const {
    const uint32_t* shuffles = place_.actions.data();
    std::fill_n(next, moves.size(), 0);
    for (const OrbitTable& orbit : orbits_) {
      const uint64_t row = block / orbit.weight % orbit.layouts * all_moves_.size();
      if (orbit.has_place) shuffles += row;
      const uint32_t* const layouts = orbit.images.data() + row;
      for (size_t i = 0; i < moves.size(); ++i) next[i] += layouts[moves[i]] * orbit.weight;
      for (const FactorTable& factor : orbit.factors) {
        const uint32_t* const actions = factor.actions.data() + row;
        const uint32_t* const images = factor.images.data() + (block / factor.weight % factor.size);
        for (size_t i = 0; i < moves.size(); ++i)
          next[i] += images[actions[moves[i]] * factor.size] * factor.weight;
      }
    }
    return shuffles;
  }

  static OrbitTable Tabulate(const Model& model, const NumberedOrbit& orbit,
                             absl::FunctionRef<void()> check_limits);

  std::vector<uint16_t> all_moves_;
  std::vector<OrbitTable> orbits_;
  FactorTable place_;
};

}  // namespace fanout::twisty::internal

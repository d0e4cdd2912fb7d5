// Numbers the arrangements of an orbit's colours by finding them all, and so needs no formula for
// any colouring. The solved one is 0.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "fanout/table_work.h"
#include "twisty/symmetry/symmetries.h"

namespace fanout::twisty::internal {

class Coordinate {
 public:
  // Whether an arrangement fits a word.
  static bool CanNumber(const StickerOrbit& orbit, const Colouring& colouring);
  static double BytesForEach(const StickerOrbit& orbit, size_t symmetries);

  // The symmetries must keep the colouring. Throws StoppedAtLimit.
  Coordinate(const StickerOrbit& orbit, const Colouring& colouring,
             std::span<const Symmetry* const> symmetries, TableWork& work);

  uint32_t size() const { return static_cast<uint32_t>(numbers_.size()); }
  size_t moves() const { return moves_; }
  size_t symmetries() const { return symmetries_; }

  // Nothing for colours that no moves lead to.
  std::optional<uint32_t> Find(const std::vector<uint8_t>& colours) const;

  uint32_t AfterMove(size_t number, size_t move) const { return after_[(number * moves_) + move]; }
  uint32_t Image(size_t number, size_t symmetry) const {
    return images_[(number * symmetries_) + symmetry];
  }

  // Then only Find() is left.
  void DropTables() {
    after_ = {};
    images_ = {};
  }

 private:
  size_t moves_;
  size_t symmetries_;
  size_t twists_;
  uint64_t colours_;
  absl::flat_hash_map<uint64_t, uint32_t> numbers_;
  TableArray<uint32_t> after_;
  TableArray<uint32_t> images_;
};

}  // namespace fanout::twisty::internal

// A position in 64-bit words, with the fewest bits for each place that hold its kind and twist. A
// move shifts at once all the fields that go the same way, and twists the others one by one.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "twisty/model/model.h"

namespace fanout::twisty::internal {

inline constexpr size_t kMostWords = 128;

class Packing {
 public:
  // Throws std::invalid_argument if a position takes more than kMostWords.
  explicit Packing(const Model& model);
  Packing(const Packing&) = delete;  // Its twists point into it.
  Packing& operator=(const Packing&) = delete;

  size_t words() const { return words_; }
  size_t moves() const { return moves_.size(); }

  // `words` must be all zeros.
  void Pack(const Cell* cells, uint64_t* words) const;
  void Unpack(const uint64_t* words, Cell* cells) const;

  // `to` must be a copy of `from`.
  void Move(size_t move, const uint64_t* __restrict from, uint64_t* __restrict to) const {
    for (const WordChange& change : moves_[move]) {
      uint64_t word = from[change.word] & change.kept;
      for (const Shift& shift : change.shifts)
        word |= std::rotl(from[shift.word], shift.rotation) & shift.mask;
      for (const Twist& twist : change.twists) word |= Twisted(twist, from) << twist.to_shift;
      to[change.word] = word;
    }
  }

  bool IsLegal(const uint64_t* words) const {
    return illegal_.empty() || std::ranges::none_of(illegal_, [&](const IllegalValues& illegal) {
             return illegal.field.In(words) - illegal.first < illegal.count;
           });
  }

 private:
  struct Field {
    uint64_t In(const uint64_t* words) const { return (words[word] >> shift) & mask; }

    uint16_t word;
    uint16_t shift;
    uint16_t mask;
    uint16_t orbit;
  };
  // A field's value is `kind * twists + twist`. The kinds with no twist follow, with one value
  // each.
  struct Values {
    uint64_t Of(Cell cell) const;

    size_t twisted_kinds;
    size_t twists;
    std::vector<Cell> cells;
  };
  struct Shift {
    uint64_t mask;
    uint16_t word;
    int rotation;
  };
  struct Twist {
    const Cell* cells;
    Field from;
    uint16_t twisted_values;
    uint8_t amount;
    uint8_t twists;
    uint8_t to_shift;
  };
  struct WordChange {
    size_t word;
    uint64_t kept;
    std::vector<Shift> shifts;
    std::vector<Twist> twists;
  };
  struct IllegalValues {
    Field field;
    uint64_t first;
    uint64_t count;
  };

  static uint64_t Twisted(const Twist& twist, const uint64_t* words) {
    const uint64_t value = twist.from.In(words);
    const uint8_t before = twist.cells[value].twist;
    const uint64_t twisted = value - before + AddTwists(before, twist.amount, twist.twists);
    return value < twist.twisted_values ? twisted : value;
  }

  std::vector<WordChange> ChangesOf(const Transform& move) const;

  size_t words_ = 1;
  std::vector<Field> fields_;   // By place.
  std::vector<Values> values_;  // By orbit.
  std::vector<std::vector<WordChange>> moves_;
  std::vector<IllegalValues> illegal_;
};

}  // namespace fanout::twisty::internal

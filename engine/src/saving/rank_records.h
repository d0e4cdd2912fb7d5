// A layer of the bit store in a file. Only its words that are not 0 are kept, in records: the
// number of a word, a mask that says which of the 64 words from there on follow, and those.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "fanout/internal/level/run.h"
#include "system/set_bits.h"

namespace fanout::internal {

inline constexpr size_t kMostRankRecordBytes = (2 + 64) * sizeof(uint64_t);

// Calls `add(record)` for the words from number `first` on.
void MakeRankRecords(uint64_t first, std::span<const uint64_t> words, auto add) {
  std::array<uint64_t, 2 + 64> record;  // NOLINT(*-member-init)
  for (size_t at = 0; at < words.size(); at += 64) {
    uint64_t mask = 0;
    size_t length = 2;
    for (size_t i = 0; i < std::min<size_t>(64, words.size() - at); ++i) {
      const auto is_kept = static_cast<uint64_t>(words[at + i] != 0);
      record[length] = words[at + i];
      length += is_kept;
      mask |= is_kept << i;
    }
    record[0] = first + at;
    record[1] = mask;
    if (mask != 0) add(std::as_bytes(std::span(record).first(length)));
  }
}

// Calls `visit(word's number, bits)` for each word. Returns false if the last record is cut short.
bool ReadRankRecords(Run block, auto visit) {
  std::span<const uint64_t> rest = StatesIn<uint64_t>(block);
  while (rest.size() >= 2 && rest.size() - 2 >= static_cast<size_t>(std::popcount(rest[1]))) {
    size_t next = 2;
    ForEachBit(rest[1], [&](uint64_t place) { visit(rest[0] + place, rest[next++]); });
    rest = rest.subspan(next);
  }
  return rest.empty();
}

}  // namespace fanout::internal

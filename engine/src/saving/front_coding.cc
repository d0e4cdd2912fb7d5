#include "saving/front_coding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

namespace fanout::internal {
namespace {

constexpr size_t kBytesInWord = sizeof(uint64_t);
constexpr size_t kColumnsOfWord = 1 + kBytesInWord;
// Columns that were a power of two apart would fight over the same cache lines.
constexpr size_t kColumnGap = 192;

template <typename Byte>
using WordColumns = std::array<Byte*, kColumnsOfWord>;

// One word of each state. The last word of a state may be short.
template <typename Byte>
struct WordsOfStates {
  Byte* first;
  size_t count;
  size_t stride;
  size_t width;
};

size_t ColumnsFor(size_t state_bytes) {
  return (state_bytes + kBytesInWord - 1) / kBytesInWord * kColumnsOfWord;
}

// Bit k is set if byte k is not 0.
uint64_t NonZeroBytes(uint64_t word) {
  constexpr uint64_t kLowSeven = 0x7F7F7F7F7F7F7F7F;
  const uint64_t top_bits = (((word & kLowSeven) + kLowSeven) | word) & ~kLowSeven;
  return (top_bits * 0x0002040810204081) >> 56;
}

// What each mask means, since to look that up takes half the instructions of working it out.
struct MaskMeanings {
  std::array<std::array<size_t, kBytesInWord>, 256> bits;
  std::array<uint64_t, 256> whole_bytes;  // All ones in the bytes that it names.
};

constexpr MaskMeanings kMasks = [] {
  MaskMeanings masks{};
  for (size_t mask = 0; mask < 256; ++mask) {
    for (size_t place = 0; place < kBytesInWord; ++place) {
      masks.bits[mask][place] = (mask >> place) & 1;
      masks.whole_bytes[mask] |= (masks.bits[mask][place] * 0xFF) << (8 * place);
    }
  }
  return masks;
}();

// Every byte is written, and only one that is wanted is passed: a branch could not be predicted.
WordColumns<std::byte> SplitWords(WordsOfStates<const std::byte> words,
                                  WordColumns<std::byte> columns) {
  uint64_t last = 0;
  for (size_t i = 0; i < words.count; ++i) {
    uint64_t word = 0;
    const std::byte* const at = words.first + (i * words.stride);
    words.width == kBytesInWord ? std::memcpy(&word, at, kBytesInWord)
                                : std::memcpy(&word, at, words.width);
    const uint64_t mask = NonZeroBytes(word ^ last);
    last = word;
    *columns[0]++ = static_cast<std::byte>(mask);
#pragma GCC unroll 8
    for (size_t place = 0; place < kBytesInWord; ++place) {
      *columns[1 + place] = static_cast<std::byte>(word >> (8 * place));
      columns[1 + place] += kMasks.bits[mask][place];
    }
  }
  return columns;
}

WordColumns<const std::byte> JoinWords(WordColumns<const std::byte> columns,
                                       WordsOfStates<std::byte> words) {
  uint64_t last = 0;
  for (size_t i = 0; i < words.count; ++i) {
    const auto mask = static_cast<uint64_t>(*columns[0]++);
    uint64_t next = 0;
#pragma GCC unroll 8
    for (size_t place = 0; place < kBytesInWord; ++place) {
      next |= static_cast<uint64_t>(*columns[1 + place]) << (8 * place);
      columns[1 + place] += kMasks.bits[mask][place];
    }
    const uint64_t word = last ^= (last ^ next) & kMasks.whole_bytes[mask];
    std::byte* const at = words.first + (i * words.stride);
    words.width == kBytesInWord ? std::memcpy(at, &word, kBytesInWord)
                                : std::memcpy(at, &word, words.width);
  }
  return columns;
}

}  // namespace

// With one column to spare, so that masks which ask for too much still read within the room.
size_t RoomForColumns(size_t bytes, size_t state_bytes) {
  return (ColumnsFor(state_bytes) + 1) * ((bytes / state_bytes) + kColumnGap + sizeof(uint32_t));
}

Runs FrontCode(Run states, size_t state_bytes, std::byte* room) {
  const size_t count = states.size() / state_bytes;
  Runs parts{{room, ColumnsFor(state_bytes) * sizeof(uint32_t)}};
  std::byte* free = room + parts.front().size();
  for (size_t offset = 0; offset < state_bytes; offset += kBytesInWord) {
    WordColumns<std::byte> begins{};
    for (std::byte*& begin : begins) begin = std::exchange(free, free + count + kColumnGap);
    const size_t width = std::min(kBytesInWord, state_bytes - offset);
    const auto ends = SplitWords({states.data() + offset, count, state_bytes, width}, begins);
    for (size_t column = 0; column < kColumnsOfWord; ++column) {
      const auto length = static_cast<uint32_t>(ends[column] - begins[column]);
      std::memcpy(room + ((parts.size() - 1) * sizeof length), &length, sizeof length);
      parts.emplace_back(begins[column], length);
    }
  }
  return parts;
}

bool FrontDecode(Run code, size_t state_bytes, std::span<std::byte> states) {
  const size_t count = states.size() / state_bytes;
  std::vector<uint32_t> lengths(ColumnsFor(state_bytes));
  const size_t lengths_bytes = lengths.size() * sizeof(uint32_t);
  if (code.size() < lengths_bytes) return false;
  std::memcpy(lengths.data(), code.data(), lengths_bytes);
  if (std::ranges::max(lengths) > count ||
      std::accumulate(lengths.begin(), lengths.end(), lengths_bytes) != code.size()) {
    return false;
  }
  const std::byte* next = code.data() + lengths_bytes;
  auto length = lengths.begin();
  for (size_t offset = 0; offset < state_bytes; offset += kBytesInWord) {
    WordColumns<const std::byte> begins{};
    WordColumns<const std::byte> ends{};
    for (size_t column = 0; column < kColumnsOfWord; ++column) {
      begins[column] = next;
      ends[column] = next += *length++;
    }
    const size_t width = std::min(kBytesInWord, state_bytes - offset);
    if (JoinWords(begins, {states.data() + offset, count, state_bytes, width}) != ends)
      return false;
  }
  return true;
}

}  // namespace fanout::internal

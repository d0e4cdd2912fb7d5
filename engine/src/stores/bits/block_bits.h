// The bits of one block of ranks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace fanout::internal {

// As vectors, so that two words take one instruction.
using OneWord = uint64_t __attribute__((vector_size(8)));
using TwoWords = uint64_t __attribute__((vector_size(16)));

template <size_t kWords>
struct BlockBits {
  static BlockBits At(const uint64_t* words) {
    BlockBits bits;
    std::memcpy(&bits, words, sizeof bits);
    return bits;
  }

  bool IsEmpty() const { return (words[0] | words[kWords - 1]) == 0; }
  bool IsFull() const { return ~(words[0] & words[kWords - 1]) == 0; }
  void operator|=(const BlockBits& other) { words |= other.words; }

  std::conditional_t<kWords == 1, OneWord, TwoWords> words;
};

}  // namespace fanout::internal

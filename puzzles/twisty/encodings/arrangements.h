// Numbers the arrangements of symbols that may repeat. Each symbol in turn has a digit: which of
// the slots that the earlier ones left it takes, in the combinatorial number system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fanout::twisty::internal {

// Counts stop here, and do not wrap round.
inline constexpr uint64_t kTooMany = uint64_t{1} << 62;

inline uint64_t CappedProduct(uint64_t one, uint64_t other) {
  return other != 0 && one > kTooMany / other ? kTooMany : one * other;
}

class Arrangements {
 public:
  // How many there are of each symbol: at least one, and at most 255 in all.
  explicit Arrangements(std::vector<size_t> counts = {});

  uint64_t count() const { return count_; }
  size_t slots() const { return slots_; }

  // Only if there are not too many.
  uint64_t Rank(const uint8_t* symbols) const;
  void Unrank(uint64_t rank, uint8_t* symbols) const;

 private:
  std::vector<size_t> counts_;
  std::vector<uint64_t> weights_;
  size_t slots_ = 0;
  uint64_t count_ = 1;
};

}  // namespace fanout::twisty::internal

#include "twisty/encodings/arrangements.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace fanout::twisty::internal {
namespace {

constexpr size_t kRoom = 256;
using BinomialRow = std::array<uint64_t, kRoom>;

// Binomials()[k][n] is n choose k.
const BinomialRow* Binomials() {
  static const std::vector<BinomialRow> kRows = [] {
    std::vector<BinomialRow> rows(kRoom);
    rows[0].fill(1);
    for (size_t k = 1; k < kRoom; ++k) {
      for (size_t n = k; n < kRoom; ++n)
        rows[k][n] = std::min(rows[k][n - 1] + rows[k - 1][n - 1], kTooMany);
    }
    return rows;
  }();
  return kRows.data();
}

}  // namespace

Arrangements::Arrangements(std::vector<size_t> counts)
    : counts_(std::move(counts)), slots_(std::reduce(counts_.begin(), counts_.end())) {
  size_t left = slots_;
  for (const size_t count : counts_) {
    weights_.push_back(count_);
    count_ = CappedProduct(count_, Binomials()[count][left]);
    left -= count;
  }
}

uint64_t Arrangements::Rank(const uint8_t* symbols) const {
  const BinomialRow* const choose = Binomials();
  // For each symbol, how many of the slots so far have it or a later one.
  std::array<uint8_t, kRoom> from;  // NOLINT(*-member-init)
  std::fill_n(from.begin(), counts_.size() + 1, 0);
  uint64_t rank = 0;
  for (size_t slot = 0; slot < slots_; ++slot) {
    const size_t symbol = symbols[slot];
    const auto earlier = static_cast<size_t>(from[symbol] - from[symbol + 1]);
    rank += weights_[symbol] * choose[earlier + 1][from[symbol]];
    for (size_t other = 0; other <= symbol; ++other) ++from[other];
  }
  return rank;
}

// The last symbol is laid down first, and each earlier one is then merged in from the right.
void Arrangements::Unrank(uint64_t rank, uint8_t* symbols) const {
  const BinomialRow* const choose = Binomials();
  size_t length = 0;
  for (size_t symbol = counts_.size(); symbol-- > 0;) {
    uint64_t digit = rank / weights_[symbol];
    rank %= weights_[symbol];
    size_t left = counts_[symbol];
    length += left;
    for (size_t slot = length - 1; left > 0; --slot) {
      if (digit >= choose[left][slot]) {
        digit -= choose[left--][slot];
        symbols[slot] = static_cast<uint8_t>(symbol);
      } else {
        symbols[slot] = symbols[slot - left];
      }
    }
  }
}

}  // namespace fanout::twisty::internal

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "baselines/baselines.h"

#if defined(__AVX2__) && defined(__BMI2__)

#include <immintrin.h>

namespace fanout::baselines {
namespace {

using Vec = __m256i;
struct Rows {
  uint32_t of[32];  // The open squares of each row.
};

int n;
Rows attacks[32][32];  // By the attacker's row and column.
int middle_out[32];    // Rows, nearest to the centre first.
int placed[32];        // The column of each row's piece, or -1.
uint64_t total;

// ---- The kernel: at most 16 rows and columns are left, so a row is one 16-bit lane.

constexpr int kLanes = 16, kCapacity = 400, kBatch = 192;
constexpr uint16_t kDeBruijn = 0x09AF;

// Boards with K rows left: rows[K - 1] is branched on next, rows[K] holds the free columns.
struct Stack {
  alignas(32) uint16_t rows[kLanes + 1][kCapacity];
  int size;
} stacks[kLanes + 1];

alignas(16) uint8_t pack_order[256][16];
alignas(32) uint8_t attack_bytes[kLanes + 1][kLanes][2][32];  // [K][row][low, high byte]
uint64_t completions;

Vec Load(const void* from) { return _mm256_loadu_si256(static_cast<const Vec*>(from)); }

// Stores the kept lanes side by side.
struct Packer {
  Vec order;
  int low_count, count;

  explicit Packer(Vec keep) {
    const auto bits = static_cast<unsigned>(_mm256_movemask_epi8(_mm256_packs_epi16(keep, keep)));
    const unsigned low = bits & 255, high = bits >> 24;
    order = _mm256_loadu2_m128i(reinterpret_cast<__m128i*>(pack_order[high]),
                                reinterpret_cast<__m128i*>(pack_order[low]));
    low_count = std::popcount(low);
    count = low_count + std::popcount(high);
  }

  void Store(uint16_t* to, Vec lanes) const {
    lanes = _mm256_shuffle_epi8(lanes, order);
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_castsi256_si128(lanes));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to + low_count),
                     _mm256_extracti128_si256(lanes, 1));
  }
};

template <int K>
void Advance(bool drain) {
  Stack &parents = stacks[K], &children = stacks[K - 1];
  const Vec zero = _mm256_setzero_si256();
  while (parents.size >= (drain ? 1 : kBatch / 2)) {
    const int end = parents.size, room = kCapacity - 2 * kLanes - children.size;
    const int begin = end <= room ? 0 : end - room / kLanes * kLanes;
    int kept = begin, born = children.size;
    _mm256_storeu_si256(reinterpret_cast<Vec*>(parents.rows[K - 1] + end), zero);
    for (int i = begin; i < end; i += kLanes) {
      const Vec choices = Load(parents.rows[K - 1] + i), free = Load(parents.rows[K] + i);
      const Vec piece = choices & _mm256_sub_epi16(zero, choices), rest = choices ^ piece;
      const Vec slot =
          _mm256_srli_epi16(_mm256_mullo_epi16(piece, _mm256_set1_epi16(kDeBruijn)), 12);
      const Vec low = slot | _mm256_set1_epi16(INT16_MIN);
      const Vec high = _mm256_slli_epi16(slot, 8) | _mm256_set1_epi16(0x80);
      const Packer parent(~_mm256_cmpeq_epi16(rest, zero));
      Vec open[size_t{K}], least = choices, covered = piece;
#pragma GCC unroll 16
      for (int row = 0; row < K - 1; ++row) {
        const Vec before = Load(parents.rows[row] + i);
        parent.Store(parents.rows[row] + kept, before);
        open[row] = before & ~(_mm256_shuffle_epi8(Load(attack_bytes[K][row][0]), low) |
                               _mm256_shuffle_epi8(Load(attack_bytes[K][row][1]), high));
        least = _mm256_min_epu16(least, open[row]);
        covered |= open[row];
      }
      parent.Store(parents.rows[K - 1] + kept, rest);
      parent.Store(parents.rows[K] + kept, free);
      kept += parent.count;
      // A board lives while every row and every free column still has an open square.
      const Vec alive = ~_mm256_cmpeq_epi16(least, zero) & _mm256_cmpeq_epi16(covered, free);
      if constexpr (K == 2) {
        completions += static_cast<uint64_t>(
            std::popcount(static_cast<unsigned>(_mm256_movemask_epi8(alive))) / 2);
      } else {
        const Packer child(alive);
#pragma GCC unroll 16
        for (int row = 0; row < K - 1; ++row) child.Store(children.rows[row] + born, open[row]);
        child.Store(children.rows[K - 1] + born, free ^ piece);
        born += child.count;
      }
    }
    parents.size = kept;
    children.size = born;
    if constexpr (K > 2) {
      if (born >= kBatch) Advance<K - 1>(false);
    }
  }
  if constexpr (K > 2) {
    if (drain) Advance<K - 1>(true);
  }
}

uint64_t CountCompletions(const Rows& open) {
  int rows[32]{};
  int left = 0;
  uint32_t free = (1u << n) - 1;
  for (int i = n - 1; i >= 0; --i) {
    const int row = middle_out[i];
    if (placed[row] < 0) rows[left++] = row;
    if (placed[row] >= 0) free ^= 1u << placed[row];
  }
  for (int k = 2; k <= left; ++k) {
    for (int row = 0; row < k - 1; ++row) {
      int lane_bit = 1;
      for (uint32_t rest = free; rest; rest &= rest - 1, lane_bit *= 2) {
        const uint32_t hit =
            _pext_u32(attacks[rows[k - 1]][std::countr_zero(rest)].of[rows[row]], free);
        const int slot = static_cast<uint16_t>(lane_bit * kDeBruijn) >> 12;
        auto& [low, high] = attack_bytes[k][row];
        low[slot] = low[slot + 16] = static_cast<uint8_t>(hit);
        high[slot] = high[slot + 16] = static_cast<uint8_t>(hit >> 8);
      }
    }
  }
  Stack& root = stacks[left];
  for (int row = 0; row < left; ++row) {
    root.rows[row][0] = static_cast<uint16_t>(_pext_u32(open.of[rows[row]], free));
  }
  root.rows[left][0] = static_cast<uint16_t>((1 << left) - 1);
  root.size = 1;
  completions = 0;
  Advance<kLanes>(true);  // Stacks above the root are empty and pass the call down.
  return completions;
}

// ---- The split: fill the central rows and columns, and keep one of each eight images.

template <typename Next>
void Place(int row, int column, Rows open, Next next) {
  for (int r = 0; r < n; ++r) open.of[r] &= ~attacks[row][column].of[r];
  placed[row] = column;
  next(open);
  placed[row] = -1;
}

template <typename Next>
void FillRow(int row, const Rows& open, Next next) {
  for (uint32_t rest = open.of[row]; rest; rest &= rest - 1) {
    Place(row, std::countr_zero(rest), open, next);
  }
}

// How many distinct images the placed pieces have; 0 unless they are the smallest of them.
int Weight() {
  const auto image = [](int symmetry) {
    std::vector<std::pair<int, int>> squares;
    for (int row = 0; row < n; ++row) {
      if (placed[row] < 0) continue;
      const int r = symmetry & 1 ? n - 1 - row : row;
      const int c = symmetry & 2 ? n - 1 - placed[row] : placed[row];
      squares.push_back(symmetry & 4 ? std::pair(c, r) : std::pair(r, c));
    }
    std::sort(squares.begin(), squares.end());
    return squares;
  };
  const auto self = image(0);
  int same = 1;
  for (int symmetry = 1; symmetry < 8; ++symmetry) {
    const auto other = image(symmetry);
    if (other < self) return 0;
    same += other == self;
  }
  return 8 / same;
}

void Narrow(const Rows& open, int weight) {
  if (std::count(placed, placed + n, -1) <= std::min(kLanes, n - 4)) {
    total += static_cast<uint64_t>(weight) * CountCompletions(open);
    return;
  }
  const int row = *std::find_if(middle_out, middle_out + n, [](int r) { return placed[r] < 0; });
  FillRow(row, open, [=](const Rows& next) { Narrow(next, weight); });
}

void FillCross(int step, const Rows& open) {
  const int lines = 2 - n % 2, line = middle_out[step % lines];
  const auto next = [=](const Rows& rest) { FillCross(step + 1, rest); };
  if (step == 2 * lines) {
    if (const int weight = Weight()) Narrow(open, weight);
  } else if (step < lines) {
    FillRow(line, open, next);
  } else if (std::count(placed, placed + n, line)) {
    next(open);
  } else {
    for (int row = 0; row < n; ++row) {
      if (open.of[row] >> line & 1) Place(row, line, open, next);
    }
  }
}

}  // namespace

bool HasSuperqueensLanes() { return true; }

uint64_t SuperqueensLanes(int size) {
  n = size;
  for (int bits = 0; bits < 256; ++bits) {
    uint8_t* to = pack_order[bits];
    for (uint8_t byte = 0; byte < 16; ++byte) {
      if (bits >> byte / 2 & 1) *to++ = byte;
    }
  }
  for (int from = 0; from < n * n; ++from) {
    Rows& hit = attacks[from / n][from % n] = {};
    for (int to = 0; to < n * n; ++to) {
      const int dr = std::abs(from / n - to / n), dc = std::abs(from % n - to % n);
      if (!dr || !dc || dr == dc || dr * dc == 2) hit.of[to / n] |= 1u << to % n;
    }
  }
  for (int row = 0; row < n; ++row) middle_out[row] = row;
  std::ranges::sort(middle_out, middle_out + n, {},
                    [](int row) { return std::pair(std::abs(2 * row - n + 1), row); });
  std::ranges::fill(placed, -1);
  Rows open{};
  std::ranges::fill(open.of, (1u << n) - 1);
  total = 0;
  FillCross(0, open);
  return total;
}

}  // namespace fanout::baselines

#else

bool fanout::baselines::HasSuperqueensLanes() { return false; }
uint64_t fanout::baselines::SuperqueensLanes(int /*size*/) { return 0; }

#endif

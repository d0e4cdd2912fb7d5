// Lists of placements on even columns, one for each set of columns in a batch. They lie end to end,
// so that one loop filters them all.
#pragma once

#include <array>
#include <bit>

#include "queens/colours/kernel.h"
#include "queens/colours/kernel/rows.h"
#include "queens/kernel_parts/words-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

// The diagonals of some placements, in two arrays that end in kSlack.
struct Diagonals {
  Diagonals From(size_t first) const { return {rising + first, falling + first}; }

  Word* rising = nullptr;
  Word* falling = nullptr;
};

struct Lists {
  Word total() const { return starts[count]; }

  Diagonals words;
  size_t count = 0;
  std::array<Word, kLargestBatch + kWordLanes> starts{};  // And where the last one ends.
};

HWY_INLINE hn::Mask<WordTag> AreSafeFrom(const Queens& queens, Words rising, Words falling) {
  return IsZero(hn::OrAnd(hn::And(rising, hn::Set(kWords, queens.rising)), falling,
                          hn::Set(kWords, queens.falling)));
}

// Copies the placements that the queens do not attack, with the queens added. Returns their number.
HWY_INLINE size_t Extend(Diagonals from, size_t count, Queens queens, Diagonals to) {
  size_t kept = 0;
  for (size_t first = 0; first < count; first += kWordLanes) {
    const Words rising = hn::LoadU(kWords, from.rising + first);
    const Words falling = hn::LoadU(kWords, from.falling + first);
    const Chosen chosen(
        kWords, hn::And(AreSafeFrom(queens, rising, falling), hn::FirstN(kWords, count - first)));
    chosen.Store(hn::Or(rising, hn::Set(kWords, queens.rising)), to.rising + kept);
    chosen.Store(hn::Or(falling, hn::Set(kWords, queens.falling)), to.falling + kept);
    kept += chosen.count();
  }
  return kept;
}

// Keeps the placements that a queen does not attack. For each vector, it notes how many were kept
// before it and which of its own, and from those notes it then tells where the lists start.
HWY_NOINLINE void Filter(const Lists& from, Queens queen, Word* notes, Lists& to) {
  const Diagonals in = from.words;
  const Diagonals out = to.words;
  const Word total = from.total();
  size_t kept = 0;
  Word* note = notes;
  for (size_t first = 0; first <= total; first += kWordLanes) {
    const Words rising = hn::Load(kWords, in.rising + first);
    const Words falling = hn::Load(kWords, in.falling + first);
    const auto are_safe = AreSafeFrom(queen, rising, falling);
    const Chosen chosen(kWords, are_safe);
    chosen.Store(rising, out.rising + kept);
    chosen.Store(falling, out.falling + kept);
    *note++ = static_cast<Word>(kept);
    *note++ = BitsOf(are_safe);
    kept += chosen.count();
  }
  to.count = from.count;
  for (size_t list = 0; list <= from.count; list += kWordLanes) {
    const Words start = hn::Min(hn::LoadU(kWords, &from.starts[list]), hn::Set(kWords, total));
    const Words vector = hn::ShiftRight<std::countr_zero(kWordLanes)>(start);
    const Words lane = hn::And(start, hn::Set(kWords, kWordLanes - 1));
    const auto noted = hn::BitCast(hn::RebindToSigned<WordTag>(), vector + vector);
    const Words kept_before_lane =
        hn::AndNot(hn::Set(kWords, ~Word{0}) << lane, hn::GatherIndex(kWords, notes + 1, noted));
    hn::StoreU(hn::GatherIndex(kWords, notes, noted) + hn::PopulationCount(kept_before_lane),
               kWords, &to.starts[list]);
  }
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();

#include "counting/run/unit_dealer.h"

#include <algorithm>
#include <mutex>
#include <thread>

namespace fanout::internal {

UnitDealer::UnitDealer(const UnitNumbering& numbering, const std::vector<UnitRange>& gaps,
                       size_t workers)
    : numbering_(numbering),
      stretches_(workers),
      gaps_(gaps),
      gap_dealer_(gaps.size(), workers),
      pieces_left_(gaps.size()) {}

std::optional<UnitRange> UnitDealer::NextRange(size_t worker, uint64_t units) {
  Stretch& own = stretches_[worker];
  while (true) {
    if (const std::optional<UnitRange> range = TakeFromOwn(own, units)) return range;
    std::optional<UnitRange> more;
    if (const std::optional<size_t> gap = gap_dealer_.Next(worker)) more = gaps_[*gap];
    for (size_t step = 1; !more && step < stretches_.size() && pieces_left_ > 0; ++step) {
      more = TakeHalfOf(stretches_[(worker + step) % stretches_.size()]);
    }
    if (more) {
      const std::scoped_lock lock(own.mutex);
      own.rest = *more;
    } else if (pieces_left_ == 0) {
      return std::nullopt;
    } else {
      std::this_thread::yield();
    }
  }
}

std::optional<UnitRange> UnitDealer::TakeFromOwn(Stretch& own, uint64_t units) {
  // A long run of numbers with no legal unit is handed out too, so that no one waits for long.
  constexpr uint64_t kMostSteps = uint64_t{1} << 16;
  const std::scoped_lock lock(own.mutex);
  UnitRange& rest = own.rest;
  if (rest.begin == rest.end) return std::nullopt;
  UnitCursor& cursor = own.cursor ? *own.cursor : own.cursor.emplace(numbering_);
  cursor.Seek(rest.begin);
  for (uint64_t steps = 0; units > 0 && steps < kMostSteps && cursor.position() < rest.end;
       ++steps) {
    if (!cursor.TryDescend()) continue;
    cursor.Skip();
    --units;
  }
  const UnitRange range{rest.begin, std::min(cursor.position(), rest.end)};
  rest.begin = range.end;
  if (rest.begin == rest.end) --pieces_left_;
  return range;
}

std::optional<UnitRange> UnitDealer::TakeHalfOf(Stretch& other) {
  const std::scoped_lock lock(other.mutex);
  UnitRange& rest = other.rest;
  if (rest.begin == rest.end) return std::nullopt;
  const UnitRange half{rest.begin + ((rest.end - rest.begin) / 2), rest.end};
  rest.end = half.begin;
  if (rest.begin < rest.end) ++pieces_left_;
  return half;
}

}  // namespace fanout::internal

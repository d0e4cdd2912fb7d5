// What all of RTG's encodings share: the checks, the goal and the lower bound.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "fanout/rtg.h"

namespace fanout::rtg::internal {

// Throws std::invalid_argument, naming the fault.
void CheckFacility(const Facility& facility);

Layout GoalOf(const Facility& facility);

inline bool AreFloorDigits(std::string_view text) {
  return text.find_first_not_of("123456789") == std::string_view::npos;
}

// The reverse of ToDigits(). If the digits leave out the elevator, it is on floor 0.
Layout FromDigits(std::string_view digits);

// `layout` may be const.
auto& FloorOf(Item item, auto& layout) {
  auto& pair = layout.pairs[item.pair];
  return item.is_chip ? pair.chip : pair.generator;
}

// An encoding's labels, as trips from this layout on.
template <typename Code>
std::vector<Trip> TripsOf(const std::vector<typename Code::MoveLabel>& labels, Layout layout) {
  std::vector<Trip> trips;
  trips.reserve(labels.size());
  for (const auto& label : labels)
    MakeTrip(trips.emplace_back(Code::TripOf(label, layout)), layout);
  return trips;
}

// The fewest moves across one gap between floors, if frying is ignored. Each move crosses one gap,
// so the sum over the gaps is a lower bound.
//
// Say that `items` more must go up than down, and the elevator `rise` (-1, 0 or 1) times more. With
// D trips down there are D + rise trips up. Each carries from 1 to C items, so
//   (D + rise) - C D  <=  items  <=  C (D + rise) - D,
// and each side gives a least value for D. Nor can either number of trips be negative.
class Crossings {
 public:
  explicit Crossings(const Facility& facility);

  int Least(int items, int rise) const {
    const int index = (3 * items) + rise + centre_;
    return table_[static_cast<size_t>(index)];
  }

 private:
  int centre_;
  std::vector<int> table_;
};

}  // namespace fanout::rtg::internal

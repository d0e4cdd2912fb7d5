// Packed floors with no use of symmetry: the cheapest state to make, and by far the most of them.
#pragma once

#include "rtg/encodings/itemised.h"
#include "rtg/encodings/packed_floors.h"

namespace fanout::rtg::internal {

struct ItemsEntry {
  static constexpr std::string_view kName = "items";

  static void With(const Facility& facility, auto use) {
    UseItemised<PackedFloors<uint64_t>>(facility, use);
  }
};

}  // namespace fanout::rtg::internal

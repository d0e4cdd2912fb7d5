// Packed floors with no use of symmetry: the cheapest state to make, and by far the most of them.
#include "rtg/encodings/itemised.h"
#include "rtg/encodings/packed_floors.h"

namespace fanout::rtg::internal {

std::unique_ptr<Solver> MakeItems(const Facility& facility) {
  return MakeItemised<PackedFloors<uint64_t>>(facility);
}

}  // namespace fanout::rtg::internal

// Proves positions unreachable with no search, such as a cube with one edge flipped.
//
// The moves generate a group. For each piece in turn, the Schreier-Sims method lists where it can
// be taken by the elements that leave all earlier pieces at home (Knuth, "Efficient representation
// of perm groups", 1991). A position is reachable only if its pieces can be sent home one by one
// from those lists. Identical pieces are left out but for the sum of their twists, Illegal is
// ignored, and but for its parities a large puzzle is tested in parts; so a position that passes
// may still be unreachable.
#pragma once

#include <cstddef>
#include <vector>

#include <absl/functional/function_ref.h>

#include "twisty/model/model.h"

namespace fanout::twisty::internal {

class GroupTest {
 public:
  // It gets the bytes that the test holds. If it throws for memory, that part is left untested.
  using CheckLimits = absl::FunctionRef<void(size_t)>;

  explicit GroupTest(const Model& model);
  ~GroupTest();

  bool MayBeReachable(const Cells& cells, CheckLimits check_limits);

 private:
  class Chain;
  struct Part;

  bool Admits(Part& part, const Cells& cells, CheckLimits check_limits) const;

  const Model& model_;
  std::vector<Part> parts_;
};

}  // namespace fanout::twisty::internal

// The counting driver, for the engine's own use.
#pragma once

#include <optional>

#include "counting/units.h"

namespace fanout::internal {

// As CountSolutions(). If `only` is given, the result has just the subtotal of those units.
CountResult RunCount(const AnyTree& tree, const CountOptions& options,
                     std::optional<UnitRange> only);

}  // namespace fanout::internal

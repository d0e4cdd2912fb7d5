// RTG's encodings, by name.
#pragma once

#include <memory>
#include <string_view>

#include "common/encoding.h"
#include "rtg/rules.h"

namespace fanout::rtg::internal {

// Its paths may list the pairs in any order at each step.
using Solver = encoding::Solver<Layout>;

#define FANOUT_ENCODING(name, make) std::unique_ptr<Solver> make(const Facility& facility);
#include "rtg/encodings/list.inc"
#undef FANOUT_ENCODING

std::string_view BestEncoding(const Facility& facility);

// Throws std::invalid_argument if the facility is impossible, or too large for the encoding.
// With no name, it takes the best.
std::unique_ptr<Solver> SolverFor(const Facility& facility, std::string_view encoding);

}  // namespace fanout::rtg::internal

// Quantities in messages: to three figures or so, in the unit that suits.
#pragma once

#include <cstddef>
#include <string>

#include "fanout/outcome.h"

namespace fanout::cli {

std::string FormatDuration(Seconds duration);
std::string FormatBytes(size_t bytes);
std::string FormatAmount(double amount);
std::string FormatPercent(double fraction);

}  // namespace fanout::cli

// Reads cubing.js's KPuzzle JSON, which says what a .tws file does in another form.
#pragma once

#include <string_view>

#include "fanout/twisty.h"

namespace fanout::app {

// From either kind of file. Throws std::invalid_argument, naming the line or the JSON's member.
twisty::Puzzle ReadTwistyPuzzle(std::string_view bytes, const Budget& budget);

}  // namespace fanout::app

// Shows an RTG solution, as text or as a picture. `elements` has a name for each pair.
#pragma once

#include <string>
#include <vector>

#include "common/svg.h"
#include "fanout/rtg.h"

namespace fanout::rtg::drawing {

// The input's names, and names that clash with none of them for the other pairs.
std::vector<std::string> NamesFor(const Input& input, size_t pairs);

// The floors at one step of a path, under a line that says what has moved.
std::string DrawStep(const std::vector<Layout>& path, size_t step, int floors,
                     const std::vector<std::string>& elements);

// A chart with a row for each item, which shows its floor after every move.
void DrawChart(const std::vector<Layout>& path, int floors,
               const std::vector<std::string>& elements, const std::string& caption,
               svg::Picture& picture);

}  // namespace fanout::rtg::drawing

// Shows an RTG solution, as text or as a picture. `elements` has a name for each pair.
#pragma once

#include <string>
#include <vector>

#include "common/svg.h"
#include "fanout/rtg.h"

namespace fanout::rtg::drawing {

// The input's names, and names that clash with none of them for the other pairs.
std::vector<std::string> NamesFor(const Input& input, size_t pairs);

// On one line, as in "up tin generator, tin microchip; down tin microchip".
std::string DescribeTrips(const std::vector<Trip>& trips, const std::vector<std::string>& elements);

// The floors at one step of a path, under a line that says what has moved.
std::string DrawStep(const Solution& solution, size_t step, int floors,
                     const std::vector<std::string>& elements);

// A chart with a row for each item, which shows its floor after every move.
void DrawChart(const std::vector<Layout>& path, int floors,
               const std::vector<std::string>& elements, const std::string& caption,
               svg::Picture& picture);

}  // namespace fanout::rtg::drawing

// Helmert's method of 2010. It tries every flip, in place, and updates the gaps flip by flip.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

std::vector<uint8_t> sizes;  // The plate is the last.

int GapBetween(size_t place, size_t other) {
  return std::abs(sizes[place] - sizes[other]) != 1 ? 1 : 0;
}

bool IsSortedWithin(int flips, int gaps, size_t last_flip) {
  if (gaps == 0) return true;
  for (size_t flip = 2; flip < sizes.size(); ++flip) {
    const int next_gaps = gaps + GapBetween(0, flip) - GapBetween(flip - 1, flip);
    if (flip == last_flip || next_gaps >= flips) continue;
    std::reverse(sizes.data(), sizes.data() + flip);
    if (IsSortedWithin(flips - 1, next_gaps, flip)) return true;
    std::reverse(sizes.data(), sizes.data() + flip);
  }
  return false;
}

}  // namespace

void PancakeIda(std::istream& in, std::ostream& out) {
  for (std::string line; std::getline(in, line);) {
    sizes.clear();
    std::istringstream words(line);
    for (int size = 0; words >> size;) sizes.push_back(static_cast<uint8_t>(size));
    sizes.push_back(static_cast<uint8_t>(sizes.size() + 1));
    int gaps = 0;
    for (size_t place = 1; place < sizes.size(); ++place) gaps += GapBetween(place - 1, place);
    int flips = gaps;
    while (!IsSortedWithin(flips, gaps, 0)) ++flips;
    out << flips << '\n';
  }
}

}  // namespace fanout::baselines

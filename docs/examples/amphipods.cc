#include "amphipods.h"

#include <iostream>
#include <string_view>

#include <fanout/search.h>

int main() {
  for (const std::string_view rooms : {"BCBDADCA", "BCBDDCBADBACADCA"}) {
    const Amphipods puzzle{.depth = rooms.size() / 4};
    const std::string_view sorted = std::string_view("ABCDABCDABCDABCD").substr(0, rooms.size());
    const auto found =
        fanout::ShortestPath(puzzle, Amphipods::WithRooms(rooms), Amphipods::WithRooms(sorted));
    if (!found.distance) return 1;
    std::cout << *found.distance << " energy:";
    for (const auto [kind, steps] : found.labels) std::cout << ' ' << kind << steps;
    std::cout << '\n';
  }
}

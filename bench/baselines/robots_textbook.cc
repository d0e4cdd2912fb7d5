#include <algorithm>
#include <istream>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "baselines/baselines.h"

namespace fanout::baselines {
namespace {

using Cells = std::vector<int>;

// `maze` is row-major and ringed by walls. The robot furthest along moves first.
Cells Step(const std::string& maze, Cells robots, int step) {
  if (step > 0) std::reverse(robots.begin(), robots.end());
  for (int& robot : robots) {
    const int to = robot + step;
    if (maze[static_cast<size_t>(to)] != '#' && std::count(robots.begin(), robots.end(), to) == 0) {
      robot = to;
    }
  }
  std::sort(robots.begin(), robots.end());
  return robots;
}

std::string Solve(const std::string& maze, int width) {
  Cells start, exits;
  for (int cell = 0; cell < std::ssize(maze); ++cell) {
    const char sign = maze[static_cast<size_t>(cell)];
    if (sign == 'X') exits.push_back(cell);
    if (sign >= 'A' && sign < 'X') start.push_back(cell);
  }
  std::set<Cells> seen{start};
  std::vector<Cells> layer{start};
  for (int moves = 0; !layer.empty(); ++moves) {
    std::vector<Cells> next;
    for (const Cells& robots : layer) {
      if (robots == exits) return std::to_string(moves);
      for (const int step : {-width, 1, width, -1}) {
        Cells moved = Step(maze, robots, step);
        if (seen.insert(moved).second) next.push_back(moved);
      }
    }
    layer.swap(next);
  }
  return "trapped";
}

}  // namespace

void RobotsTextbook(std::istream& in, std::ostream& out) {
  int cases = 0;
  in >> cases;
  size_t side = 0;
  for (int number = 1; number <= cases && in >> side; ++number) {
    const std::string wall(side + 2, '#');
    std::string maze = wall;
    std::string row;
    for (size_t i = 0; i < side && in >> row; ++i) maze += '#' + row + '#';
    out << "Case " << number << ": " << Solve(maze + wall, static_cast<int>(side) + 2) << '\n';
  }
}

}  // namespace fanout::baselines

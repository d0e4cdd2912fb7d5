// Going Together by the letter of its rules.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "fanout/robots.h"

namespace fanout::reference {

using Spot = std::pair<int, int>;
using Spots = std::set<Spot>;

inline Spots SpotsOf(const robots::Maze& maze, std::string_view signs) {
  Spots spots;
  for (size_t row = 0; row < maze.rows.size(); ++row) {
    for (size_t column = 0; column < maze.rows[row].size(); ++column) {
      if (signs.find(maze.rows[row][column]) != std::string_view::npos) spots.emplace(row, column);
    }
  }
  return spots;
}

inline bool IsOpen(const robots::Maze& maze, Spot spot) {
  const auto row = static_cast<size_t>(spot.first);
  const auto column = static_cast<size_t>(spot.second);
  return row < maze.rows.size() && column < maze.rows[row].size() && maze.rows[row][column] != '#';
}

inline Spots Obey(const robots::Maze& maze, const Spots& robots, char command) {
  const auto ahead = [&](Spot spot) {
    return Spot{spot.first + int{command == 'S'} - int{command == 'N'},
                spot.second + int{command == 'E'} - int{command == 'W'}};
  };
  Spots moved;
  for (const Spot& robot : robots) {
    Spot past_queue = robot;
    while (robots.contains(past_queue)) past_queue = ahead(past_queue);
    moved.insert(IsOpen(maze, past_queue) ? ahead(robot) : robot);
  }
  return moved;
}

inline bool SolvesMaze(const std::string& commands, const robots::Maze& maze) {
  Spots robots = SpotsOf(maze, "ABCDEFGH");
  for (const char command : commands) robots = Obey(maze, robots, command);
  return robots == SpotsOf(maze, "X");
}

inline std::optional<int> FewestCommands(const robots::Maze& maze) {
  const Spots exits = SpotsOf(maze, "X");
  std::vector<Spots> queue{SpotsOf(maze, "ABCDEFGH")};
  std::map<Spots, int> distances{{queue.front(), 0}};
  for (size_t head = 0; head < queue.size(); ++head) {
    const Spots robots = queue[head];
    if (robots == exits) return distances[robots];
    for (const char command : {'N', 'E', 'S', 'W'}) {
      const Spots moved = Obey(maze, robots, command);
      if (distances.emplace(moved, distances[robots] + 1).second) queue.push_back(moved);
    }
  }
  return std::nullopt;
}

inline robots::Maze RandomMaze(std::mt19937& random, size_t height, size_t width, size_t robots) {
  std::string cells = std::string("ABCDEFGH").substr(0, robots) + std::string(robots, 'X');
  const auto wall_percent = random() % 30;
  while (cells.size() < height * width) cells += random() % 100 < wall_percent ? '#' : '.';
  std::ranges::shuffle(cells, random);
  robots::Maze maze;
  for (size_t row = 0; row < height; ++row) maze.rows.push_back(cells.substr(row * width, width));
  return maze;
}

}  // namespace fanout::reference

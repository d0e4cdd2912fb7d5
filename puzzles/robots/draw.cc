#include "robots/draw.h"

#include <absl/strings/str_format.h>

#include "robots/grid.h"

namespace fanout::robots::drawing {
namespace {

using internal::Cell;
using internal::Cells;
using internal::Grid;
using internal::kCommands;

constexpr double kCellSize = 40;

std::string DrawPosition(const Maze& maze, const Grid& grid, const Cells& robots) {
  std::vector<std::string> rows = maze.rows;
  const auto sign = [&](Cell cell) -> char& {
    return rows[grid.PlaceOf(cell).row][grid.PlaceOf(cell).column];
  };
  for (size_t i = 0; i < grid.robots(); ++i) sign(grid.start()[i]) = '.';
  for (size_t i = 0; i < grid.robots(); ++i) {
    const char name = grid.names()[i];
    sign(robots[i]) = sign(robots[i]) == 'X' ? static_cast<char>(name - 'A' + 'a') : name;
  }
  std::string drawing;
  for (const std::string& row : rows) drawing += row + '\n';
  return drawing + '\n';
}

void DrawMaze(const Maze& maze, double width, double height, svg::Picture& picture) {
  picture.AddRectangle({}, {width, height}, "#fafafa", {{"stroke", "#444444"}});
  double y = 0;
  for (const std::string& row : maze.rows) {
    double x = 0;
    for (const char sign : row) {
      if (sign == '#' || sign == 'X') {
        picture.AddRectangle({x, y}, {kCellSize, kCellSize}, sign == '#' ? "#444444" : "#ffe9a8");
      }
      x += kCellSize;
    }
    y += kCellSize;
  }
}

}  // namespace

std::function<std::string()> DrawSteps(const Maze& maze, std::string_view commands) {
  const Grid grid(maze);
  return [&maze, commands, grid, robots = grid.start(), step = size_t{0}]() mutable {
    if (step++ == 0) return "Start\n" + DrawPosition(maze, grid, robots);
    const char command = commands[step - 2];
    robots = grid.Step(robots, kCommands.find(command));
    return absl::StrFormat("Command %d: %c\n%s", step - 1, command,
                           DrawPosition(maze, grid, robots));
  };
}

void DrawTrails(const Maze& maze, std::string_view commands, const std::string& caption,
                svg::Picture& picture) {
  const Grid grid(maze);
  const double width = kCellSize * static_cast<double>(grid.columns());
  const double height = kCellSize * static_cast<double>(grid.rows());
  picture.BeginPanel(caption, width, height);
  DrawMaze(maze, width, height, picture);

  std::vector<Cells> path{grid.start()};
  for (const char command : commands) {
    path.push_back(grid.Step(path.back(), kCommands.find(command)));
  }
  for (size_t robot = 0; robot < grid.robots(); ++robot) {
    // Each robot keeps its own lane through a cell, so that trails do not hide each other.
    const double lane =
        kCellSize *
        (0.25 + (0.5 * (static_cast<double>(robot) + 0.5) / static_cast<double>(grid.robots())));
    std::vector<svg::Point> trail;
    for (const Cells& cells : path) {
      const Grid::Place place = grid.PlaceOf(cells[robot]);
      trail.push_back({(kCellSize * place.column) + lane, (kCellSize * place.row) + lane});
    }
    const std::string_view colour = svg::Colour(robot);
    picture.AddPath(trail, colour, 3);
    picture.AddCircle(trail.back(), 5, "white", {{"stroke", colour}, {"stroke-width", 3}});
    picture.AddCircle(trail.front(), 10, colour);
    picture.AddText({trail.front().x, trail.front().y + 4}, grid.names().substr(robot, 1),
                    {{"text-anchor", "middle"}, {"fill", "white"}, {"font-weight", "bold"}});
  }
}

}  // namespace fanout::robots::drawing

#include "robots/solver.h"

#include <array>

namespace fanout::robots {
namespace internal {
namespace {

using Entry = encoding::Entry<Grid, Cells>;

constexpr std::array kEncodings{
#define FANOUT_ENCODING(name, make) Entry{name, make},
#include "robots/encodings/list.inc"
#undef FANOUT_ENCODING
};

std::string CommandsAlong(const Grid& grid, const std::vector<Cells>& path) {
  std::string commands;
  for (size_t step = 1; step < path.size(); ++step) {
    size_t command = 0;
    while (command < kCommands.size() &&
           grid.Sorted(grid.Step(path[step - 1], command)) != grid.Sorted(path[step])) {
      ++command;
    }
    commands += kCommands.at(command);
  }
  return commands;
}

}  // namespace

std::unique_ptr<Solver> SolverFor(const Grid& grid, std::string_view encoding) {
  return encoding::MakeNamed(std::span<const Entry>(kEncodings), encoding, grid);
}

}  // namespace internal

std::vector<std::string> Encodings() {
  return encoding::NamesOf(std::span<const internal::Entry>(internal::kEncodings));
}

Solution Solve(const Maze& maze, const SearchOptions& options, std::string_view encoding) {
  const internal::Grid grid(maze);
  const bool is_small = grid.rows() * grid.columns() <= internal::kBitboardCells;
  Solution solution;
  solution.encoding = encoding;
  if (encoding.empty()) solution.encoding = is_small ? "bitboard" : "sorted";
  const auto solver = internal::SolverFor(grid, solution.encoding);
  if (!grid.RoomsHaveEnoughExits()) return solution;

  // The bound is loose, and in a small maze its failed passes cost more than it saves.
  SearchOptions tuned = options;
  tuned.use_bound = options.use_bound && !is_small;
  const PathResult<internal::Cells> found = solver->ShortestPath(tuned);
  static_cast<PathSummary&>(solution) = found;
  solution.commands = internal::CommandsAlong(grid, found.path);
  return solution;
}

}  // namespace fanout::robots

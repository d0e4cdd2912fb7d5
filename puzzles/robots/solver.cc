// Solves Going Together in one of its encodings.
#include "robots/encodings/list.h"

namespace fanout::robots {
namespace internal {
namespace {

void RequireFit(const Grid& grid, std::string_view encoding) {
  EncodingList::With(encoding, grid, [](const auto&... /*unused*/) {});
}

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

PathResult<Cells> Search(const Grid& grid, const SearchOptions& options,
                         std::string_view encoding) {
  PathResult<Cells> found;
  const auto search = [&](auto code, const Cells& start, const std::vector<Cells>& goals) {
    found = encoding::Search(std::move(code), start, goals, options);
  };
  EncodingList::With(encoding, grid, search);
  return found;
}

}  // namespace internal

std::vector<std::string> Encodings() { return internal::EncodingList::Names(); }

void Check(const Maze& maze, std::string_view encoding) {
  const internal::Grid grid(maze);
  if (!encoding.empty()) internal::RequireFit(grid, encoding);
}

Solution Solve(const Maze& maze, const SearchOptions& options, std::string_view encoding) {
  const internal::Grid grid(maze);
  const bool is_small = grid.rows() * grid.columns() <= internal::kBitboardCells;
  Solution solution;
  solution.encoding = encoding;
  if (encoding.empty()) solution.encoding = is_small ? "bitboard" : "sorted";

  if (!grid.RoomsHaveEnoughExits()) {
    internal::RequireFit(grid, solution.encoding);
    return solution;
  }

  // The bound is loose, and in a small maze its failed passes cost more than it saves.
  SearchOptions tuned = options;
  tuned.use_bound = options.use_bound && !is_small;
  const PathResult<internal::Cells> found = internal::Search(grid, tuned, solution.encoding);
  static_cast<PathSummary&>(solution) = found;
  solution.commands = internal::CommandsAlong(grid, found.path);
  return solution;
}

}  // namespace fanout::robots

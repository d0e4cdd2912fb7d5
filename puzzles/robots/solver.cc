// Solves Going Together in one of its encodings.
#include <absl/strings/str_join.h>

#include "common/checkpoints.h"
#include "robots/encodings/list.h"

namespace fanout::robots {

Solution internal::Search(const Grid& grid, const SearchOptions& options, std::string_view encoding,
                          const SolutionVisitor<Solution>& visit) {
  const auto solution_of = [&](const auto& /*code*/, const auto& found) {
    return Solution{found, {found.labels.begin(), found.labels.end()}, std::string(encoding)};
  };
  return EncodingList::Search(encoding, grid, options, visit, solution_of);
}

std::vector<std::string> Encodings() { return internal::EncodingList::Names(); }

void Check(const Maze& maze, std::string_view encoding) {
  const internal::Grid grid(maze);
  if (!encoding.empty()) internal::EncodingList::RequireFit(encoding, grid);
}

Solution Solve(const Maze& maze, const SearchOptions& options, std::string_view encoding) {
  return ListSolutions(maze, {}, options, encoding);
}

Solution ListSolutions(const Maze& maze, const std::function<bool(const Solution&)>& visit,
                       const SearchOptions& options, std::string_view encoding) {
  const internal::Grid grid(maze);
  const bool is_small = grid.rows() * grid.columns() <= internal::kBitboardCells;
  Solution solution;
  solution.encoding = encoding;
  if (encoding.empty()) solution.encoding = is_small ? "bitboard" : "sorted";

  if (!grid.RoomsHaveEnoughExits()) {
    internal::EncodingList::RequireFit(solution.encoding, grid);
    return solution;
  }

  // The bound is loose, and in a small maze its failed passes cost more than it saves.
  SearchOptions tuned = WithCheckpointName(options, [&] {
    return "robots " + solution.encoding + ", " + absl::StrJoin(maze.rows, "/");
  });
  const bool needs_bound =
      options.algorithm == Algorithm::kAStar || options.algorithm == Algorithm::kIdaStar;
  tuned.use_bound = options.use_bound && (needs_bound || !is_small);
  return internal::Search(grid, tuned, solution.encoding, visit);
}

}  // namespace fanout::robots

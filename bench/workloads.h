// The jobs that several topics time. Each checks its answer, and returns its states or boards.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "fanout/queens.h"
#include "fanout/robots.h"
#include "fanout/rtg.h"

namespace fanout::bench {

struct RealLayout {
  const char* digits;
  int moves;
};

inline constexpr std::array<RealLayout, 4> kRealLayouts{
    {{"11123232323", 33}, {"11111222223", 37}, {"11111111212", 47}, {"11112123333", 31}}};

// The first real layout, with extra pairs up to this many. On these layouts, though not on all,
// each extra pair costs twelve moves.
rtg::Facility FacilityWith(int pairs);
inline int MovesWith(int pairs) { return kRealLayouts[0].moves + (12 * (pairs - 5)); }

// The same on every machine, with a fifth of the cells walls.
std::vector<robots::Maze> RandomMazes(int count, size_t side, size_t robots);

// The fewest commands for each maze, or -1, by the textbook search. Answers are remembered.
std::vector<int> TextbookAnswers(const std::vector<robots::Maze>& mazes);
std::string JudgeInput(const std::vector<robots::Maze>& mazes);

// The published table, down to `depth`.
std::vector<uint64_t> FifteenPuzzleLayers(int depth);

double ExploreFifteenPuzzle(int depth, Store store, int threads);
double ExplorePancakes(int count, Store store, int threads, int depth = kNoDepthLimit);
double SolveRtg(int pairs, const SearchOptions& options);
double CountSuperqueens(int size, const queens::Method& method, int threads);

}  // namespace fanout::bench

// The jobs that several topics time. Each checks its answer, and returns its states or boards.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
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

// The published answers.
std::vector<uint64_t> FifteenPuzzleLayers(int depth);
uint64_t SuperqueensBoards(int size);

// `moves` is the answer that it must have, or -1 for none.
double StatesOf(const PathSummary& found, int moves);

double ExplorePancakes(int count, Store store, int threads, int depth = kNoDepthLimit);
double SolveRtg(int pairs, const SearchOptions& options);
double CountSuperqueens(int size, const queens::Method& method, int threads);

// A question that can be put to the library or to the command.
struct Job {
  std::string name;
  std::string title;
  std::function<double(int threads)> run;
  std::string arguments{};
  std::string answer{};  // As --json prints it.
};

std::string LayersInJson(const std::vector<uint64_t>& layers);
Job FifteenPuzzleJob(int depth, const std::string& store);
Job PancakesJob(int count);
Job SuperqueensJob(int size);

}  // namespace fanout::bench

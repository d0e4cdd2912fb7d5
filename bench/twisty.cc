// versus/twisty/...: puzzles from a file, against the built-in pancakes and plainer methods.
#include <absl/strings/str_join.h>

#include "duel.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

Measure Twisty(const std::string& example, const Words& options, const std::string& answer) {
  Words more{FANOUT_PUZZLES "/twisty/examples/" + example};
  more.insert(more.end(), options.begin(), options.end());
  return Process(CommandLine("fanout", "twisty --json -t 2 --no-cache", more), answer);
}

}  // namespace

void RegisterTwisty() {
  const Job built_in = PancakesJob(11);
  Duel("twisty/pancakes", "11 pancakes from a file, against the built-in puzzle",
       OnThreads(2, built_in), Twisty("pancakes.tws", {}, built_in.answer), Pace::kNormal);

  const std::string cubes = LayersInJson(published::kPocketCubeThreeFaces);
  Duel("twisty/blocks",
       "The 2x2x2 cube turned by three faces, in the bits store, against the frontier store",
       Twisty("2x2x2.tws", {"--moves", "U,F,R", "--store", "frontier"}, cubes),
       Twisty("2x2x2.tws", {"--moves", "U,F,R"}, cubes), Pace::kNormal);

  Words moves{"R", "U2", "F'", "D", "B2", "L'", "U", "R2", "F", "D'", "L2", "B"};
  moves.resize(BySize<size_t>(6, 10, 12, 12));
  const std::string scramble = absl::StrJoin(moves, " ");
  const std::string answer = "\"moves\":" + std::to_string(moves.size()) + ',';
  Duel("twisty/tables",
       "A 3x3x3 scramble of " + std::to_string(moves.size()) +
           " moves, by distance tables, against a search from both ends",
       Twisty("3x3x3.tws", {"--solve", scramble, "--algorithm", "bidirectional"}, answer),
       Twisty("3x3x3.tws", {"--solve", scramble}, answer));
}

}  // namespace fanout::bench

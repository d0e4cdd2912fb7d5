// target/twisty/...: puzzles from a file, against the built-in pancakes and plainer methods.
#include <absl/strings/str_join.h>

#include "duel.h"
#include "process.h"
#include "reference/published.h"

namespace fanout::bench {
namespace {

Measure Twisty(const std::string& example, const Words& options, const std::string& answer) {
  Words words{Sibling("fanout"), "twisty", FANOUT_PUZZLES "/twisty/examples/" + example,
              "--json",          "-t",     "2"};
  words.insert(words.end(), options.begin(), options.end());
  return [=] { return TimeProcess(words, answer); };
}

}  // namespace

void RegisterTwisty() {
  const std::string stacks = LayersInJson(published::Pancakes(11));
  Duel("twisty/pancakes", "11 pancakes from a file, two threads, against the built-in puzzle", {},
       Fanout("pancake 11 -t 2", stacks), Twisty("pancakes.tws", {}, stacks), Pace::kNormal);

  const std::string cubes = LayersInJson(published::kPocketCubeThreeFaces);
  Duel("twisty/blocks",
       "The 2x2x2 cube by three faces, two threads, in blocks against the frontier store", {},
       Twisty("2x2x2.tws", {"--moves", "U,F,R", "--store", "frontier"}, cubes),
       Twisty("2x2x2.tws", {"--moves", "U,F,R"}, cubes), Pace::kNormal);

  Words moves = WordsOf({}, "R U2 F' D B2 L' U R2 F D' L2 B");
  moves.resize(BySize<size_t>(6, 10, 12, 12));
  const std::string scramble = absl::StrJoin(moves, " ");
  const std::string answer = "\"moves\":" + std::to_string(moves.size()) + ',';
  Duel("twisty/tables",
       "A 3x3x3 scramble of " + std::to_string(moves.size()) +
           " moves, two threads, by distance tables against bidirectional search",
       {}, Twisty("3x3x3.tws", {"--solve", scramble, "--algorithm", "bidirectional"}, answer),
       Twisty("3x3x3.tws", {"--solve", scramble}, answer));
}

}  // namespace fanout::bench

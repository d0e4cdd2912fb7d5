// Reading .tws and scramble files, as programs write them and as people type them.
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <gtest/gtest.h>

#include "fanout/twisty.h"
#include "support/helpers.h"

namespace fanout::twisty {
namespace {

const std::string kTiles =
    "Name tiles\nSet TILE 3 3\nSolved\nTILE\n1 2 3\n0 0 0\nEnd\n"  // Lines 1 to 7.
    "Move S\nTILE\n2 1 3\n1 2 0\nEnd\n"                            // 8 to 12.
    "Move T\nTILE\n2 3 1\nEnd\n";                                  // 13 to 16.

std::string TilesWith(const std::string& from, const std::string& to) {
  std::string text = kTiles;
  return text.replace(text.find(from), from.size(), to);
}

TEST(TwistyParse, AMoveTwistsByWhereAPieceComesFromAndATransformationByWhereItGoes) {
  const Position expected{{2, 2}, {1, 1}, {3, 0}};
  EXPECT_EQ(Puzzle(kTiles).After("S"), expected);
  const Puzzle from_zero(
      "Set TILE 3 3\nStartState\nTILE\n0 1 2\nEnd\nMoveTransformation S\nTILE\n1 0 2\n2 1 0\nEnd");
  EXPECT_EQ(from_zero.After("S"), expected);
}

TEST(TwistyParse, ReadsFilesAsTheyAreSaved) {
  const Position expected = Puzzle(kTiles).After("S T'");
  for (const std::string& text :
       {"\uFEFF" + absl::StrReplaceAll(kTiles, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(kTiles, {{"\n", "  # a remark\n\n\t"}, {" ", "\u00A0 "}}),
        TilesWith("Name tiles", "Name two words"), TilesWith("TILE\n1 2 3\n0 0 0\n", "")}) {
    EXPECT_EQ(Puzzle(text).After("S,T\u2019"), expected) << text;
  }
}

TEST(TwistyParse, NamesTheLineAndTheLikelyFix) {
  struct Fault {
    std::string from, to, line, fix;
  };
  for (const auto& [from, to, line, fix] : std::vector<Fault>{
           {"2 3 1", "2 3 3", "15", "should a 3 be a 1?"},
           {"2 3 1", "2 3 4", "15", "should a 4 be a 1?"},
           {"2 3 1", "2 3", "15", "add 1 on this line"},
           {"2 3 1", "2 3 1 4", "15", "remove 1"},
           {"2 3 1", "2,3,1", "15", "not commas"},
           {"2 3 1", "1 2 0", "15", "counts from 1"},
           {"2 3 1", "2 3 l", "15", "not \"l\""},
           {"2 3 1\n", "", "14", "numbers must follow"},
           {"TILE\n2 3 1", "TILES\n2 3 1", "14", "did you mean \"TILE\"?"},
           {"TILE\n2 3 1", "CORNER\n2 3 1", "14", "a Set line must name it"},
           {"TILE\n2 3 1", "TILE 2 3 1", "14", "on the line after"},
           {"TILE\n2 3 1", "2 3 1", "14", "name of a set must come before"},
           {"2 3 1\n", "2 3 1\nTILE\n2 3 1\n", "16", "has set TILE already"},
           {"1 2 0\nEnd\n", "1 2 0\n", "12", "begins on line 8 has no End"},
           {"1 2 0\nEnd\n", "1 2 0\nend\n", "12", "did you mean \"End\"?"},
           {"1 2 0\n", "1 2 0\n0 0 0\n", "12", "next set's name missing?"},
           {"2 3 1\nEnd\n", "2 3 1\n", "13", "has no End"},
           {"2 3 1\nEnd\n", "2 3 1\nEnd\nEnd\n", "17", "closes no block"},
           {"1 2 0", "1 3 0", "11", "from 0 to 2, not \"3\""},
           {"1 2 0", "1 ? 0", "11", "? belongs in Solved"},
           {"1 2 3\n0 0 0", "1 1 3\n0 ? 0", "6", "to all of them or to none"},
           {"Move T", "Mvoe T", "13", "did you mean \"Move\"?"},
           {"Move T", "Move S", "13", "line 8 has a move S already"},
           {"Move T", "Move", "13", "\"Move NAME\""},
           {"Move T", "Move T,U", "13", "could not name"},
           {"Move T", "Set U 1 1\nMove T", "13", "before the Solved block"},
           {"TILE 3 3", "TILE 3", "2", "Set NAME PIECES ORIENTATIONS"},
           {"TILE 3 3", "TILE 256 3", "2", "from 1 to 255"},
           {"TILE 3 3", "TILE 3 0", "2", "from 1 to 127"},
           {"Solved", "Move R", "3", "Solved block must come before"},
           {"Move T", "Illegal TILE 1 1\nMove T", "13", "forbids the solved position"},
           {"Move T", "Illegal TILE 4 1\nMove T", "13", "from 1 to 3"},
           {"Move T", "MoveSequence A S B\nMoveAlias B A\nMove T", "13", "\"B\" is not a move"},
           {kTiles, "# nothing\n", "1", "no Set line"}}) {
    EXPECT_TRUE(test::Throws<InputError>([text = TilesWith(from, to)] { Puzzle{text}; },
                                         {"line " + line + ':', fix}))
        << to;
  }
}

TEST(TwistyParse, SequencesAreMovesButAliasesAndRotationsAreOnlyNames) {
  const auto first_layer = [](const std::string& text, const MoveChoice& moves = {}) {
    return CountLayers(Puzzle(text), moves, {.max_depth = 1}).layers.at(1);
  };
  EXPECT_EQ(first_layer(kTiles), 3);
  EXPECT_EQ(first_layer(kTiles + "MoveAlias Q T"), 3);
  EXPECT_EQ(first_layer(kTiles + "MoveSequence V Q S Q'\nMoveAlias Q T"), 4);
  for (const std::string name : {"x", "A_Bv"}) {
    EXPECT_EQ(first_layer(TilesWith("Move T", "Move " + name)), 1);
    EXPECT_EQ(first_layer(TilesWith("Move T", "Move " + name), {{name}}), 2);
  }
  const Puzzle named(kTiles + "MoveSequence V Q S\nMoveAlias Q T'");
  EXPECT_EQ(named.After("V Q'"), named.After("T' S T"));
}

TEST(TwistyParse, NoNameIsReadAsAPowerThatItMayNotMean) {
  const Puzzle flips(absl::StrReplaceAll(kTiles, {{"Move S", "Move F1"}, {"Move T", "Move G"}}));
  EXPECT_EQ(flips.After("G2 F1' G1"), flips.After("G' F1 G"));
  for (const std::string name : {"F11", "F12", "G3", "G0", "G02", "g", "G''", "GG"})
    EXPECT_TRUE(
        test::Throws<std::invalid_argument>([&] { flips.After(name); }, {"no move", "F1 G"}));
  const Puzzle clash(TilesWith("Move S", "Move T'"));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([&] { Solver{clash}; }, {"rename"}));
}

TEST(TwistyParse, ReadsEachFormOfScramble) {
  const Puzzle tiles(kTiles);
  const std::vector<Scramble> scrambles = tiles.ParseScrambles(
      "Scramble one\nTILE\n2 1 3\n2 1 0\nEnd\nScrambleState two\nTILE\n1 0 2\n2 1 0\nEnd\n"
      "ScrambleAlg three\nT\nT' S\nEnd\n# and a bare line\nS\nScramble\n" +
      tiles.Write(tiles.After("S")) + "End");
  std::string names;
  for (const auto& [name, position] : scrambles) {
    names += name + ',';
    EXPECT_EQ(position, tiles.After("S"));
  }
  EXPECT_EQ(names, "one,two,three,,,");
  EXPECT_EQ(tiles.ParseScrambles("Scramble s\nEnd").front().position, tiles.Solved());
}

TEST(TwistyParse, NamesTheFaultInAScramble) {
  const Puzzle tiles(kTiles + "Illegal TILE 3 2");
  for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
           {"S\nS X", "line 2: there is no move \"X\"; the moves are S T"},
           {"Scrambel s", "did you mean \"Scramble\"?"},
           {"Scramble s\nTILE\n1 1 3\nEnd", "line 3: set TILE has piece 1 more often"},
           {"ScrambleState s\nTILE\n1 2 3\nEnd", "should a 3 be a 0?"},
           {"Scramble s\nTILE\n1 2 3\n0 ? 0\nEnd", "line 4: the orientation of piece 2 matters"},
           {"ScrambleAlg s\nS\nScrambleAlg t\nT\nEnd", "line 3: the block that begins on line 1"},
           {"ScrambleAlg s S T\nEnd", "line 1: expected \"ScrambleAlg NAME\""},
           {"ScrambleAlg S\nEnd", "line 1: this block is empty"},
           {"S\nT'", "line 2: the position has piece 2 in place 3 of set TILE, which is Illegal"},
           {"\n", "no scramble"}}) {
    EXPECT_TRUE(test::Throws<InputError>([&, &own = text] { tiles.ParseScrambles(own); }, {fault}));
  }
}

TEST(TwistyParse, StatesItsLimits) {
  std::string sets;
  std::string twists;
  for (const int prime : {2, 3, 5, 7, 11, 13, 17, 19}) {
    sets += absl::StrCat("Set S", prime, " 1 ", prime, "\n");
    twists += absl::StrCat("S", prime, "\n1\n1\n");
    const std::string text = sets + "Solved\nEnd\nMove M\n" + twists + "End\n";
    if (prime == 19) {
      EXPECT_TRUE(test::Throws<InputError>([&] { Puzzle{text}; }, {"over 1000000 turns"}));
    } else if (prime == 11) {
      EXPECT_TRUE(test::Throws<std::invalid_argument>([&] { CountLayers(Puzzle(text)); },
                                                      {"over 1024 moves"}));
      EXPECT_EQ(CountLayers(Puzzle(text), {.quarter_turns = true}).states, 2310);
    }
  }
  for (int set = 0; set < 17; ++set) sets += absl::StrCat("Set L", set, " 255 1\n");
  EXPECT_TRUE(test::Throws<InputError>([&] { Puzzle{sets}; }, {"line 25", "over 4096 pieces"}));
}

}  // namespace
}  // namespace fanout::twisty

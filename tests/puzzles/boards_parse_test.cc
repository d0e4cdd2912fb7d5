// Tile boards and pancake stacks as people write them.
#include <gtest/gtest.h>

#include "fanout/pancake.h"
#include "fanout/tiles.h"
#include "support/disguises.h"
#include "support/helpers.h"

namespace fanout {
namespace {

using Lists = std::vector<std::vector<int>>;

TEST(Boards, AreReadInEveryForm) {
  const tiles::Board board{1, 2, 3, 0, 5, 6, 4, 7, 8};
  for (const std::string text :
       {"1 2 3 0 5 6 4 7 8\n", "# made by hand\n3\n1 2 3\n0 5 6 # the gap\n4 7 8\n",
        "3 3\n1 2 3\n_ 5 6\n4 7 8\n", "3x3\n123\nb56\n478\n", "1 2 3 x 5 6 4 7 8\n", "123056478\n",
        "123x56478\n", "123/056/478\n", "7 123056478\n", "12: 1 2 3 0 5 6 4 7 8\n",
        "8. 1 2 3 0 5 6 4 7 8\n", "3) 1 2 3\n0 5 6\n4 7 8\n", "12 1 2 3 0 5 6 4 7 8\n",
        "[[1, 2, 3], [0, 5, 6], [4, 7, 8]]\n", " 1  2  3\n .  5  6\n 4  7  8\n",
        "1\n2\n3\n0\n5\n6\n4\n7\n8\n", "01 02 03 00 05 06 04 07 08\n", "1\n1 2 3\n0 5 6\n4 7 8\n",
        "id,board,moves\n5,\"1 2 3 0 5 6 4 7 8\",3\n"}) {
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_EQ(tiles::Parse(disguised, {3, 3}), board) << text;
    }
  }
  EXPECT_EQ(tiles::Parse("123456789ABCDEF0", {4, 4}), tiles::Solved({4, 4}));
}

TEST(Boards, ComeManyToAFile) {
  for (const std::string text :
       {"1 2 3 0\n3 1 0 2\n", "1 2\n3 0\n\n3 1\n0 2\n", "2\n1 2\n3 0\n2\n3 1\n0 2\n",
        "1230\n3102\n", "1 1 2 3 0\n2 3 1 0 2\n",
        "id\ttiles\tmoves\n1\t1 2 3 0\t0\n2\t3 1 0 2\t9\n"}) {
    EXPECT_EQ(tiles::ParseMany(text, {2, 2}), (Lists{{1, 2, 3, 0}, {3, 1, 0, 2}})) << text;
  }
}

TEST(Boards, ThatAreWrongOrAmbiguousAreRefusedWithThePlaceAndTheCause) {
  for (const auto& [text, parts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"# nothing\n", {"no board"}},
           {"123456780\n1 2 3 4 5 6 7 7 0\n", {"line 2", "7 is repeated", "8 is missing"}},
           {"1 2 3 4 5 6 7 0\n1 2 3 4 5 6 7 8 0\n", {"line 1", "8 numbers", "8 is missing"}},
           {"1 2 3\n4 five 6\n7 8 0\n", {"line 2", "\"five\" is not a number"}},
           {"123456770", {"7 is repeated"}},
           {"1 2 3 4 5 6 7 8 0 1", {"the first 1 or the last"}},
           {"1 2 3 4 5 6 7 8 0 22", {"10 numbers", "22 is out of range"}},
           {"4\n1 2 3\n4 5 6\n7 8 0\n", {"line 1", "neither the size"}},
           {"1 2 3\n4 5 6\n7 8 0\n3\n", {"line 4"}},
           {"id tiles moves\n1 2\n", {"line 2", "fewer columns"}}}) {
    EXPECT_TRUE(test::Throws<std::invalid_argument>(
        [&text = text] { tiles::ParseMany(text, {3, 3}); }, parts))
        << text;
  }
  EXPECT_TRUE(test::Throws<std::invalid_argument>(
      [] { tiles::Parse("1234567891011121314150", {4, 4}); }, {"run together"}));
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { tiles::Parse("1230\n1230", {2, 2}); },
                                                  {"2 boards"}));
}

TEST(Stacks, AreReadInEveryForm) {
  const Lists stacks{{2, 4, 1, 3}, {3, 4, 2, 1}};
  for (const std::string text :
       {"2 4 1 3\n3 4 2 1\n", "1 3 0 2 # from zero\n2 3 1 0\n", "20 70 5 41\n7, 9, 5, 3\n",
        "2413\n2310\n", "4\n2 4 1 3\n3 4 2 1\n", "4\n2 4 1 3\n4\n3 4 2 1\n",
        "2\n2 4 1 3\n3 4 2 1\n", "1: 2 4 1 3\n2. 3 4 2 1\n", "[2, 4, 1, 3]\n(3 4 2 1)\n",
        "Stack\n2 4 1 3\n3 4 2 1\n"}) {
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_EQ(pancake::ParseMany(disguised), stacks) << text;
      EXPECT_EQ(pancake::ParseMany(disguised, 4), stacks) << text;
    }
  }
  for (const char* text : {"1 20 70 5 41\n2 3 4 2 1\n", "2 4\n1 3\n3 4 / 2 1\n",
                           "4\n2 4\n1 3\n3 4\n2 1\n", "4 20 70 5 41\n4 3 4 2 1\n",
                           "stack flips\n2 4 1 3 4\n3 4 2 1 2\n", "(2 4\n1) (3)\n3 4 2 1"}) {
    EXPECT_EQ(pancake::ParseMany(text, 4), stacks) << text;
  }
  EXPECT_EQ(pancake::ParseMany("1. 2 1"), (Lists{{2, 1}}));
  EXPECT_EQ(pancake::ParseMany("1\n2 1\n3 1 2\n"), (Lists{{1}, {2, 1}, {3, 1, 2}}));
}

TEST(Stacks, ThatAreWrongOrAmbiguousAreRefusedWithThePlaceAndTheCause) {
  for (const auto& [text, parts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"", {"no stack"}},
           {"Pancake sizes\n5 3 1 2 4\n", {"line 1", "start a title with #"}},
           {"id,stack,moves\n2,\"2 1 4 3\",\n", {"line 2", "if a column were empty"}},
           {"2 3\n3 1 2\n2 1 3\n", {"line 1", "how many there are"}},
           {"3 1 2\n0\n", {"line 2", "\"0\" alone"}},
           {"4 10 30 20 50\n3 20 10 30\n", {"line 1", "how many follow"}},
           {"1,000 2,500 300", {"thousands"}},
           {"3 1 2\n5 7 5\n", {"line 2", "5 is repeated"}},
           {"1 20 70 5\n2 41 7 9\n", {"line 1", "count the lines or be a size"}},
           {"3 1 2; 5 4", {"one stack or several"}},
           {"5314", {"\"5314\" alone"}},
           {"5\n3 1 2\n", {"line 1", "\"5\" alone"}},
           {"1.5 2 3", {"\"1.5\" is not a number"}},
           {"2 -1 3", {"\"-1\" is not a number"}},
           {"3 20000000000 10000000000", {"too large"}}}) {
    EXPECT_TRUE(
        test::Throws<std::invalid_argument>([&text = text] { pancake::ParseMany(text); }, parts))
        << text;
  }
  EXPECT_TRUE(test::Throws<std::invalid_argument>([] { pancake::Parse("4 3 1 2", 3); },
                                                  {"4 sizes", "must be 3"}));
}

}  // namespace
}  // namespace fanout

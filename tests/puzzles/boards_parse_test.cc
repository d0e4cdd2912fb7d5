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
  for (const std::string text : {"1 2 3 0 5 6 4 7 8\n",
                                 "# made by hand\n3\n1 2 3\n0 5 6 # the gap\n4 7 8\n",
                                 "3 3\n1 2 3\n_ 5 6\n4 7 8\n",
                                 "3x3\n123\nb56\n478\n",
                                 "1 2 3 x 5 6 4 7 8\n",
                                 "123056478\n",
                                 "123x56478\n",
                                 "123/056/478\n",
                                 "7 123056478\n",
                                 "12: 1 2 3 0 5 6 4 7 8\n",
                                 "8. 1 2 3 0 5 6 4 7 8\n",
                                 "3) 1 2 3\n0 5 6\n4 7 8\n",
                                 "12 1 2 3 0 5 6 4 7 8\n",
                                 "[[1, 2, 3], [0, 5, 6], [4, 7, 8]]\n",
                                 " 1  2  3\n .  5  6\n 4  7  8\n",
                                 "1\n2\n3\n0\n5\n6\n4\n7\n8\n",
                                 "01 02 03 00 05 06 04 07 08\n",
                                 "1\n1 2 3\n0 5 6\n4 7 8\n",
                                 "id,board,moves\n5,\"1 2 3 0 5 6 4 7 8\",3\n",
                                 "1 2 3 / -1 5 6 / 4 7 8\n",
                                 "[[1, 2, 3],\n [-1, 5, 6],\n [4, 7, 8]]\n",
                                 "ABC_EFDGH\n",
                                 "A B C\n-1 E F\nD G H\n",
                                 "3 x 3\n1\n2\n3\n0\n5\n6\n4\n7\n8\n",
                                 "9 1 2 3 0 5 6 4 7 8\n",
                                 "4:\n1 2 3\n0 5 6\n4 7 8\n"}) {
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_EQ(tiles::Parse(disguised, {3, 3}), board) << text;
    }
  }
  EXPECT_EQ(tiles::Parse("123456789ABCDEF0", {4, 4}), tiles::Solved({4, 4}));
  EXPECT_EQ(tiles::Parse("1234\n5678\n9ABC\nDEF0", {4, 4}), tiles::Solved({4, 4}));
  EXPECT_EQ(tiles::Parse("ABCDEFGHIJKLMNOPQRSTUVWX0", {5, 5}), tiles::Solved({5, 5}));
  EXPECT_EQ(tiles::Parse("3\n1\n2\n0\n4\n5\n6\n7\n8\n3\n", {3, 3}).back(), 3);
  for (const char* text : {"01/23", "00 01\n02 03"})
    EXPECT_EQ(tiles::Parse(text, {2, 2}), tiles::GapFirst({2, 2})) << text;
}

TEST(Boards, MayHaveMinusOneForTheGap) {
  const tiles::Board board = tiles::Parse("1 5 2 / 7 4 3 / 8 -1 6", {3, 3});
  EXPECT_EQ(board, (tiles::Board{1, 5, 2, 7, 4, 3, 8, 0, 6}));
  EXPECT_EQ(tiles::Solver({3, 3}, tiles::Solved({3, 3})).Solve(board).moves, 7);
}

TEST(Boards, ComeManyToAFile) {
  for (const std::string text :
       {"1 2 3 0\n3 1 0 2\n", "1 2\n3 0\n\n3 1\n0 2\n", "2\n1 2\n3 0\n2\n3 1\n0 2\n",
        "1230\n3102\n", "[1 2 3 0\n 3 1 0 2]\n", "1 1 2 3 0\n2 3 1 0 2\n",
        "2 1 2 3 0\n79 3 1 0 2\n", "2\n2x2\n1 1230\n2 3102\n",
        "[\n [[1, 2],\n  [3, 0]],\n [[3, 1],\n  [0, 2]]\n]\n",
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
           {"1\n1 2 3\n4 5 6\n7 7 0\n", {"line 2", "7 is repeated"}},
           {"123456770", {"7 is repeated"}},
           {"1 2 3 4 5 6 7 8 0 1", {"10 numbers", "put a colon"}},
           {"5 1 2 3 4 5 6 7 8 0", {"5 is repeated", "put a colon"}},
           {"1 5 2\n7 4 3\n8 0 1 6\n", {"line 1", "10 numbers"}},
           {"5 2 7 4 3 8 -1 6", {"8 numbers", "1 is missing"}},
           {"1 2 3 4 5 6 7 80", {"80 is out of range"}},
           {"123/45/6780", {"\"45\" is not as long"}},
           {"1 2 3 4 -1 5 6 7 0", {"0 is repeated"}},
           {"1 2 3\n4   6\n7 5 8\n1 2 3\n4 5 6\n7 8 0\n", {"line 1", "the gap must be written"}},
           {"1 123456780\n2 12345678\n3 123456708\n", {"line 2", "8 numbers"}},
           {"3 3\nwhere each tile is:\n1\n0\n", {"line 2", "\"where\" is not a number"}},
           {"[[1, 2, 3],\n [4, 5, 6],\n [7, 8, 0\n", {"line 3", "never closed"}},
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
        "Stack\n2 4 1 3\n3 4 2 1\n", "[2 4\n 1 3]\n[3, 4, # top\n 2, 1]\n",
        "[\n [\n  2,\n  4,\n  1,\n  3\n ],\n [3, 4,\n  2, 1]\n]\n",
        "[\"2 4 1 3\",\n \"3 4 2 1\"]\n", "[2 4 1 3;\n 3 4 2 1]\n", "2;4;1;3\n3;4;2;1\n",
        "2,4,1,3,\n3,4,2,1,\n", "1 2 4 1 3\n2 3 4 2 1\n", "4 2 4 1 3\n4 3 4 2 1\n"}) {
    for (const std::string& disguised : test::Disguises(text)) {
      EXPECT_EQ(pancake::ParseMany(disguised), stacks) << text;
      EXPECT_EQ(pancake::ParseMany(disguised, 4), stacks) << text;
    }
  }
  for (const char* text :
       {"1 20 70 5 41\n2 3 4 2 1\n", "2 4\n1 3\n3 4 / 2 1\n", "4\n2 4\n1 3\n3 4\n2 1\n",
        "4 20 70 5 41\n4 3 4 2 1\n", "stack flips\n2 4 1 3 4\n3 4 2 1 2\n", "(2 4\n1) (3)\n3 4 2 1",
        "4 1 3 0 2\n4 2 3 1 0\n", "7 2413\n8 3421\n", "4\n20\n70\n5\n41\n3 4 2 1\n",
        "id,n,permutation\n0,4,\"1,3,0,2\"\n1,4,\"2,3,1,0\"\n"}) {
    EXPECT_EQ(pancake::ParseMany(text, 4), stacks) << text;
  }
  EXPECT_EQ(pancake::ParseMany("1. 2 1"), (Lists{{2, 1}}));
  EXPECT_EQ(pancake::ParseMany("1\n2 1\n3 1 2\n"), (Lists{{1}, {2, 1}, {3, 1, 2}}));
  EXPECT_EQ(pancake::ParseMany("1\n3 1 2\n"), (Lists{{3, 1, 2}}));
  EXPECT_EQ(pancake::ParseMany("1\n2\n2 1\n", 2), (Lists{{2, 1}}));
  EXPECT_EQ(pancake::ParseMany("5"), (Lists{{1}}));
}

TEST(Stacks, KeepAFirstNumberThatOnlyHappensToCount) {
  EXPECT_EQ(pancake::ParseMany("3 2 1 0"), (Lists{{4, 3, 2, 1}}));
  EXPECT_EQ(pancake::ParseMany("1 3 2\n2 1 3\n3 2 1\n"), (Lists{{1, 3, 2}, {2, 1, 3}, {3, 2, 1}}));
  EXPECT_EQ(pancake::ParseMany("2 3 1\n2 1 3\n"), (Lists{{2, 3, 1}, {2, 1, 3}}));
  EXPECT_EQ(pancake::ParseMany("5 20 7\n6 1 30\n"), (Lists{{1, 3, 2}, {2, 1, 3}}));
}

TEST(Stacks, OfTheWrongHeightLoseNoNumber) {
  for (const char* text :
       {"7 3 1 2 4", "1 3 5 2 4", "4 3 1 2 5", "4 3 1 2 0", "7 3 1 2 4\n9 1 2 3 4\n",
        "1 2 3 4 5\n2 1 3 4 5\n", "1 9 2 3 4\n2 9 1 3 4\n7 9 1 3 4\n", "1\n3\n2\n5\n4\n",
        "3 1 2\n2413\n", "[8 1 2 3\n 4 5 6 7]\n"}) {
    EXPECT_TRUE(test::Throws<std::invalid_argument>([&] { pancake::ParseMany(text, 4); },
                                                    {"there must be 4"}))
        << text;
  }
}

TEST(Stacks, ComeByTheThousand) {
  std::string text = "20000\n";
  for (int line = 1; line <= 20'000; ++line) text += std::to_string(line) + " 3 1 2\n";
  EXPECT_EQ(pancake::ParseMany(text, 3), Lists(20'000, {3, 1, 2}));
}

TEST(Stacks, ThatAreWrongOrAmbiguousAreRefusedWithThePlaceAndTheCause) {
  for (const auto& [text, parts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"", {"no stack"}},
           {"Pancake sizes\n5 3 1 2 4\n", {"line 1", "start a title with #"}},
           {"id,stack,moves\n2,\"2 1 4 3\",\n", {"line 2", "if a column were empty"}},
           {"2 3\n3 1 2\n2 1 3\n", {"line 1", "how many there are"}},
           {"3 1 2\n0\n", {"line 2", "\"0\" alone"}},
           {"4 10 30 20 50\n3 20 10 30\n", {"line 1", "a label or a count"}},
           {"3 2 0 1\n3 0 1 2\n", {"line 1", "a label or a count"}},
           {"6, 11, 2,\n9, 4\n", {"line 1", "could go on"}},
           {"['6', '11',\n '9', '4']\n", {"line 1", "could go on"}},
           {"[3 1 2\n 5 3]\n", {"line 1", "3 is repeated"}},
           {"2 1\n[3 1 2\n", {"line 2", "never closed"}},
           {"2413/3421", {"one stack or several"}},
           {"1,000, 2,500", {"thousands"}},
           {"1,000 2,500 300", {"thousands"}},
           {"3 1 2\n5 7 5\n", {"line 2", "5 is repeated"}},
           {"1 20 70 5\n2 41 7 9\n", {"line 1", "a label or a count"}},
           {"3 1 2; 5 4", {"one stack or several"}},
           {"5314", {"\"5314\" alone"}},
           {"5\n3 1 2\n", {"line 1", "5 is neither the size"}},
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

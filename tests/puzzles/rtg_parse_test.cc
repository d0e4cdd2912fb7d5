// RTG's input, as people really have it.
#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "rtg/rules.h"
#include "support/disguises.h"
#include "support/helpers.h"
#include "support/rtg_input.h"

namespace fanout::rtg {
namespace {

using test::Digits;
using test::ExpectSameAsClean;
using test::kClean;
using test::Replaced;

TEST(RtgInput, ReadsSentencesHoweverTheyAreWritten) {
  const std::string no_stops = Replaced(kClean, ".", "");
  ExpectSameAsClean(
      {kClean,
       no_stops,
       Replaced(kClean, "\n", " "),
       Replaced(no_stops, "\n", " "),
       Replaced(kClean, " ", "\n"),
       Replaced(no_stops, ", ", "\n"),
       Replaced(kClean, "-", "-\n"),
       Replaced(kClean, ",", ""),
       Replaced(kClean, " a ", " "),
       Replaced(kClean, " and ", " & "),
       Replaced(kClean, "-", "\u2011"),
       Replaced(kClean, "-", " "),
       Replaced(kClean, "-", "\u00AD"),
       Replaced(kClean, "-compatible micro", " "),
       Replaced(kClean, "The", "\u2022 The"),
       Replaced(kClean, "The", "- The"),
       Replaced(kClean, "The", "1. The"),
       Replaced(no_stops, "The", "2) The"),
       Replaced(kClean, "tin", "**tin**"),
       Replaced(kClean, "tin", "uranium-235"),
       Replaced(kClean, "tin", "олово"),
       Replaced(kClean, "tin", "锡"),
       Replaced(Replaced(kClean, "tin g", "ΧΡΥΣΌΣ g"), "tin-", "χρυσός-"),
       ("The 2nd floor has an iron chip\n"
        "On the first floor: tin generator; iron generator; tin chip\n"),
       ("Floor 1:\n  - a tin generator\n  - a tin microchip\n  - an iron generator\n"
        "Floor two:\n  - an iron microchip\nFloor 3: empty\n"),
       "The first floor contains a TG, a TM, and an FeG.\nThe second floor contains an FeM.\n"},
      0);
}

TEST(RtgInput, ReadsDiagramsBareListsAndDigits) {
  ExpectSameAsClean({"F4 .  .  .  .  .\nF3 .  .  .  .  .\nF2 .  .  .  .  IM\nF1 E  TG TM IG .\n",
                     "TG TM IG\nIM\n", "TG,TM,IG\nIM\n-\nnothing\n", "2: IM\n1: TG, TM, IG\n",
                     "tin generator, tin microchip, iron generator\nan iron microchip\n", "11,12\n",
                     "1 11 12\n", "11112\n", "11,\n12\n", "11\n12\n"},
                    0);
  EXPECT_EQ(Digits("F3 E TG\nF1 . TM\n"), "331");
  EXPECT_EQ(Digits("TG\n-\nTM\n"), "113");
  EXPECT_EQ(Digits("TG TM\nZincG ZincM\n"), "11122");
  EXPECT_EQ(Parse("TG\n\nTM\n").notes.size(), 1) << "a blank line might have been meant as a floor";
}

TEST(RtgInput, SkipsProseWithANote) {
  const std::string clean = kClean;
  ExpectSameAsClean(
      {"--- Day 11: Radioisotope Thermoelectric Generators ---\n" + clean,
       "RTG input\nTG TM IG\nIM\n", "Day 11\n11,12\n", "# 11\n11,12\n", "11,12 # 13\n",
       "r#\"" + clean + "\"", clean + "See solutions/*.txt\n",
       clean + "\nMy sketch:\n\nF2 . . . IM\nF1 E TG TM IG .\n",
       Replaced(clean, ".", "") +
           "Remember: a chip fries beside another generator on the first floor\n",
       clean + "Part 2 adds an elerium generator and an elerium-compatible microchip.\n"},
      1);
  EXPECT_EQ(Parse("My puzzle\n" + clean).notes.front(), "line 1: skipped \"My puzzle\"");
}

TEST(RtgInput, ReadsAFloorFromEachPairOfBrackets) {
  ExpectSameAsClean(
      {R"([["TG","TM","IG"],["IM"],[],[]])", "((TG, TM, IG), (IM,), (), ())", "{TG TM IG} {IM}",
       "[\n [\n  \"TG\",\n  \"TM\",\n  \"IG\"\n ],\n [\n  \"IM\"\n ]\n]\n",
       "[tin generator, tin chip, iron generator], [iron chip];", "F2 [IM]\nF1 [TG, TM, IG]\n",
       "(E) TG TM IG\nIM\n", "[(1, 1), (1, 2)]"},
      0);
  ExpectSameAsClean({"floors = [\n  {'TG', 'TM', 'IG'},\n  {'IM'},\n]\n"}, 1);
  EXPECT_EQ(Digits("[\"AG\", \"AM\", \"BG\"],\n[],\n[\"BM\"],\n[]\n"), "11113");
  EXPECT_EQ(Digits("[[], [E, AG], [], [], [AM]]"), "225");
  for (const std::string empty : {"- -", "_", ",,", "|  |", R"([""])"}) {
    EXPECT_EQ(Digits(empty + "\nAG AM\n"), "122") << empty;
  }
  EXPECT_EQ(Digits("[]\nAG\n\"\"\nAM\n"), "124");
}

TEST(RtgInput, SkipsCommentsWithANote) {
  const std::string clean = kClean;
  ExpectSameAsClean(
      {"TG TM IG\n# CG CM\nIM\n", "TG TM IG // CG CM\nIM\n",
       "[\"TG\", \"TM\", \"IG\"],  # floor 1\n[\"IM\"],  # floor 2\n[],  # floor 3\n",
       "# Floor 1\nTG TM IG\n# Floor 2\nIM\n", "TG TM IG # F1\nIM // 2nd\n",
       "Floor #1: TG TM IG // CG CM\nFloor #2: IM\n", "F1 TG TM IG\nF2 IM\n#F3 CG CM\n",
       "# The first floor contains a zinc generator and a zinc chip.\n" + clean,
       Replaced(clean, "iron generator.", "iron generator # a zinc generator, a zinc chip"),
       "// 23\n11,12\n"},
      1);
}

TEST(RtgInput, ReadsMarksThatCannotPartFloors) {
  ExpectSameAsClean(
      {"TG;TM;IG\nIM;;\n", "| F2 | IM |\n| F1 | TG | TM | IG |\n", "* TG TM IG\n* IM\n",
       Replaced(kClean, "The", "* The"), Replaced(kClean, "The", "> The"),
       "Floor #1: TG, TM, IG\nFloor #2: IM\n", Replaced(kClean, "The", "\u25CF The"),
       "* " + Replaced(kClean, "\n", " "), "TG TM - IG -\n- - - - IM\n",
       "## Floor 2\n* IM\n## Floor 1\n* TG\n* TM\n* IG\n", "11;12", "\u202A11,12\u202C"},
      0);
}

TEST(RtgInput, ReadsMixedForms) {
  ExpectSameAsClean({("tin generator,tin-compatible microchip,iron generator\niron microchip\n"
                      "The fourth floor contains nothing relevant\n"),
                     Replaced(kClean, ", and an iron", ". An iron")},
                    0);
}

TEST(RtgInput, RefusesMarksThatMayCarryStructure) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> faults{
      {"AG AM; BG; BM", {"line 1", "not clear"}},
      {R"("AG AM" "BG" "BM")", {"line 1", "not clear"}},
      {"AG AM \u2502 BG \u2502 BM", {"line 1", "not clear"}},
      {"(AG, AM), (BG, BM)\n(CG, CM)\n", {"line 1", "not clear"}},
      {"BG BM # F2\nAG AM # F1\n", {"line 1", "from floor 1 up"}},
      {"BG BM # 2nd\nAG AM # 1st\n", {"line 1", "from floor 1 up"}},
      {"F3 BM\n> F2 BG\nF1 AG AM\n> is the elevator\n", {"line 2", "\">\" marks some floors"}},
      {"F2 AG ->\nF1 AM\n", {"line 1", "\">\""}},
      {"[AG] [AM]\n[BG]\n[BM]\n", {"line 1", "not clear"}},
      {"AG|AM", {"line 1", "not clear"}},
      {"AG AM, BG, BM", {"line 1", "not clear"}},
      {"AG AM / BG\nBM", {"line 1", "not clear"}},
      {"AG AM -- CG CM\nBG BM", {"line 1", "not clear"}},
      {R"(["AG AM", "BG", "BM"])", {"line 1", "not clear"}},
      {"[]  # floor 3\n[AG]  # floor 2\n[AM]  # floor 1\n", {"line 1", "from floor 1 up"}},
      {"[[[AG], [AM]],\n [[BG], [BM]]]", {"line 1", "not clear"}},
      {"[AG, AM]\nBG BM\n", {"line 2", "outside the floors' brackets"}},
      {"(2, [[AG], [AM]])", {"line 1", "\"2\"", "outside"}},
      {"{1: [AG, AM], 2: [BG, BM]}", {"line 1", "between two floors"}},
      {"AG AM\n;;\nBG BM\n", {"line 2", "between two floors"}},
      {"AG AM\n* BG BM\n", {"line 2", "\"*\""}},
      {"F2 * AG\nF1 . AM\n", {"line 1", "\"*\""}},
      {"F2 AG \u2190\nF1 AM\n", {"line 1", "\"\u2190\""}},
      {"AG AM\n% CG CM\nBG BM\n", {"line 2", "\"%\""}},
      {"AG AM\n; CG CM\nBG BM\n", {"line 2", "\";\""}},
      {"AG AM\n/*\nCG CM\n*/\n", {"line 2", "a comment must start"}},
      {Replaced(kClean, "The third", "-- The third"), {"line 3", "\"-\""}},
      {Replaced(kClean, "a tin generator", "~~a tin generator~~"), {"line 1", "\"~\""}},
      {"11,23*4", {"line 1", "\"*\""}},
      {"1,-1", {"line 1", "\"-\""}},
      {"[[1, 2, 2], [1, 3, 3]]", {"line 1", "more than a pair"}},
      {"# AG AM\n", {"no floor is described outside the comments"}},
      {"Floor 1: # AG AM\nFloor 2: # BG BM\n", {"no item is on any floor"}}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(test::Throws<InputError>([&] { Parse(fault.first); }, fault.second)) << fault.first;
  }
}

TEST(RtgInput, KeepsNamesAndFloors) {
  const Input input = Parse(Replaced(Replaced(kClean, "tin g", "Tin g"), "fourth", "seventh"));
  EXPECT_EQ(input.elements, (std::vector<std::string>{"Tin", "iron"}));
  EXPECT_EQ(input.facility.floors, 7);
  EXPECT_EQ(Parse("12").facility.floors, 4);
  EXPECT_EQ(Parse("19").facility.floors, 9);
}

TEST(RtgInput, NamesTheLineAndTheLikelyFix) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> faults{
      {Replaced(kClean, "iron-", "irron-"), {"line 2", "\"irron\"", "did you mean \"iron\""}},
      {Replaced(kClean, "tin generator", "tin genrator"),
       {"line 1", "\"genrator\"", "did you mean \"generator\""}},
      {Replaced(kClean, "n-compatible microchip.", "n-compatable microchip."),
       {"line 2", "did you mean \"compatible\""}},
      {Replaced(kClean, "second", "secnod"), {"line 2", "did you mean \"second\""}},
      {Replaced(kClean, "second floor", "second flor"), {"line 2", "did you mean \"floor\""}},
      {Replaced(kClean, "second floor contains", "second floor contians"),
       {"line 2", "did you mean \"contains\""}},
      {Replaced(kClean, "fourth floor contains nothing relevant",
                "top floor contains a zinc generator and a zinc chip"),
       {"line 4", "\"top\""}},
      {Replaced(kClean, "an iron-", "a tin-"),
       {"line 2", "\"tin\" microchip is named twice", "line 1"}},
      {Replaced(kClean, ", and an iron generator", ""),
       {"line 2", "\"iron\" microchip has no generator"}},
      {Replaced(kClean, "microchip.", "microchip.\nA zinc generator and a zinc chip."),
       {"line 3", "outside any floor"}},
      {Replaced(kClean, "relevant.", "relevant. A zinc generator and a zinc chip."),
       {"line 3", "outside any floor"}},
      {std::string(kClean) + "a zinc generator\na zinc-compatible microchip\n",
       {"line 5", "outside any floor"}},
      {Replaced(kClean, "an iron generator", "an iron generator and zinc"), {"line 1", "\"zinc\""}},
      {Replaced(kClean, "third", "second"), {"line 3", "described twice"}},
      {Replaced(kClean, "fourth", "tenth"), {"line 4", "no floor 10"}},
      {std::string(kClean) + "The first floor also contains a zinc generator and a zinc chip.",
       {"line 5", "seems to put"}},
      {std::string(kClean) + "A zinc generator and its chip are on the second floor.",
       {"line 5", "seems to put"}},
      {std::string(kClean) + "F5 ZG ZM", {"line 5", "seems to put"}},
      {"TG TM\nempty floor\nIG IM\n", {"line 2", "between two floors"}},
      {"TG TM\n---\nIG IM\n", {"line 2", "between two floors"}},
      {"11,23,23\n33\n", {"line 2", "second line"}},
      {"TG TM\nIG IX\n", {"line 2", "\"IX\""}},
      {"F2 tG tM\nF1 TG TM\n", {"line 2", "\"t\" and \"T\" differ only in case"}},
      {"F2 TG\nTM\n", {"line 2", "no floor"}},
      {"F2 E TG\nF1 E TM\n", {"line 2", "elevator is named twice"}},
      {"11,2x,23", {"line 1", "\"2x\""}},
      {"11,20", {"\"20\"", "1 to 9"}},
      {std::string(2002, '1'), {"more than 1000 pairs"}},
      {std::string(5 << 20, ' '), {"4 MiB"}},
      {"\n\n", {"empty"}},
      {"hello", {"no floor is described"}},
      {"11\n\x01", {"line 2", "not plain text"}}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(test::Throws<InputError>([&] { Parse(fault.first); }, fault.second))
        << fault.first.substr(0, 300);
  }
}

std::string ShuffledSentences(const Layout& layout, std::mt19937& random) {
  std::vector<std::string> floors;
  for (int floor = 1; floor <= 9; ++floor) {
    std::string items = floor == layout.elevator ? " the elevator," : "";
    for (size_t i = 0; i < layout.pairs.size(); ++i) {
      if (layout.pairs[i].generator == floor) items += " an e" + std::to_string(i) + " generator,";
      if (layout.pairs[i].chip == floor) {
        items += "\n e" + std::to_string(i) + "-compatible microchip and";
      }
    }
    if (!items.empty()) {
      floors.push_back("Floor " + std::to_string(floor) + " contains" + items + " nothing.\n");
    }
  }
  std::ranges::shuffle(floors, random);
  return std::accumulate(floors.begin(), floors.end(), std::string());
}

TEST(RtgInput, SurvivesRoundTrips) {
  std::mt19937 random(1);
  const auto floor = [&] { return static_cast<int>(1 + (random() % 9)); };
  for (int trial = 0; trial < 100; ++trial) {
    Layout layout{floor(), std::vector<Pair>(1 + (random() % 120))};
    for (Pair& pair : layout.pairs) pair = {floor(), floor()};
    EXPECT_EQ(Parse(ToDigits(layout)).facility.start, layout);
    EXPECT_EQ(Digits(ShuffledSentences(layout, random)), Digits(ToDigits(layout)));
  }
}

}  // namespace
}  // namespace fanout::rtg

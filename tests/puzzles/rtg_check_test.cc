// Judging a user's own RTG solution, and the names and diagrams that it may be written with.
#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "reference/rtg.h"
#include "rtg/check.h"
#include "rtg/draw.h"
#include "support/disguises.h"
#include "support/helpers.h"

namespace fanout::rtg::checking {
namespace {

Judgement Judged(const std::string& moves, const Facility& facility = Parse("21,31").facility,
                 const naming::Names& names = {"hydrogen", "lithium"}, int part = 1) {
  return Judge(facility, names, moves, part,
               [](const Facility& later) { return FindTrips(later); });
}

TEST(RtgCheck, ReadsMovesAsPeopleWriteThem) {
  for (const char* moves : {
           "up HM\nup HG HM\ndown HM",
           "UP hm\r\nUp hg, hm\r\n\r\nDOWN hm\r\n",
           "\xEF\xBB\xBFu HM\nu HG+HM\nd HM",
           "up hydrogen microchip; up hydrogen generator, hydrogen microchip; down HM\n3",
           "up HM, up HG HM, down HM",
           "1. HM up\n2. HG and HM up\n3. HM down  # To fetch the other.",
           "1,up,HM\n2,up,HG,HM\n3,down,HM",
           "- up H-M\n- up hydrogen pair\n- down hyd_chip",
           "↑ HM\n↑ HyG HyM\n↓ HydrogenM",
           "Step 1: F1 -> F2: HM\nStep 2: 2->3 HG HM\n3 → 2 HM",
           R"(Take the hydrogen-compatible microchip up to the second floor.
              Move the hydrogen generator and its microchip from floor 2 to floor 3.
              Go back down with the hydrogen chip.)",
           "12131\n22231\n33331\n23231",
           "2,22,31\n3,33,31\n2,32,31",
           "21,31\n22,31\n31,33\n31,32",
           "0: 12131\n1: 22231\n2: 33331\n3: 23231\n3",
           "0\t12131\n1\t22231\n2\t33331\n3\t23231",
           R"(["12131", "22231", "33331", "23231"])",
           "up HM\n22231\nup HG HM\n33331\ndown HM",
           "F3 LG\nF2 E HG HM\nF1 LM\nF3 E HG HM LG\nF2 .\nF1 LM\n\nF3 HG LG\nF2 E HM\nF1 LM",
           "0 1,21,31\n1 2,22,31\n2 3,33,31\nStep 3 2,32,31",
           "Floor 3: LG\nFloor 2: E HG HM\nFloor 1: LM\nup HG HM\ndown HM",
           "Part 1\nU HM, U HG HM, D HM\nPart 2: 27",
           "up HM; up HG HM; down HM\nPart 1: 3\nPart 2: no solution\nfanout: a chip fries",
           "Part 1:\nup HM\nup HG HM\ndown HM\nPart 2:\nup EG",
           "up HM\nup HG HM\ndown HM\nPart 1: 3\nup EG\nPart 2: 1",
       }) {
    const Judgement judgement = Judged(moves);
    EXPECT_EQ(judgement.legal_moves, 3) << moves;
    EXPECT_EQ(judgement.moves_left, 8) << moves;
  }
  EXPECT_EQ(Judged("My answer\nup HM").notes,
            std::vector<std::string>{R"(line 1: skipped "My answer")"});
}

TEST(RtgCheck, FindsElementsByTheirSymbolsAndStarts) {
  const naming::Names names{"promethium", "plutonium", "cobalt", "copper", "Li", "up"};
  const naming::ElementFinder elements(names);
  for (const auto& [word, pair] : std::map<std::string, size_t>{
           {"Pm", 0}, {"PROM", 0}, {"Pu", 1}, {"pl", 1}, {"cob", 2}, {"Cu", 3}, {"lithium", 4}}) {
    EXPECT_EQ(elements.Find(word, 1), pair) << word;
  }
  EXPECT_TRUE(
      test::Throws<InputError>([&] { elements.Find("Co", 7); }, {"line 7", "cobalt", "copper"}));
  const Facility facility = WithExtraPairs({}, 6);
  EXPECT_EQ(Judged("up up generator, up microchip", facility, names).legal_moves, 1);
  EXPECT_EQ(Judged("up up microchip; down up chip; up cobalt and copper chips", facility, names)
                .legal_moves,
            3);
}

TEST(RtgCheck, SaysWhyAMoveIsIllegal) {
  for (const auto& [second, why] : std::vector<std::pair<std::string, std::string>>{
           {"up HM", "the hydrogen microchip fries on floor 3, beside the lithium generator"},
           {"down HG", "the lithium microchip fries on floor 1, beside the hydrogen generator"},
           {"up LG", "the lithium generator is on floor 3, but the elevator is on floor 2"},
           {"up", "cannot move without an item"},
           {"up HG HM LM", "holds 2 items, not 3"},
           {"up HG HG", "named twice"},
           {"HG HM to floor 5", "there is no floor 5"},
           {"HM to floor 4", "the hydrogen microchip fries on floor 3"},
           {"HM to floor 2", "on floor 2 already"},
           {"HM from floor 1 to floor 2", "not on floor 1"},
           {"HM up to floor 1", "floor 1 is down"},
           {"down HM; down HM", "there is no floor 0"}}) {
    const Judgement judgement = Judged("up HM\n\n" + second + "\nup HG");
    EXPECT_EQ(judgement.verdict, "illegal") << second;
    EXPECT_EQ(judgement.line, 3) << second;
    EXPECT_NE(judgement.fault.value_or("").find(why), std::string::npos)
        << judgement.fault.value_or("");
  }
  EXPECT_EQ(Judged("22231\n33333").fault,
            "the lithium microchip goes from floor 1 to floor 3, but the elevator from 2 to 3");
  EXPECT_EQ(Judged("22231\n22231").move, 2);
  EXPECT_TRUE(Judged("up HM", Parse("11,21").facility)
                  .fault.value_or("")
                  .starts_with("the start is unsafe"));
}

TEST(RtgCheck, RefusesWhatItCouldMisread) {
  for (const auto& [second, why] : std::vector<std::pair<std::string, std::string>>{
           {"dwon HM", R"(did you mean "down")"},
           {"HG HM", R"(neither "up" nor "down")"},
           {"up hydrogen", R"(needs "generator" or "microchip")"},
           {"up hydorgen chip", R"(did you mean "hydrogen")"},
           {"up XG", "there are hydrogen, lithium"},
           {"up EG", "give --part 2"},
           {"up generator", "no element's name"},
           {"up HG down HM", "give each move a line"},
           {"up 2 HG", "not understood"},
           {"~~up HG~~", "mark"},
           {"fetch hydrogen\nup HG", "is not a move"},
           {"hydrogen to floor 3", R"(needs "generator" or "microchip")"},
           {"3,33,31 done", "is not a move or a state"},
           {"33331", "not what the move before it leads to"},
           {"333\nup HG", "not a state of 2 pairs"},
           {"33e31", "not a state of 2 pairs"},
           {"F2 E HG HM", "each of the 2 pairs"}}) {
    EXPECT_TRUE(test::Throws<InputError>([&, moves = "up HM\n" + second] { Judged(moves); },
                                         {"line 2", why}))
        << second;
  }
  for (const char* start : {"12132", "12,13"}) {
    EXPECT_TRUE(test::Throws<InputError>([&] { Judged(start); }, {"not the start"}));
  }
  EXPECT_TRUE(test::Throws<InputError>([] { Judged("nothing here"); }, {"no moves"}));
  EXPECT_TRUE(test::Throws<InputError>([] { Judged("up HM\nPart 2: 1"); }, {"moves of part 2"}));
}

TEST(RtgCheck, ADiagramsItemsKeepTheirNames) {
  const Facility facility = WithExtraPairs({}, 2);
  const std::string first = "F2 E HG HM\nF1 LG LM\n";
  EXPECT_EQ(Judged(first + "F3 E HG HM\nF1 LG LM", facility).legal_moves, 2);
  EXPECT_EQ(Judged(first + "F3 E LG LM\nF1 HG HM", facility).verdict, "illegal");
  EXPECT_TRUE(
      test::Throws<InputError>([&] { Judged("up LG LM\n" + first, facility); }, {"leads to"}));
}

// The fewest moves for 11,33 are seven, of which the first three are one trip.
constexpr std::array kDiagrams{"F3 LG LM\nF1 E HG HM", "F4 E HG HM\nF3 LG LM",
                               "F4 HM\nF3 E HG LG LM", "F4 E HG HM LG\nF3 LM",
                               "F4 HG LG\nF3 E HM LM", "F4 E HG HM LG LM\nF1 ."};

// Each "%" is the diagram's number.
std::string Diagrams(const std::string& before, const std::string& after) {
  std::string text;
  for (size_t i = 0; i < kDiagrams.size(); ++i)
    text += test::Replaced(before + kDiagrams[i] + after, "%", std::to_string(i)) + '\n';
  return text;
}

TEST(RtgCheck, ATripOfSeveralFloorsIsAMoveForEach) {
  const Facility facility = Parse("11,33").facility;
  for (const std::string& moves : std::vector<std::string>{
           Diagrams("", ""), test::Replaced(Diagrams("", ""), "E ", ""),
           "11133\n44433\n33433\n44443\n34343\n44444\n7", "3344\n3433\n4344\n4343\n4444",
           "HG HM to floor 4; down HG; up HG LG; down HM; up HM LM"}) {
    const Judgement judgement = Judged(moves, facility);
    EXPECT_EQ(judgement.verdict, "optimal") << moves;
    EXPECT_EQ(judgement.legal_moves, 7) << moves;
    EXPECT_EQ(judgement.notes.size(), 1) << moves;
  }
  const Judgement fried = Judged("F3 LG LM\nF1 E HG HM\n\nF4 E HM\nF3 LG LM\nF1 HG", facility);
  EXPECT_EQ(
      Describe(fried, {}).find("illegal: move 2 (line 4): the hydrogen microchip fries on floor 3"),
      0);
  const Judgement wasted = Judged("HG HM to floor 4\nHG HM to floor 1", facility);
  EXPECT_EQ(wasted.legal_moves, 6);
  EXPECT_EQ(wasted.line, 2);
}

TEST(RtgCheck, SkipsLabelsAndRemarksBetweenStates) {
  const Facility facility = Parse("11,33").facility;
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {"", "  (%)"},
           {"", " %"},
           {"", "  step %"},
           {"", " [t=%]"},
           {"", " (so far so good)"},
           {"", "\n(%)"},
           {"%\n", ""},
           {"%.\n", ""},
           {"[%] ", ""},
           {"t=%\n", ""},
           {"%/5\n", ""},
           {"--- Step % of 5 ---\n", ""},
           {"After move %:\n", ""},
           {"%\nAnd so:\n", ""},
           {"Then take whatever is safe, which gives:\n", ""},
           {"Going up!\n", ""},
           {"Floor 2 is still empty.\n", ""},
           {"Both chips are safe here\n", ""},
           {"Bring the hydrogen chip along, which is safe; its generator comes too:\n", ""}}) {
    const Judgement judgement = Judged(Diagrams(before, after), facility);
    EXPECT_EQ(judgement.verdict, "optimal") << before << after;
    EXPECT_EQ(judgement.legal_moves, 7) << before << after;
  }
  EXPECT_EQ(Judged("12131\nand then\n22231\nand next\n33331").legal_moves, 2);
  EXPECT_EQ(Judged("1.\nup HM\n2.\nup HG HM").legal_moves, 2);
  EXPECT_EQ(Judged("up hyd chip\ndown hyd chip\nup hyd chip\n22231").legal_moves, 3);
}

TEST(RtgCheck, RefusesAMoveThatItCannotReadAmidStates) {
  for (const char* second : {"dwon HM\n22231", "fetch hydrogen\n22231", "up hydorgen chip\n22231",
                             "2,22,3l perhaps\n33331", "take whatever is safe\nup HM"}) {
    EXPECT_TRUE(
        test::Throws<InputError>([&] { Judged(std::string("12131\n") + second); }, {"line 2"}))
        << second;
  }
}

TEST(RtgCheck, APartWithNoMovesIsOnlyItsLine) {
  const std::string printed = "Part 1: no solution\nup HG HM\nPart 2: 1";
  EXPECT_EQ(Judged(printed).legal_moves, 0);
  EXPECT_EQ(Judged(printed, WithExtraPairs({}, 2), {"hydrogen", "lithium"}, 2).legal_moves, 1);
}

Layout Sorted(Layout layout) {
  std::ranges::sort(layout.pairs);
  return layout;
}

// Mostly along shortest paths, with a random move now and then.
TEST(RtgCheck, FindsTheFirstWastedMoveOfRandomWalks) {
  std::mt19937 random(1);
  std::set<std::string_view> verdicts;
  const naming::Names names{"tin", "iron", "zinc"};
  for (const int capacity : {2, 3}) {
    Facility facility = Parse("11,23,23").facility;
    facility.capacity = capacity;
    const auto distances = reference::RtgDistances(facility);
    const auto distance = [&](const Layout& layout) { return distances.at(Sorted(layout)); };
    for (size_t walk = 0; walk < 140 / test::kSweepStep; ++walk) {
      std::array<std::string, 3> forms;
      std::optional<size_t> wasted;
      Layout layout = facility.start;
      size_t moves = 0;
      while (distance(layout) > 0 && random() % 40 != 0) {
        std::vector<Layout> choices = reference::MovesFrom(layout, facility);
        std::ranges::shuffle(choices, random);
        const Layout next =
            random() % 12 == 0 ? choices[0] : std::ranges::min(choices, {}, distance);
        ++moves;
        if (!wasted && distance(next) >= distance(layout)) wasted = moves;
        layout = next;
        forms[0] += ToDigits(layout) + '\n';
        forms[1] += ToDigits(Sorted(layout)).substr(walk % 2) + '\n';
        forms[2] += drawing::DrawFloors(layout, 4, naming::AbbreviationsOf(names));
      }
      for (const std::string& form : forms) {
        const Judgement judgement = Judged(form, facility, names);
        verdicts.insert(judgement.verdict);
        ASSERT_EQ(judgement.verdict, distance(layout) > 0 ? "unfinished"
                                     : wasted             ? "wasteful"
                                                          : "optimal")
            << form;
        ASSERT_EQ(judgement.move, wasted) << form;
        ASSERT_EQ(judgement.legal_moves, moves) << form;
      }
    }
  }
  EXPECT_EQ(verdicts.size(), 3);
}

TEST(RtgCheck, DescribesTheWasteAndABetterMove) {
  const naming::Names names{"tin"};
  const auto described = [&](const std::string& moves) {
    return Describe(Judged(moves, Parse("3,33").facility, names), names);
  };
  EXPECT_EQ(described("up TG TM"), "optimal: 1 move\n");
  EXPECT_EQ(described("up TG\ndown TG\nup TG TM"),
            "wasteful: 3 moves; the fewest is 1\n"
            "The first wasted move is 1 (line 1): with it, the fewest is 3.\n"
            "Better: up tin generator, tin microchip\n");
  EXPECT_NE(described("up TG TM\ndown TG").find("Better: stop before it"), std::string::npos);
  EXPECT_EQ(Describe(Judged("", Parse("1,22").facility, names), names),
            "unfinished: the puzzle has no solution\n");
}

TEST(RtgDiagram, ReadsBackWhateverTheNames) {
  naming::Names odd{"E",           "e2",  "rt", "R&D", "R-1",    "uranium-235",
                    "uranium-238", "ßßß", "ß",  "铀",  "铀235",  "f",
                    "f1",          "235", "u1", "U",   "extra1", "Elerium"};
  naming::Names alike;
  for (size_t number = 0; number < kMaxPairs; ++number)
    alike.push_back(std::to_string(number + 100));
  const Input input{WithExtraPairs({}, static_cast<int>(odd.size())), odd};
  for (const naming::Names& names : {odd, alike, naming::NamesFor(input, kMaxPairs)}) {
    Layout layout{2};
    for (size_t pair = 0; pair < names.size(); ++pair)
      layout.pairs.push_back({4, 1 + static_cast<int>(pair % 4)});
    const naming::Names abbreviations = naming::AbbreviationsOf(names);
    const Input read = Parse(drawing::DrawFloors(layout, 4, abbreviations));
    EXPECT_EQ(read.facility.start, layout);
    EXPECT_EQ(read.elements, abbreviations);
    const naming::ElementFinder elements(names);
    for (size_t pair = 0; pair < names.size(); ++pair)
      ASSERT_EQ(elements.Find(abbreviations[pair], 1), pair) << names[pair];
  }
}

}  // namespace
}  // namespace fanout::rtg::checking

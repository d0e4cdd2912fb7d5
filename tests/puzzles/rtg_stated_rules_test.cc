// What RTG's input says of the elevator's place, its capacity and the number of floors.
#include <array>

#include <gtest/gtest.h>

#include "support/disguises.h"
#include "support/helpers.h"
#include "support/rtg_input.h"

namespace fanout::rtg {
namespace {

using test::Digits;
using test::ExpectSameAsClean;
using test::kClean;
using test::Replaced;

// The statement above, below and amid the floors, in each form.
std::vector<std::string> WithStatement(const std::string& statement) {
  std::vector<std::string> texts;
  for (const std::string floors :
       {kClean, "F2 IM\nF1 TG TM IG\n", "TG TM IG\nIM\n", "[TG, TM, IG]\n[IM]\n", "11\n12\n"}) {
    for (const size_t at : {size_t{0}, floors.find('\n') + 1, floors.size()})
      texts.push_back(std::string(floors).insert(at, statement + '\n'));
  }
  return texts;
}

TEST(RtgStatedRules, UnderstandsPlainStatementsOfTheRules) {
  using Rules = std::array<int, 3>;  // The elevator's floor, its capacity, and the floors.
  for (const auto& [statement, rules] : std::vector<std::pair<std::string, Rules>>{
           {"The elevator is on the second floor.", {2, 2, 4}},
           {"The elevator starts\non the 2nd floor.", {2, 2, 4}},
           {"You are on the second floor", {2, 2, 4}},
           {"I am on floor three", {3, 2, 4}},
           {"Elevator: 2", {2, 2, 4}},
           {"Elevator:\n2", {2, 2, 4}},
           {"- lift=F5", {5, 2, 5}},
           {"E 2", {2, 2, 4}},
           {"The elevator can carry three items", {1, 3, 4}},
           {"The elevator's capacity is 1.", {1, 1, 4}},
           {"(You can carry up to 4 things at a time.)", {1, 4, 4}},
           {"Capacity: 3\nElevator: 2\nFloors: 6", {2, 3, 6}},
           {"There are five floors. The lift holds 3.", {1, 3, 5}}}) {
    for (const std::string& text : WithStatement(statement)) {
      const auto [start, floors, capacity] = Parse(text).facility;
      EXPECT_EQ((Rules{start.elevator, capacity, floors}), rules) << text;
      EXPECT_EQ(Digits(text).substr(1), "1112") << text;
      EXPECT_EQ(Parse(text).notes.size(), 0) << text;
    }
  }
  const std::string upstairs =
      "The first floor contains a TG and a TM. The elevator is on the second floor.\nThe second "
      "floor contains an IG and an IM.\n";
  for (const std::string& disguised : test::Disguises(upstairs))
    EXPECT_EQ(Solve(Parse(disguised).facility).moves, 14) << disguised;
  EXPECT_EQ(Parse("Floors: 3\n11,12").facility.floors, 3);
}

TEST(RtgStatedRules, RefusesOtherProseOnTheRules) {
  for (const char* prose : {"The elevator is not on the first floor.",
                            "The elevator starts at the top.",
                            "The elevator is broken",
                            "The lift skips floor 3",
                            "Is the elevator on floor 2?",
                            "In part 2, the elevator holds three items.",
                            "The elevator holds three\nonly going down.",
                            "The elevator takes you to 3",
                            "You wake up on the\nthird floor, alone.",
                            "We wait near floor 2",
                            "Capacity: 2-3",
                            "Capacity: 2.5",
                            "Capacity: unlimited",
                            "At most 3 items per trip",
                            "Starting floor: 2",
                            "Move one item at a time.",
                            "Three items fit.",
                            "Current floor: 2",
                            "startFloor=2",
                            "numFloors = 5",
                            "Goal: 3",
                            "maxLoad: 3",
                            "Finish on floor 3.",
                            "A 5-floor building",
                            "5 floors in use",
                            "There is a fifth floor too.",
                            "There is no fourth floor.",
                            "Get everything to floor 3.",
                            "~~Elevator: 2~~",
                            "Elevator: -2",
                            "Elevator: 0",
                            "Capacity: 9",
                            "Floors: 1",
                            "Capacity: 3\nCapacity: 2",
                            "Floors: 4\nElevator: 5"}) {
    for (const std::string& text : WithStatement(prose))
      EXPECT_TRUE(test::Throws<InputError>([&] { Parse(text); }, {"line "})) << text;
  }
  for (const auto& [text, parts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"11,12\nA note\nThe lift is slow", {"line 3", "\"The lift is slow\" may change"}},
           {"F1 E TG TM\nElevator: 2", {"line 2", "is 2 here, but 1 elsewhere"}},
           {"1,11\nElevator: 2", {"line 2", "is 2 here, but 1 elsewhere"}},
           {"Floors: 3\n14", {"line 1", "from 4 to 9, not 3"}},
           {kClean + std::string("F2 E IM\nF1 TG TM IG"), {"line 5", "may change"}}}) {
    EXPECT_TRUE(test::Throws<InputError>([&text = text] { Parse(text); }, parts)) << text;
  }
}

TEST(RtgStatedRules, ReadsTheRulesInThePuzzlesOwnWords) {
  const std::string text =
      "Day 11: the elevator puzzle\n\nHere you come upon a column of four floors. The capacity\n"
      "rating means it can carry at most yourself and two RTGs. As you enter the containment\n"
      "area, you and the elevator will start on the first floor, so mind your step.\n" +
      std::string(kClean) +
      "F2 IM\nF1 E TG TM IG\nTo get everything up to the assembling machine on the fourth floor:\n"
      "Ride to floor two so you can use the elevator:\nF2 E IG IM\nF1 TG TM\n"
      "How many steps bring all of them to the fourth floor?\n";
  ExpectSameAsClean({text}, 2);
  EXPECT_EQ(Parse(Replaced(text, "and two", "and three")).facility.capacity, 3);
  EXPECT_EQ(Digits(Replaced(Replaced(text, "on the first", "on the second"), "F1 E", "F1")),
            "21112");
}

}  // namespace
}  // namespace fanout::rtg

// One input for RTG, and a way to compare the readings of its many forms.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "fanout/rtg.h"
#include "support/disguises.h"

namespace fanout::test {

inline constexpr const char* kClean =
    "The first floor contains a tin generator, a tin-compatible microchip, and an iron generator.\n"
    "The second floor contains an iron-compatible microchip.\n"
    "The third floor contains nothing relevant.\n"
    "The fourth floor contains nothing relevant.\n";

// The order of the pairs depends on the form, and means nothing.
inline std::string Digits(const std::string& text) {
  rtg::Layout layout = rtg::Parse(text).facility.start;
  std::ranges::sort(layout.pairs);
  return rtg::ToDigits(layout);
}

inline void ExpectSameAsClean(const std::vector<std::string>& texts, size_t notes) {
  for (const std::string& text : texts) {
    EXPECT_EQ(rtg::Parse(text).notes.size(), notes) << text;
    for (const std::string& disguised : Disguises(text)) {
      EXPECT_EQ(Digits(disguised), "11112") << disguised;
    }
  }
}

}  // namespace fanout::test

// Reads a solution as its author wrote it. docs/puzzles.md has the forms.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/rtg.h"
#include "rtg/names.h"

namespace fanout::rtg::internal {

// It says at least its direction or its destination. Nothing says that it is legal.
struct WrittenMove {
  std::optional<bool> is_up{};
  std::optional<int> from{};
  std::optional<int> to{};
  std::vector<Item> items{};
};

// A move in words, or else a state. A state's elevator is on floor 0 if it is not given.
struct WrittenStep {
  size_t line = 0;
  std::optional<WrittenMove> move{};
  Layout state{};
  bool is_in_digits = false;  // Then nothing says which pair is which.
};

struct WrittenSteps {
  std::vector<WrittenStep> steps{};
  std::vector<std::string> notes{};  // On text that was skipped.
};

// If the text has the moves of both parts, it reads those of `part`. Throws InputError.
WrittenSteps ReadSteps(std::string_view text, const naming::Names& names, std::optional<int> part,
                       const Budget& budget);

}  // namespace fanout::rtg::internal

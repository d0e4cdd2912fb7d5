// The commands. Each has a file of its own, which holds its help and runs it.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace fanout::cli {

class Invocation;

struct Command {
  std::string_view name;
  std::string_view operands;  // As the usage line shows them.
  size_t least_operands;
  size_t most_operands;
  std::string_view summary;
  std::array<std::string_view, 3> options;  // Lists of names, parted by spaces.
  std::string_view examples;
  void (*run)(Invocation& invocation);
};

inline constexpr std::string_view kRunOptions =
    "--threads --time-limit --memory-limit --json --stats --quiet";
inline constexpr std::string_view kSearchOptions =
    "--show --max-depth --algorithm --store --no-bound";

extern const Command kRtg;
extern const Command kRobots;
extern const Command kSuperqueens;
extern const Command kQueens;
extern const Command kMerge;
extern const Command kTiles;
extern const Command kPancake;
extern const Command kInfo;

inline constexpr std::array kCommands{&kRtg,   &kRobots, &kSuperqueens, &kQueens,
                                      &kMerge, &kTiles,  &kPancake,     &kInfo};

}  // namespace fanout::cli

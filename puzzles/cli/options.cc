#include "cli/options.h"

#include <algorithm>
#include <limits>

#include "cli/values.h"
#include "fanout/internal/workers.h"
#include "rtg/rules.h"

namespace fanout::cli {
namespace {

using Name = std::string_view;
using Value = const std::string&;

constexpr int kMaxShards = 1'000'000;

template <auto kFlag>
void Raise(Arguments& to, Name /*name*/, Value /*value*/) {
  to.*kFlag = true;
}

std::string NotEmpty(Name name, Value value) {
  if (value.empty()) {
    throw std::invalid_argument(std::string(name) + " needs a value, and this one is empty");
  }
  return value;
}

template <auto kField>
void SetText(Arguments& to, Name name, Value value) {
  to.*kField = NotEmpty(name, value);
}

template <auto kField, int kLeast, int kMost>
void SetInt(Arguments& to, Name name, Value value) {
  to.*kField = ReadInt(name, value, kLeast, kMost);
}

void AddPlace(Arguments& to, Name name, Value value) {
  const auto [row, column] = ReadTwoInts(name, value, ",", "ROW,COLUMN", queens::kMaxSize);
  to.question.given.push_back({row - 1, column - 1});
}

void SetShard(Arguments& to, Name name, Value value) {
  const auto [index, count] = ReadTwoInts(name, value, "/", "I/M", kMaxShards);
  if (index > count) {
    throw std::invalid_argument("--shard " + value + " is past the last shard; I runs from 1 to M");
  }
  to.shard = {static_cast<uint32_t>(index), static_cast<uint32_t>(count)};
}

constexpr std::array kOptions{
    Option{"--threads", "T", "Threads to use (default: every core)",
           SetInt<&Arguments::threads, 1, internal::kMaxThreads>, "-t"},
    Option{"--json", "", "Print one JSON object a line", Raise<&Arguments::json>},
    Option{"--stats", "", "Report work, time and memory on stderr", Raise<&Arguments::stats>},
    Option{"--quiet", "", "No progress and no notes", Raise<&Arguments::quiet>, "-q"},
    Option{"--show", "", "Print the solution step by step", Raise<&Arguments::show>},
    Option{"--svg", "FILE", "Draw a picture of each answer", SetText<&Arguments::svg>},
    Option{
        "--time-limit", "TIME", "Stop after 90s, 30m, 2h, 7d...",
        [](Arguments& to, Name name, Value value) { to.time_limit = ReadDuration(name, value); }},
    Option{"--memory-limit", "SIZE", "Stop at 512M, 4G... (default: most of what is free)",
           [](Arguments& to, Name name, Value value) { to.memory_limit = ReadBytes(name, value); }},
    Option{"--max-depth", "D", "Look no further than D moves",
           SetInt<&Arguments::max_depth, 0, kNoDepthLimit>},
    Option{"--algorithm", "NAME", "bfs or bidirectional (default: the faster)",
           [](Arguments& to, Name name, Value value) {
             to.algorithm = ReadChoice(name, value, kAlgorithms);
           }},
    Option{
        "--store", "NAME", "hash, frontier or bits; paths need hash",
        [](Arguments& to, Name name, Value value) { to.store = ReadChoice(name, value, kStores); }},
    Option{"--no-bound", "", "Do not prune by a lower bound", Raise<&Arguments::no_bound>},
    Option{"--encoding", "NAME", "How states are stored (default: the fastest)",
           SetText<&Arguments::encoding>},
    Option{"--state", "DIGITS", "The start in digit form, in place of FILE",
           SetText<&Arguments::state>},
    Option{"--part", "1|2", "Answer only this part", SetInt<&Arguments::part, 1, 2>},
    Option{"--extra-pairs", "N", "Answer only with N more pairs on floor 1",
           SetInt<&Arguments::extra_pairs, 0, rtg::internal::kMaxPairs>},
    Option{"--floors", "F", "2 to 9 (default: the highest named, at least 4)",
           SetInt<&Arguments::floors, 2, rtg::internal::kMaxFloors>},
    Option{"--capacity", "C", "Items the elevator holds, 1 to 8 (default: 2)",
           SetInt<&Arguments::capacity, 1, rtg::internal::kMaxCapacity>},
    Option{"--solve", "NUMBERS", "Find the fewest moves from this position",
           SetText<&Arguments::solve>},
    Option{"--goal", "NUMBERS", "The position to reach (default: 1 2 ... 0)",
           SetText<&Arguments::goal>},
    Option{"--pieces", "K", "Place K pieces rather than N",
           [](Arguments& to, Name name, Value value) {
             to.question.pieces = ReadInt(name, value, 0, queens::kMaxSizeForOne);
           }},
    Option{"--unique", "", "Count rotations and reflections once",
           [](Arguments& to, Name /*name*/, Value /*value*/) { to.question.unique = true; }},
    Option{"--symmetry", "TURN", "Only boards unchanged by a half-turn or quarter-turn",
           [](Arguments& to, Name name, Value value) {
             to.question.symmetry = ReadChoice(name, value, kSymmetries);
           }},
    Option{"--place", "ROW,COLUMN", "Require a piece here (1,1 is top left); repeatable", AddPlace,
           "", true},
    Option{"--list", "", "Print the boards, in order", Raise<&Arguments::list>},
    Option{"--limit", "M", "List at most M boards",
           [](Arguments& to, Name name, Value value) {
             to.limit = ReadNumber(name, value, 0, std::numeric_limits<int64_t>::max());
           }},
    Option{"--one", "", "Print one placement, for N up to 10 million", Raise<&Arguments::one>},
    Option{"--split", "NAME", "centre (default) or first-row",
           [](Arguments& to, Name name, Value value) {
             to.method.split = ReadChoice(name, value, kSplits);
           }},
    Option{"--isa", "NAME", "An instruction set from `fanout info`",
           [](Arguments& to, Name name, Value value) { to.method.isa = NotEmpty(name, value); }},
    Option{"--double-check", "", "Count twice, by independent routes",
           Raise<&Arguments::double_check>},
    Option{"--estimate", "", "Estimate the count and its cost, in seconds",
           Raise<&Arguments::estimate>},
    Option{"--checkpoint", "FILE", "Save progress here, and resume from it",
           SetText<&Arguments::checkpoint>},
    Option{"--shard", "I/M", "Do only part I of M; see `fanout merge`", SetShard},
};

// An option, and others, parted by spaces.
using Rule = std::pair<std::string_view, std::string_view>;

constexpr std::array kConflicts{
    Rule{"--json", "--show"},
    Rule{"--part", "--extra-pairs"},
    Rule{"--unique", "--symmetry --place"},
    Rule{"--list", "--one --estimate --double-check --checkpoint --shard --split --isa"},
    Rule{"--one", "--estimate --double-check --checkpoint --shard --split --isa"},
    Rule{"--estimate", "--double-check --checkpoint --shard --svg"},
    Rule{"--double-check", "--split --checkpoint --shard"},
};

constexpr std::array kNeeds{Rule{"--limit", "--list"}, Rule{"--goal", "--solve"}};

}  // namespace

const Option* FindOption(std::string_view name) {
  const auto* const option = std::ranges::find_if(kOptions, [&](const Option& known) {
    return name == known.name || (!name.empty() && name == known.short_name);
  });
  return option == kOptions.end() ? nullptr : option;
}

void CheckCombination(const std::set<std::string_view>& given) {
  const auto check = [&](const Rule& rule, bool fault_if_given, std::string_view fault) {
    if (!given.contains(rule.first)) return;
    for (const std::string_view other : text::Split(rule.second, ' ')) {
      if (given.contains(other) == fault_if_given) {
        throw std::invalid_argument(std::string(rule.first).append(fault).append(other));
      }
    }
  };
  for (const Rule& rule : kConflicts) check(rule, true, " conflicts with ");
  for (const Rule& rule : kNeeds) check(rule, false, " needs ");
}

}  // namespace fanout::cli

// The command line, parsed and checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fanout/count_options.h"
#include "fanout/queens.h"
#include "fanout/search_options.h"

namespace fanout::cli {

struct Command;

struct Arguments {
  const Command* command = nullptr;
  std::string help{};  // If there is no command to run, print this.
  std::vector<std::string> operands{};

  std::optional<int> threads{};
  bool json = false;
  bool stats = false;
  bool quiet = false;
  bool show = false;
  std::string svg{};
  Seconds time_limit = kNoTimeLimit;
  size_t memory_limit = 0;

  int max_depth = kNoDepthLimit;
  Algorithm algorithm = Algorithm::kAuto;
  Store store = Store::kAuto;
  bool no_bound = false;
  std::string encoding{};

  std::optional<std::string> state{};
  std::optional<int> part{};
  std::optional<int> extra_pairs{};
  std::optional<int> floors{};
  std::optional<int> capacity{};

  std::optional<std::string> solve{};
  std::optional<std::string> goal{};

  queens::Question question{};
  queens::Method method{};
  bool list = false;
  std::optional<uint64_t> limit{};
  bool one = false;
  bool double_check = false;
  bool estimate = false;
  std::string checkpoint{};
  std::optional<Shard> shard{};
};

// `words` are without the program's name. Throws std::invalid_argument for bad usage.
Arguments ParseArguments(std::vector<std::string> words);

}  // namespace fanout::cli

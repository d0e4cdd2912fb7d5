// Every option of every command: its help, and what it sets.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "cli/arguments.h"

namespace fanout::cli {

struct Option {
  std::string_view name;
  std::string_view value_name;  // Empty for a flag.
  std::string_view help;
  void (*apply)(Arguments& arguments, std::string_view name, const std::string& value);
  std::string_view short_name{};
  bool is_repeatable = false;
};

// By its long or short name. Null if there is none.
const Option* FindOption(std::string_view name);

// Throws std::invalid_argument, naming two options that conflict or one that needs another.
void CheckCombination(const std::set<std::string_view>& given);

}  // namespace fanout::cli

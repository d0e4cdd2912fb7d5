// One line of JSON output. It hides nlohmann/json, which is slow to compile, from the commands.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::cli {

class Record {
 public:
  Record& Text(std::string_view key, std::string_view value);
  Record& Texts(std::string_view key, const std::vector<std::string>& values);
  Record& Real(std::string_view key, double value);
  Record& Flag(std::string_view key, bool value) { return Add(key, value ? "true" : "false"); }
  Record& Integer(std::string_view key, std::integral auto value) {
    return Add(key, std::to_string(value));
  }

  // Written directly: a tree of JSON values for ten million columns would take far more memory.
  template <std::integral Number>
  Record& Integers(std::string_view key, const std::vector<Number>& values) {
    Add(key, "[");
    for (const Number value : values) members_.append(std::to_string(value)).push_back(',');
    if (!values.empty()) members_.pop_back();
    members_ += ']';
    return *this;
  }

  std::string Line() const { return '{' + members_ + "}\n"; }

 private:
  Record& Add(std::string_view key, std::string_view json);

  std::string members_;
};

}  // namespace fanout::cli

// What the text of a count's checkpoint and of a search's have in common: a line with the format's
// name and version, lines of `key value...`, and a checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "fanout/internal/system/files.h"

namespace fanout::internal {

inline constexpr size_t kMaxCheckpointBytes = size_t{64} << 20;

// Reads `key value...` lines, and throws std::runtime_error at the first thing out of place.
class Lines {
 public:
  explicit Lines(const std::string& text) : lines_(absl::StrSplit(text, '\n')) {}

  bool AtEnd() const { return lines_.size() == 1 && lines_.front().empty(); }
  bool NextIs(const std::string& key) const {
    return lines_.size() > 1 && lines_[0].starts_with(key + ' ');
  }

  // The last value takes the rest of the line.
  void Read(const std::string& key, char separator, auto&... values) {
    if (!NextIs(key)) throw std::runtime_error("a \"" + key + "\" line is missing");
    const std::string line = lines_.front().substr(key.size() + 1);
    lines_.pop_front();
    const std::vector<std::string> words =
        absl::StrSplit(line, absl::MaxSplits(separator, sizeof...(values) - 1));
    auto word = words.begin();
    if (words.size() < sizeof...(values) || !(Parse(*word++, values) && ...)) {
      throw std::runtime_error("a \"" + key + "\" line is malformed, or a number in it too large");
    }
  }

 private:
  static bool Parse(const std::string& word, auto& value) {
    if constexpr (std::is_same_v<decltype(value), std::string&>) {
      value = word;
      return true;
    } else if constexpr (std::is_same_v<decltype(value), double&>) {
      return absl::SimpleAtod(word, &value) && value >= 0 && value <= 1;
    } else {
      return absl::SimpleAtoi(word, &value);
    }
  }

  std::deque<std::string> lines_;
};

// Appends the checksum line to the lines before it.
std::string WithChecksum(std::string body);
bool HasRightChecksum(std::string_view text);

// A file that is too large is cut short, and so is found to be damaged or no checkpoint.
std::string TextOf(const File& file, const std::filesystem::path& path);

// Calls `read(lines, version)` for what follows the first line. Throws std::invalid_argument if the
// text has another format or a newer version, and std::runtime_error if it is damaged.
void ReadCheckedText(std::string_view text, const std::string& file_name, const std::string& format,
                     uint64_t newest_version, absl::FunctionRef<void(Lines&, uint64_t)> read);

}  // namespace fanout::internal

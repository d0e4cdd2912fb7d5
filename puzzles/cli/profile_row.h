// One row of fanout profile, and how rows are shown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "fanout/search_options.h"

namespace fanout::cli {

struct ProfileRow {
  // `record` is an answer of the command that was profiled.
  explicit ProfileRow(const Record& record);

  // A file's cases are one row, since a user wants the best encoding for all of them.
  void AddCase(const Record& record);

  // Nothing if it was stopped, since the store then holds states that are not counted.
  std::optional<double> BytesPerState() const;

  std::string question;     // Such as "Part 1", if the command answers several.
  std::string method_kind;  // Such as "Encoding".
  std::string method;
  int threads;
  std::string answer;
  bool is_stopped;
  Seconds time;
  std::optional<size_t> peak_bytes;

  std::optional<PhaseTimes> phases;  // For a search, as are the next two.
  uint64_t states = 0;
  size_t store_bytes = 0;

  Seconds core_time{};  // For a count.
  size_t cases = 1;
};

std::string ProfileTable(const std::vector<ProfileRow>& rows);
void DrawProfile(const std::vector<ProfileRow>& rows, svg::Picture& picture);

}  // namespace fanout::cli

// What a checkpoint holds, and its text. docs/long-runs.md documents the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "counting/finished_ranges.h"

namespace fanout::internal {

inline constexpr size_t kMaxCheckpointBytes = size_t{64} << 20;

// The work done by one release with one method.
struct Effort {
  std::string version{};
  std::string method{};
  uint64_t runs = 0;
  uint64_t core_microseconds = 0;

  bool operator==(const Effort&) const = default;
};

struct Checkpoint {
  std::string question{};
  std::string numbering{};
  UnitNumber end = 0;  // One past the last unit's number.
  uint32_t divisor = 1;
  Shard shard{};
  std::vector<Effort> efforts{};
  FinishedRanges finished{};

  bool IsFinished() const { return finished.Gaps(end).empty(); }
  Seconds CoreTime() const;

  bool operator==(const Checkpoint&) const = default;
};

// Says how two checkpoints belong to different counts, or returns "" if they do not.
std::string Mismatch(const Checkpoint& found, const Checkpoint& wanted);

std::string ShardName(Shard shard);

// Appends the checksum line to the lines before it.
std::string WithChecksum(std::string body);
bool HasRightChecksum(std::string_view text);

std::string FormatCheckpoint(const Checkpoint& checkpoint);

// Throws std::invalid_argument if the text is no checkpoint, std::runtime_error if it is damaged.
Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name);

}  // namespace fanout::internal

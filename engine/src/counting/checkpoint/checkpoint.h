// What a checkpoint holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "counting/checkpoint/finished_ranges.h"

namespace fanout::internal {

inline constexpr size_t kMaxSections = 100;
inline constexpr std::string_view kUnknownHost = "-";

// The work done on one machine by one release with one method.
struct Effort {
  std::string version{};
  std::string host{kUnknownHost};
  std::string method{};
  uint64_t runs = 0;
  uint64_t core_microseconds = 0;

  Seconds CoreTime() const { return Seconds(static_cast<double>(core_microseconds) / 1e6); }

  bool operator==(const Effort&) const = default;
};

// Work on one shard. Its subtotals are of that shard's units alone.
struct Section {
  Shard shard{};
  // Of the shard, with the earlier sections. Format version 1 does not have it.
  std::optional<double> fraction_done{};
  std::vector<Effort> efforts{};
  FinishedRanges finished{};

  Seconds CoreTime() const;

  bool operator==(const Section&) const = default;
};

struct Checkpoint {
  std::string question{};
  std::string numbering{};
  UnitNumber end = 0;  // One past the last unit's number.
  uint32_t divisor = 1;
  // The last is the file's own. Any before it are the work of the shards that it was cut from, each
  // within the one before. They never change, and no two have a unit's number in common.
  std::vector<Section> sections{};

  Section& own() { return sections.back(); }
  const Section& own() const { return sections.back(); }

  // The ranges that none of the first so many sections has finished.
  std::vector<UnitRange> Gaps(size_t first_sections = kMaxSections) const;
  bool IsFinished() const { return Gaps().empty(); }
  Seconds CoreTime() const;
  TreeLabel Label() const;  // With no method.

  // Goes on as `shard`, which must be within its own.
  void CutTo(Shard shard);

  bool operator==(const Checkpoint&) const = default;
};

// Of a count that has not begun.
Checkpoint NewCheckpoint(const UnitNumbering& numbering, Shard shard);

// Says how two checkpoints belong to different counts, or returns "" if they do not.
std::string Mismatch(const Checkpoint& found, const Checkpoint& wanted);

// Throws std::invalid_argument for a file that is not the one wanted, unless `mismatch` is "".
void RefuseMismatch(const std::string& file_name, const std::string& mismatch);

std::string ShardName(Shard shard);

std::string FormatCheckpoint(const Checkpoint& checkpoint);

// Throws std::invalid_argument if the text is no checkpoint, std::runtime_error if it is damaged.
Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name);

}  // namespace fanout::internal

// The text file that says what a search's checkpoint holds. A layer is saved once this names it.
// docs/large-searches.md documents the format.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::internal {

// What a folder is tied to, beside its fingerprint.
struct RuleHashes {
  uint64_t data = 0;
  uint64_t program = 0;  // 0 if the search has a name.
};

struct SearchQuestion {
  std::string kind{};  // "table", "layers", "bfs" or "bidirectional".
  std::string name{};  // The start of the user's, for messages.
  uint64_t fingerprint = 0;
  uint64_t processes = 1;
  std::optional<RuleHashes> rules{};  // Version 1 has none.
  bool may_miss_changes = false;      // In data that nobody has vouched for. It is not stored.
};

// Where a search with a bound stands. See breadth_first.cc.
struct PassState {
  int64_t threshold = 0;
  int64_t wanted_threshold = 0;  // Before the depth limit cut it down.
  int64_t last_threshold = 0;
  uint64_t last_states = 0;
  uint64_t states_in_failed_passes = 0;
  int64_t moves_at_least = 0;
};

// Each number is summed over the processes.
struct LayerEntry {
  uint64_t states = 0;  // With any that are pruned.
  uint64_t file = 0;    // Its number, or 0 if it has none.
  uint64_t checksum = 0;
};

struct Manifest {
  SearchQuestion question;
  std::string store = "none";  // That wrote the latest file.
  uint64_t files_made = 0;
  PassState pass{};
  std::array<std::vector<LayerEntry>, 2> sides{};  // By Direction, and then by depth.
};

std::string FormatManifest(const Manifest& manifest);

// Throws std::invalid_argument if the text is no manifest, std::runtime_error if it is damaged.
Manifest ParseManifest(std::string_view text, const std::string& file_name);

}  // namespace fanout::internal

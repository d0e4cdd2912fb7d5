// A checkpoint's text. docs/checkpoints.md documents the format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "counting/checkpoint.h"

namespace fanout::internal {

inline constexpr size_t kMaxCheckpointBytes = size_t{64} << 20;

// Appends the checksum line to the lines before it.
std::string WithChecksum(std::string body);
bool HasRightChecksum(std::string_view text);

std::string FormatCheckpoint(const Checkpoint& checkpoint);

// Throws std::invalid_argument if the text is no checkpoint, std::runtime_error if it is damaged.
Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name);

}  // namespace fanout::internal

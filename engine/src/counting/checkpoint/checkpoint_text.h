// A checkpoint's text. docs/checkpoints.md documents the format.
#pragma once

#include <string>
#include <string_view>

#include "counting/checkpoint/checkpoint.h"
#include "system/checked_text.h"

namespace fanout::internal {

std::string FormatCheckpoint(const Checkpoint& checkpoint);

// Throws std::invalid_argument if the text is no checkpoint, std::runtime_error if it is damaged.
Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name);

}  // namespace fanout::internal

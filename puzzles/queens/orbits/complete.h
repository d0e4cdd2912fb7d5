// Completes a board with given pieces in some way, quickly.
#pragma once

#include <optional>
#include <stop_token>

#include "queens/question.h"

namespace fanout::queens::internal {

// Always the same placement; or nothing if there is none, or if the stop token ended the search.
std::optional<Placement> CompleteBoard(const Question& question, const std::stop_token& stop);

}  // namespace fanout::queens::internal

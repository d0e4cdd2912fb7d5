// Which tree answers a question.
#pragma once

#include <memory>

#include "queens/tree.h"

namespace fanout::queens::internal {

std::unique_ptr<Tree> TreeFor(const Question& question, const Method& method,
                              Grain grain = Grain::kUnit);

}  // namespace fanout::queens::internal

// Which tree answers a question.
#pragma once

#include <array>
#include <memory>

#include "queens/tree.h"

namespace fanout::queens::internal {

std::unique_ptr<Tree> TreeFor(const Question& question, const Method& method,
                              Grain grain = Grain::kUnit);

// Two trees for one question that share neither split nor kernel.
std::array<std::unique_ptr<Tree>, 2> IndependentTreesFor(const Question& question,
                                                         const std::string& isa);

}  // namespace fanout::queens::internal

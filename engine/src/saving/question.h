// Tells one search from another, so that none goes on from another's checkpoint.
#pragma once

#include <string>

#include "fanout/internal/level/search_context.h"
#include "saving/manifest.h"

namespace fanout::internal {

// The engine cannot read a puzzle's rules, but it can try them. So the fingerprint covers a
// thousand states near and far, with their moves, ranks and bounds, beside the starts, the goals
// and the user's name for the search. A small change of rules slips through any sample, so there
// are also hashes of what the rules come from: the puzzle's data, and the program. All these are
// stored, and so must not change between releases.
SearchQuestion QuestionOf(SearchContext& context, std::string kind, Run starts,
                          const Goals& goals = {}, const Bounding& bounding = {});

// Words such as "is for 2 ranks, not 1"; or none, if they are the same.
std::string HowQuestionsDiffer(const SearchQuestion& found, const SearchQuestion& wanted);

}  // namespace fanout::internal

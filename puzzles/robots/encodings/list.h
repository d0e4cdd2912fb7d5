// The encodings that --encoding can name.
#pragma once

#include "robots/encodings/bitboard.h"
#include "robots/encodings/labelled.h"
#include "robots/encodings/rank.h"
#include "robots/encodings/sorted.h"

namespace fanout::robots::internal {

using EncodingList = encoding::List<LabelledEntry, SortedEntry, BitboardEntry, RankEntry>;

// The search under Solve(). It does just as the options say, and its path may list the robots in
// any order at each step.
PathResult<Cells> Search(const Grid& grid, const SearchOptions& options, std::string_view encoding);

}  // namespace fanout::robots::internal

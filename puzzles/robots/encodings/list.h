// The encodings that --encoding can name.
#pragma once

#include "robots/encodings/bitboard.h"
#include "robots/encodings/labelled.h"
#include "robots/encodings/rank.h"
#include "robots/encodings/sorted.h"

namespace fanout::robots::internal {

using EncodingList = encoding::List<LabelledEntry, SortedEntry, BitboardEntry, RankEntry>;

// The search under Solve(). It does just as the options say.
Solution Search(const Grid& grid, const SearchOptions& options, std::string_view encoding,
                const std::function<bool(const Solution&)>& visit = {});

}  // namespace fanout::robots::internal

// The encodings that --encoding can name.
#pragma once

#include "robots/encodings/bitboard.h"
#include "robots/encodings/labelled.h"
#include "robots/encodings/rank.h"
#include "robots/encodings/sorted.h"

namespace fanout::robots::internal {

using EncodingList = encoding::List<LabelledEntry, SortedEntry, BitboardEntry, RankEntry>;

}  // namespace fanout::robots::internal

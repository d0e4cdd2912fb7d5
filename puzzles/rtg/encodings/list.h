// The encodings that --encoding can name.
#pragma once

#include "rtg/encodings/counts.h"
#include "rtg/encodings/digits.h"
#include "rtg/encodings/items.h"
#include "rtg/encodings/pairs.h"

namespace fanout::rtg::internal {

using EncodingList = encoding::List<DigitsEntry, ItemsEntry, PairsEntry, CountsEntry>;

}  // namespace fanout::rtg::internal

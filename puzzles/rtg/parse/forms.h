// The forms that RTG's input comes in. A reader puts floors in the inventory, and returns false if
// the text is not in its form. It throws InputError if it is, but has a fault.
#pragma once

#include "rtg/parse/inventory.h"

namespace fanout::rtg::internal {

// "The first floor contains ..."
bool ReadSentences(Source& source, Inventory& inventory);

// "F2 . HG ." or "2: HG", a floor a line.
bool ReadLabelledFloors(Source& source, Inventory& inventory);

// From floor 1 up, a floor a line or a floor a list in brackets. In the source's first part.
bool ReadBareFloors(std::string_view text, Words words, Source& source, Inventory& inventory);

}  // namespace fanout::rtg::internal

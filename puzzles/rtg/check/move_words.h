// Reads one move in words, such as "up HG HM" or "take the tin microchip down to floor 2".
#pragma once

#include "rtg/check/written_steps.h"
#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

bool IsDirection(const Word& word);

// Whether the words are meant as a move, even a mistyped one, and so must not be skipped as prose.
bool LooksLikeMove(Words words);

// Whether they are a move that names an item, or would be but for one word.
bool IsNearlyMove(Words words, const naming::ElementFinder& elements);

// Throws InputError.
WrittenMove ReadMove(Words words, const naming::ElementFinder& elements);

}  // namespace fanout::rtg::internal

// Solves Going Together's cases in any order, and prints them in theirs.
#pragma once

#include <string_view>

#include "cli/invocation.h"

namespace fanout::cli {

// `text` is normalised, and has no fault. Under MPI, this is for the first rank.
void AnswerCases(Invocation& invocation, std::string_view text);

// What the other ranks do meanwhile.
void HelpWithLargeCases(Invocation& invocation);

}  // namespace fanout::cli

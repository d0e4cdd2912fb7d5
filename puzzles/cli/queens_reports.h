// The ways to answer a question about queens or superqueens.
#pragma once

#include "cli/invocation.h"

namespace fanout::cli {

void ReportCount(Invocation& invocation, const queens::Question& question);
void ReportEstimate(Invocation& invocation, const queens::Question& question);
void ReportList(Invocation& invocation, const queens::Question& question);
void ReportOne(Invocation& invocation, const queens::Question& question);

// If a picture is wanted, draws one of the boards that were counted.
void DrawExample(Invocation& invocation, const queens::Question& question,
                 const std::string& answer, bool has_boards);

}  // namespace fanout::cli

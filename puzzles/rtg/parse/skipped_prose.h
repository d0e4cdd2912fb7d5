// Makes sure that skipping the prose does not answer another question than the one meant.
#pragma once

#include <vector>

#include "rtg/parse/statements.h"

namespace fanout::rtg::internal {

// Those that the puzzle's own description makes, amid longer sentences.
std::vector<Statement> StatementsOfDescription(const Source& source);

// Throws InputError if the rest speaks of the elevator's place or load, the floors or the goal.
void RefuseProseOnRules(const Source& source, const Facility& facility);

}  // namespace fanout::rtg::internal

// Plain statements of the rules: "The elevator is on the second floor", "Capacity: 3", "Floors: 5".
#pragma once

#include <cstdint>
#include <vector>

#include "fanout/rtg.h"
#include "rtg/parse/words.h"

namespace fanout::rtg::internal {

enum class Subject : uint8_t { kElevatorFloor, kCapacity, kFloors };

struct Statement {
  Subject subject;
  int number;
  size_t line;
};

// Takes those that are a whole line or sentence out of the source, so they may stand anywhere.
std::vector<Statement> TakeStatements(Source& source);

// The facility comes with the highest floor that was read as its top, and with its elevator on
// floor 0 unless the floors say where. Throws InputError for a statement that is out of range, or
// disagrees with the floors or with another.
void ApplyStatements(const std::vector<Statement>& statements, Facility& facility);

}  // namespace fanout::rtg::internal

// Counts units of the join. kernel/count_units.cc is compiled once for each instruction set.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <stop_token>

#include "queens/join/unit.h"

namespace fanout::queens::internal {

class JoinKernel {
 public:
  virtual ~JoinKernel() = default;

  // Called from many threads at once. Once told to stop, it may return anything.
  virtual UnitCount CountUnit(const JoinUnit& unit, const std::stop_token& stop) = 0;
  // The core time that that would take. Of a large unit, it joins only a sample.
  virtual std::chrono::nanoseconds PriceUnit(const JoinUnit& unit, const std::stop_token& stop) = 0;
};

// What a kernel takes, once, for its table of quarters while that is being made.
inline constexpr size_t kJoinSharedBytes = size_t{24} << 20;
// With less than a unit needs, a thread joins it a part at a time, which is slower.
inline constexpr size_t kLeastJoinThreadBytes = size_t{16} << 20;
inline constexpr size_t kMostJoinThreadBytes = size_t{400} << 20;

using MakeJoinKernel = std::unique_ptr<JoinKernel>(const Rules& rules, size_t thread_bytes);

MakeJoinKernel JoinPortably;
MakeJoinKernel JoinWithNeon;
MakeJoinKernel JoinWithSse4;
MakeJoinKernel JoinWithAvx2;
MakeJoinKernel JoinWithAvx512bw;
MakeJoinKernel JoinWithAvx512;

}  // namespace fanout::queens::internal

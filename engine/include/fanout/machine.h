// What the machine offers and what this process has used: for choosing options, and for reports.
#pragma once

#include <chrono>
#include <cstddef>

#include "fanout/outcome.h"

namespace fanout {

// How many cores a process may run on. The default is this one.
int AllowedCores(int process_id = 0);

// This process's AllowedCores(), or its container's CPU quota if that is less.
int AvailableCores();

// How much more memory this process could take before its machine or its container ran out.
size_t AvailableBytes();

size_t PeakResidentBytes();

// Gives back what is free, and counts the peak from now. Returns false if the system does not allow
// it.
bool ResetPeakResidentBytes();

class Stopwatch {
 public:
  Seconds Elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace fanout

// What one worker has done in a search, and for how long.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "fanout/internal/system/memory.h"
#include "fanout/search_options.h"

namespace fanout::internal {

enum class Phase { kGenerate, kCanonicalise, kProbe, kNone };

class Meter {
 public:
  explicit Meter(bool times_phases) : times_phases_(times_phases) {}

  void CountSuccessors(uint64_t count) { successors_ += count; }

  SearchCost Cost() const {
    const auto in = [&](Phase phase) { return spent_[static_cast<size_t>(phase)]; };
    if (!times_phases_) return {.successors = successors_};
    return {.successors = successors_,
            .phases = {{in(Phase::kGenerate), in(Phase::kCanonicalise), in(Phase::kProbe)}}};
  }

 private:
  friend class InPhase;
  using Clock = std::chrono::steady_clock;

  // Returns the phase that has ended.
  [[gnu::noinline]] Phase SwitchTo(Phase phase) {
    const Clock::time_point now = Clock::now();
    spent_[static_cast<size_t>(phase_)] += now - std::exchange(since_, now);
    return std::exchange(phase_, phase);
  }

  bool times_phases_;
  uint64_t successors_ = 0;
  Phase phase_ = Phase::kNone;
  Clock::time_point since_ = times_phases_ ? Clock::now() : Clock::time_point();
  std::array<Clock::duration, 4> spent_{};
  [[maybe_unused]] std::array<std::byte, kCacheLinePair> padding_{};
};

// Charges a phase with the time until it is destroyed, but for that in phases within it.
class InPhase {
 public:
  // `meter` may be null.
  InPhase(Meter* meter, Phase phase)
      : meter_(meter != nullptr && meter->times_phases_ ? meter : nullptr),
        outer_(meter_ != nullptr ? meter_->SwitchTo(phase) : phase) {}
  InPhase(const InPhase&) = delete;
  InPhase& operator=(const InPhase&) = delete;
  ~InPhase() {
    if (meter_ != nullptr) meter_->SwitchTo(outer_);
  }

 private:
  Meter* meter_;
  Phase outer_;
};

}  // namespace fanout::internal

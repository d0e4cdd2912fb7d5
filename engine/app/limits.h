// The threads, time and memory that a command may use, and the signals that stop it.
#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>

#include "app/console.h"
#include "app/interrupt.h"
#include "fanout/budget.h"
#include "fanout/cluster.h"

namespace fanout::app {

struct AskedLimits {
  int threads = 0;  // 0 for every core.
  Seconds time = kNoTimeLimit;
  size_t memory = 0;  // 0 for most of what is free.
};

class Limits {
 public:
  // For the whole process. It says so if there are fewer threads than were asked for, or if they
  // will be starved.
  Limits(AskedLimits asked, const Cluster* cluster, Console& console);
  // For a part of the work of `whole`, which has the memory limit and the signals.
  Limits(Limits& whole, int threads, Seconds time);
  Limits(const Limits&) = delete;

  const Cluster* cluster() const { return cluster_; }
  size_t memory_limit() const { return asked_.memory; }

  // It counts the cores only when it is first asked, since that takes longer than a small search.
  int threads() const;
  void LowerThreadsTo(int threads) { asked_.threads = threads; }

  Seconds Elapsed() const { return clock_.Elapsed(); }
  Seconds TimeLeft() const { return asked_.time - Elapsed(); }
  void RestartClock() { clock_ = {}; }

  // What is left of them.
  Budget BudgetFromNow();

  // From the first call of any of these on, signals stop the work instead of ending the process.
  std::stop_token Stop() { return interrupt().at_signal(); }
  // It stops at the time limit too: for work that takes no time limit of its own.
  std::stop_token StopInTime() { return interrupt().at_signal_or_time(); }
  std::optional<Outcome> ReasonToStop() { return Budget(TimeLeft(), Stop()).ReasonToStop(); }
  // Ends the command, with nothing more proved.
  void ThrowIfStopped() { Budget(TimeLeft(), Stop()).ThrowIfStopped(); }

  // When it is false, a moment's work may go unwatched: a signal then simply ends the process.
  bool MustWatch() const {
    return whole_->interrupt_ || cluster_ != nullptr || asked_.time != kNoTimeLimit;
  }

 private:
  Interrupt& interrupt();

  AskedLimits asked_;
  const Cluster* cluster_;
  Console& console_;
  Limits* whole_ = this;
  Stopwatch clock_;
  std::optional<Interrupt> interrupt_;
};

}  // namespace fanout::app

// A process's work queue in a cluster. It keeps a few ranges ready for its workers, and sends their
// reports to the scheduler, in the first process, in return for more. A fast process runs out
// sooner, so it gets more.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cluster/network.h"
#include "counting/scheduler.h"

namespace fanout::internal {

class ClusterQueue final : public WorkQueue {
 public:
  // `scheduler` is null in every process but the first.
  ClusterQueue(Network& network, Scheduler* scheduler, size_t workers)
      : network_(network), scheduler_(scheduler), ranges_to_keep_(3 * workers) {}

  std::optional<UnitRange> NextRange(uint64_t units, const std::stop_token& stop) override;
  void Record(const Report& report) override;

  // All processes call it together. It passes on this one's reason to stop, and returns how the
  // count has ended, if it has: the same in every process.
  std::optional<Outcome> Synchronise(std::optional<Outcome> reason_to_stop);

 private:
  std::string Request(std::optional<Outcome> reason_to_stop);
  std::vector<std::string> Replies(const std::vector<std::string>& requests);

  Network& network_;
  Scheduler* scheduler_;
  size_t ranges_to_keep_;

  std::mutex mutex_;
  std::condition_variable_any ranges_arrived_;
  std::deque<UnitRange> ranges_;
  std::vector<Report> reports_;
  uint64_t units_per_range_ = 1;
};

}  // namespace fanout::internal

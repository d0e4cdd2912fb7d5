// A process's work queue in a cluster. It keeps a few ranges ready for its workers, and sends their
// reports to the scheduler, in the first process, in return for more. A fast process runs out
// sooner, so it gets more.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cluster/network.h"
#include "counting/run/scheduler.h"

namespace fanout::internal {

class ClusterQueue final : public WorkQueue {
 public:
  // `scheduler` is null in every process but the first.
  ClusterQueue(Network& network, Scheduler* scheduler, size_t workers)
      : network_(network), scheduler_(scheduler), ranges_to_keep_(3 * workers) {}

  std::optional<UnitRange> NextRange(size_t /*worker*/, uint64_t units,
                                     const std::stop_token& stop) override {
    std::unique_lock lock(mutex_);
    units_per_range_ = units;
    ranges_arrived_.wait(lock, stop, [&] { return !ranges_.empty(); });
    if (stop.stop_requested()) return std::nullopt;
    const UnitRange range = ranges_.front();
    ranges_.pop_front();
    return range;
  }

  void Record(const Report& report) override {
    const std::scoped_lock lock(mutex_);
    reports_.emplace_back(report).process = network_.process();
  }

  // All processes call it together. It passes on this one's reason to stop, and returns how the
  // count has ended, if it has: the same in every process.
  std::optional<Outcome> Synchronise(std::optional<Outcome> reason_to_stop) {
    const std::string request = Request(reason_to_stop);
    std::vector<std::string_view> outgoing(network_.processes());
    std::vector<std::string> incoming;
    outgoing.front() = request;
    network_.Exchange(outgoing, incoming);

    const auto replies =
        scheduler_ != nullptr ? Replies(incoming) : std::vector<std::string>(network_.processes());
    outgoing.assign(replies.begin(), replies.end());
    network_.Exchange(outgoing, incoming);

    const std::scoped_lock lock(mutex_);
    for (const UnitRange& range : ItemsOf<UnitRange>(incoming.front())) ranges_.push_back(range);
    ranges_arrived_.notify_all();
    return HeaderOf(incoming.front()).ending;
  }

 private:
  // A request is this, then reports. A reply is this, then ranges.
  struct Header {
    std::optional<Outcome> ending{};
    uint64_t ranges_wanted = 0;
    uint64_t units_per_range = 0;
  };

  template <typename Item>
  static std::string Pack(const Header& header, const std::vector<Item>& items) {
    return std::string(BytesOf<Header>({&header, 1})).append(BytesOf<Item>(items));
  }

  static Header HeaderOf(std::string_view message) {
    return ValuesOf<Header>(message.substr(0, sizeof(Header))).front();
  }

  template <typename Item>
  static std::vector<Item> ItemsOf(std::string_view message) {
    return ValuesOf<Item>(message.substr(sizeof(Header)));
  }

  std::string Request(std::optional<Outcome> reason_to_stop) {
    const std::scoped_lock lock(mutex_);
    return Pack({reason_to_stop, ranges_to_keep_ - ranges_.size(), units_per_range_},
                std::exchange(reports_, {}));
  }

  std::vector<std::string> Replies(const std::vector<std::string>& requests) {
    std::optional<Outcome> ending;
    for (const std::string& request : requests) {
      for (const Report& report : ItemsOf<Report>(request)) scheduler_->Record(report);
      if (!ending) ending = HeaderOf(request).ending;
    }
    if (scheduler_->IsFinished()) ending = Outcome::kExhausted;

    std::vector<std::string> replies;
    for (const std::string& request : requests) {
      const Header wanted = HeaderOf(request);
      std::vector<UnitRange> ranges;
      while (!ending && ranges.size() < wanted.ranges_wanted) {
        const std::optional<UnitRange> range = scheduler_->NextRange(0, wanted.units_per_range, {});
        if (!range) break;
        ranges.push_back(*range);
      }
      replies.push_back(Pack({ending}, ranges));
    }
    return replies;
  }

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

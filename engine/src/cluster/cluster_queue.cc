#include "cluster/cluster_queue.h"

#include <utility>

namespace fanout::internal {
namespace {

// A request is this, then reports. A reply is this, then ranges.
struct Header {
  std::optional<Outcome> ending{};
  uint64_t ranges_wanted = 0;
  uint64_t units_per_range = 0;
};

template <typename Item>
std::string Pack(const Header& header, const std::vector<Item>& items) {
  return std::string(BytesOf<Header>({&header, 1})).append(BytesOf<Item>(items));
}

Header HeaderOf(std::string_view message) {
  return ValuesOf<Header>(message.substr(0, sizeof(Header))).front();
}

template <typename Item>
std::vector<Item> ItemsOf(std::string_view message) {
  return ValuesOf<Item>(message.substr(sizeof(Header)));
}

}  // namespace

std::optional<UnitRange> ClusterQueue::NextRange(uint64_t units, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  units_per_range_ = units;
  ranges_arrived_.wait(lock, stop, [&] { return !ranges_.empty(); });
  if (stop.stop_requested()) return std::nullopt;
  const UnitRange range = ranges_.front();
  ranges_.pop_front();
  return range;
}

void ClusterQueue::Record(const Report& report) {
  const std::scoped_lock lock(mutex_);
  reports_.push_back(report);
}

std::string ClusterQueue::Request(std::optional<Outcome> reason_to_stop) {
  const std::scoped_lock lock(mutex_);
  return Pack({reason_to_stop, ranges_to_keep_ - ranges_.size(), units_per_range_},
              std::exchange(reports_, {}));
}

std::vector<std::string> ClusterQueue::Replies(const std::vector<std::string>& requests) {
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
      const std::optional<UnitRange> range = scheduler_->NextRange(wanted.units_per_range, {});
      if (!range) break;
      ranges.push_back(*range);
    }
    replies.push_back(Pack({ending}, ranges));
  }
  return replies;
}

std::optional<Outcome> ClusterQueue::Synchronise(std::optional<Outcome> reason_to_stop) {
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

}  // namespace fanout::internal

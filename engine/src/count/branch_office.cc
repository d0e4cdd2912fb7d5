#include "count/branch_office.h"

#include <utility>

namespace fanout::internal {
namespace {

// An order is this, then reports. A delivery is this, then ranges.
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

std::optional<UnitRange> BranchOffice::Assign(uint64_t units, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  units_per_range_ = units;
  restocked_.wait(lock, stop, [&] { return !stock_.empty(); });
  if (stop.stop_requested()) return std::nullopt;
  const UnitRange range = stock_.front();
  stock_.pop_front();
  return range;
}

void BranchOffice::HandIn(const Report& report) {
  const std::scoped_lock lock(mutex_);
  reports_.push_back(report);
}

std::string BranchOffice::Order(std::optional<Outcome> reason_to_stop) {
  const std::scoped_lock lock(mutex_);
  return Pack({reason_to_stop, full_stock_ - stock_.size(), units_per_range_},
              std::exchange(reports_, {}));
}

std::vector<std::string> BranchOffice::Fill(const std::vector<std::string>& orders) {
  std::optional<Outcome> ending;
  for (const std::string& order : orders) {
    for (const Report& report : ItemsOf<Report>(order)) head_->HandIn(report);
    if (!ending) ending = HeaderOf(order).ending;
  }
  if (head_->IsFinished()) ending = Outcome::kExhausted;

  std::vector<std::string> deliveries;
  for (const std::string& order : orders) {
    const Header wish = HeaderOf(order);
    std::vector<UnitRange> ranges;
    while (!ending && ranges.size() < wish.ranges_wanted) {
      const std::optional<UnitRange> range = head_->Assign(wish.units_per_range, {});
      if (!range) break;
      ranges.push_back(*range);
    }
    deliveries.push_back(Pack({ending}, ranges));
  }
  return deliveries;
}

std::optional<Outcome> BranchOffice::Trade(std::optional<Outcome> reason_to_stop) {
  const std::string order = Order(reason_to_stop);
  std::vector<std::string_view> outgoing(network_.size());
  std::vector<std::string> incoming;
  outgoing.front() = order;
  network_.Exchange(outgoing, incoming);

  const auto deliveries =
      head_ != nullptr ? Fill(incoming) : std::vector<std::string>(network_.size());
  outgoing.assign(deliveries.begin(), deliveries.end());
  network_.Exchange(outgoing, incoming);

  const std::scoped_lock lock(mutex_);
  for (const UnitRange& range : ItemsOf<UnitRange>(incoming.front())) stock_.push_back(range);
  restocked_.notify_all();
  return HeaderOf(incoming.front()).ending;
}

}  // namespace fanout::internal

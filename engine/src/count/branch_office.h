// A rank's office in a cluster. It keeps a few ranges in stock for its workers, and trades their
// reports for new ranges with the head office on rank 0. A fast rank empties its stock sooner, so
// it gets more.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "count/office.h"
#include "fanout/internal/network.h"

namespace fanout::internal {

class BranchOffice final : public Office {
 public:
  // `head` is null on every rank but 0.
  BranchOffice(Network& network, HeadOffice* head, size_t workers)
      : network_(network), head_(head), full_stock_(3 * workers) {}

  std::optional<UnitRange> Assign(uint64_t units, const std::stop_token& stop) override;
  void HandIn(const Report& report) override;

  // One round of trade, which all ranks make together. Passes on this rank's reason to stop, and
  // returns how the count has ended, if it has: the same on every rank.
  std::optional<Outcome> Trade(std::optional<Outcome> reason_to_stop);

 private:
  std::string Order(std::optional<Outcome> reason_to_stop);
  std::vector<std::string> Fill(const std::vector<std::string>& orders);

  Network& network_;
  HeadOffice* head_;
  size_t full_stock_;

  std::mutex mutex_;
  std::condition_variable_any restocked_;
  std::deque<UnitRange> stock_;
  std::vector<Report> reports_;
  uint64_t units_per_range_ = 1;
};

}  // namespace fanout::internal

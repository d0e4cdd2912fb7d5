// The join's kernel. It is compiled once for each instruction set, with FANOUT_KERNEL_NAME as its
// entry.
#include <array>
#include <memory>

#include "queens/join/kernel.h"
#include "queens/join/kernel/unit_counter-inl.h"
#include "queens/kernel_parts/workspaces.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {
namespace {

class Kernel final : public JoinKernel {
 public:
  Kernel(const Rules& rules, size_t thread_bytes) : rules_(rules), thread_bytes_(thread_bytes) {}

  UnitCount CountUnit(const JoinUnit& unit, const std::stop_token& stop) override {
    return counters_.Lend([&](UnitCounter& counter) { return counter.Count(unit, stop, nullptr); });
  }

  std::chrono::nanoseconds PriceUnit(const JoinUnit& unit, const std::stop_token& stop) override {
    return counters_.Lend([&](UnitCounter& counter) {
      StepSampler sampler(StrideOfSamples(), unit.top);
      counter.Count(unit, stop, &sampler);
      return sampler.WholeTime();
    });
  }

 private:
  // So that a sample takes a fraction of a second. The strides are primes, which no unit's steps
  // keep in time with.
  uint32_t StrideOfSamples() const {
    constexpr int kFirstSize = 25;
    constexpr std::array<uint32_t, 5> kOfSuperqueens{1, 1, 3, 17, 5};
    constexpr std::array<uint32_t, 5> kOfQueens{7, 17, 5, 211, 61};
    if (rules_.size() < kFirstSize) return 1;
    return (rules_.has_knight_moves() ? kOfSuperqueens
                                      : kOfQueens)[static_cast<size_t>(rules_.size() - kFirstSize)];
  }

  std::unique_ptr<UnitCounter> MakeCounter() {
    if (!table_)
      table_ = std::make_unique<QuarterTable>(
          rules_, std::max(InnerRows(rules_.size()), OuterRows(rules_.size())));
    return std::make_unique<UnitCounter>(rules_, *table_, thread_bytes_ - sizeof(UnitCounter));
  }

  Rules rules_;
  size_t thread_bytes_;
  std::unique_ptr<QuarterTable> table_;
  Workspaces<UnitCounter> counters_{[this] { return MakeCounter(); }};
};

}  // namespace

std::unique_ptr<JoinKernel> MakeKernel(const Rules& rules, size_t thread_bytes) {
  return std::make_unique<Kernel>(rules, thread_bytes);
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace fanout::queens::internal {

std::unique_ptr<JoinKernel> FANOUT_KERNEL_NAME(const Rules& rules, size_t thread_bytes) {
  return HWY_NAMESPACE::MakeKernel(rules, thread_bytes);
}

}  // namespace fanout::queens::internal

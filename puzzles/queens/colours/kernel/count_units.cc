// The kernel for colours. It is compiled once for each instruction set, with FANOUT_KERNEL_NAME as
// its entry.
#include <memory>

#include "queens/colours/kernel.h"
#include "queens/colours/kernel/tile_counter-inl.h"
#include "queens/kernel_parts/workspaces.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {
namespace {

class Kernel final : public ColourKernel {
 public:
  explicit Kernel(const ColourSettings& settings) : settings_(settings) {}

  Count CountTile(const Tile& tile, const std::stop_token& stop) override {
    return workspaces_.Lend([&](ColourWorkspace& workspace) {
      return TileCounter(settings_, tile, stop, workspace).CountBoards();
    });
  }

  std::chrono::nanoseconds PriceTile(const Tile& tile, uint32_t seed,
                                     const std::stop_token& stop) override {
    return workspaces_.Lend([&](ColourWorkspace& workspace) {
      return TileCounter(settings_, tile, stop, workspace).Price(seed);
    });
  }

 private:
  ColourSettings settings_;
  Workspaces<ColourWorkspace> workspaces_{
      [this] { return std::make_unique<ColourWorkspace>(settings_); }};
};

}  // namespace

std::unique_ptr<ColourKernel> MakeKernel(const ColourSettings& settings) {
  return std::make_unique<Kernel>(settings);
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();

namespace fanout::queens::internal {

std::unique_ptr<ColourKernel> FANOUT_KERNEL_NAME(const ColourSettings& settings) {
  return HWY_NAMESPACE::colours::MakeKernel(settings);
}

}  // namespace fanout::queens::internal

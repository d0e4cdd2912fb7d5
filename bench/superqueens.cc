// superqueens/METHOD/N: each way to count, on one thread.
// schedule/superqueens/N: a simulation of 256 cores, from the measured time of every unit.
#include <algorithm>
#include <queue>

#include "baselines/baselines.h"
#include "counting/pacing.h"
#include "counting/units.h"
#include "harness.h"
#include "queens/routes.h"
#include "reference/published.h"
#include "system/core_clock.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

std::vector<Seconds> UnitTimes(int size) {
  const auto tree = queens::internal::TreeFor({size}, {queens::Split::kCentre});
  const internal::Numbering numbering(*tree, {});
  std::vector<Seconds> times;
  Count total = 0;
  for (internal::Walker walker(numbering); walker.position() < numbering.end();) {
    if (!walker.TryDescend()) continue;
    internal::CoreClock clock;
    total += walker.CountBelow({});
    times.push_back(clock.Lap());
    walker.Skip();
  }
  Check(total == published::kSuperqueens.at(static_cast<size_t>(size)));
  return times;
}

// A unit takes microseconds, so one interrupt in the timing would set the end of the whole run.
std::vector<Seconds> MedianUnitTimes(int size) {
  std::vector<Seconds> times = UnitTimes(size);
  const std::vector<Seconds> second = UnitTimes(size);
  const std::vector<Seconds> third = UnitTimes(size);
  for (size_t unit = 0; unit < times.size(); ++unit) {
    const auto [low, high] = std::minmax(second[unit], third[unit]);
    times[unit] = std::clamp(times[unit], low, high);
  }
  return times;
}

// Deals the units as the driver does, but at no cost.
Measurement SimulateSchedule(int size) {
  constexpr size_t kCores = 256;
  const std::vector<Seconds> times = MedianUnitTimes(size);
  using Core = std::pair<Seconds, uint64_t>;  // When it is next free, and how many units it takes.
  std::priority_queue<Core, std::vector<Core>, std::greater<>> cores(
      {}, std::vector(kCores, Core{0, 1}));
  Seconds work{};
  Seconds end{};
  for (size_t next = 0; next < times.size();) {
    const auto [now, units] = cores.top();
    cores.pop();
    Seconds taken{};
    for (uint64_t i = 0; i < units && next < times.size(); ++i) taken += times[next++];
    cores.emplace(now + taken,
                  internal::NextRangeUnits(units, taken, internal::RangeTime(now + taken, false)));
    work += taken;
    end = std::max(end, now + taken);
  }
  return {work.count(),
          {{"items", static_cast<double>(times.size())}, {"busy", work / (end * kCores)}}};
}

void RegisterSizes(const std::string& method, int largest,
                   const std::function<double(int)>& count) {
  for (int size = BySize(12, 14, 14, 16); size <= std::max(largest, 12); ++size) {
    Register(
        "superqueens/" + method + '/' + std::to_string(size),
        [=] { return Time([&] { return count(size); }); },
        size + 1 >= largest ? Pace::kSlow : Pace::kNormal);
  }
}

}  // namespace

void RegisterSuperqueens() {
  // About the same time for each method's largest board.
  const int largest = BySize(12, 18, 19, 21);
  RegisterSizes("textbook", largest - 2, [](int size) {
    const uint64_t count = baselines::SuperqueensMirror(size);
    Check(count == published::kSuperqueens.at(static_cast<size_t>(size)));
    return static_cast<double>(count);
  });
  for (const std::string& isa : queens::InstructionSets()) {
    const int most = isa == "portable" ? largest - 1 : largest;
    RegisterSizes("centre-" + isa, most, [=](int size) {
      return CountSuperqueens(size, {queens::Split::kCentre, isa}, 1);
    });
    RegisterSizes("first-row-" + isa, most - 1, [=](int size) {
      return CountSuperqueens(size, {queens::Split::kFirstRow, isa}, 1);
    });
  }
  for (int size = BySize(14, 18, 18, 18); size <= BySize(14, 18, 20, 21); ++size) {
    Register(
        "schedule/superqueens/" + std::to_string(size), [=] { return SimulateSchedule(size); },
        Pace::kSlow);
  }
}

}  // namespace fanout::bench

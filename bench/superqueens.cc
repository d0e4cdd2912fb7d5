// superqueens/METHOD/N: each way to count, on one thread.
#include <algorithm>

#include "baselines/baselines.h"
#include "harness.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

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
}

}  // namespace fanout::bench

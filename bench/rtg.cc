// versus/rtg/... and rtg/...: the elevator puzzle, from seven pairs to a thousand.
#include "reference/rtg.h"

#include <random>

#include <absl/strings/str_format.h>

#include "baselines/baselines.h"
#include "duel.h"
#include "process.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

Words RtgCommand(const std::string& digits, const Words& more = {}) {
  return CommandLine("fanout", "rtg --state " + digits, more);
}

void RegisterBothParts() {
  const Measure textbook = Timed([] {
    for (const auto& [digits, moves] : kRealLayouts) {
      Check(baselines::RtgTextbook(digits) == moves);
      Check(baselines::RtgTextbook(digits + std::string("1111")) == moves + 24);
    }
    return 0;
  });
  const Measure fresh_searches = [] {
    Measurement sum;
    for (const auto& [digits, moves] : kRealLayouts) {
      const std::string records = RunProcess(RtgCommand(digits, {"--json"})).output;
      Check(SumOf("moves", records) == (2 * moves) + 24);
      sum.seconds += SumOf("seconds", records);
    }
    return sum;
  };
  Duel("rtg/search",
       "The searches alone: fanout's in fresh processes, and the textbook's in a running one",
       textbook, fresh_searches, Pace::kNormal);

  const auto processes = [](const std::function<Words(const std::string&)>& command) {
    return Timed([=] {
      for (const auto& [digits, moves] : kRealLayouts) {
        TimeProcess(command(digits),
                    std::to_string(moves) + "\nPart 2: " + std::to_string(moves + 24));
      }
      return 0;
    });
  };
  Duel("rtg/process", "Four whole processes, one for each layout",
       processes([](const std::string& digits) {
         return CommandLine("baseline", "rtg_textbook", {digits, digits + "1111"});
       }),
       processes([](const std::string& digits) { return RtgCommand(digits); }), Pace::kNormal);
}

// Every real layout has five pairs.
Measure WithPairs(const std::string& digits, int pairs, int moves,
                  const std::string& options = "") {
  return Fanout(absl::StrFormat("rtg --state %s --extra-pairs %d%s", digits, pairs - 5, options),
                absl::StrFormat("\"moves\":%d,", moves));
}

void RegisterManyPairs() {
  for (const auto& [digits, moves] : kRealLayouts) {
    for (const int pairs : {10, 25, 100, 1000}) {
      if (pairs > BySize(10, 1000, 1000, 1000)) break;
      Register(absl::StrFormat("rtg/many-pairs/%s/%d", digits, pairs),
               WithPairs(digits, pairs, moves + (12 * (pairs - 5))), Pace::kSlow);
    }
  }
}

// No baseline finishes these, so the moves are fanout's own answers.
void RegisterOtherBuildings() {
  const auto add = [](const RealLayout& layout, int floors, int capacity, int pairs, int moves) {
    Register(
        absl::StrFormat("rtg/buildings/%s/%d-floors-%d-items", layout.digits, floors, capacity),
        WithPairs(layout.digits, pairs, moves,
                  absl::StrFormat(" --floors %d --capacity %d", floors, capacity)),
        Pace::kSlow,
        absl::StrFormat("%d pairs, %d floors, an elevator for %d: %d moves", pairs, floors,
                        capacity, moves));
  };
  const RealLayout& hard = kRealLayouts[0];
  const RealLayout& easy = kRealLayouts[1];
  add(easy, 5, 2, 500, 7974);
  add(easy, 8, 2, 7, 161);
  add(easy, 4, 3, 1000, 5989);
  if (ChosenSize() < Size::kSmall) return;
  add(hard, 5, 2, 20, 288);
  add(hard, 8, 2, 7, 151);
  add(hard, 4, 3, 200, 1187);
  add(hard, 4, 4, 1000, 3989);
}

rtg::Facility RandomSafeStart(size_t pairs, std::mt19937& random) {
  const auto irradiated = 1 + (random() % 15);
  const auto has_generators = [&](int floor) { return ((irradiated >> (floor - 1)) & 1) != 0; };
  rtg::Facility facility;
  while (facility.start.pairs.size() < pairs) {
    const rtg::Pair pair{1 + static_cast<int>(random() % 4), 1 + static_cast<int>(random() % 4)};
    if (has_generators(pair.generator) &&
        (pair.chip == pair.generator || !has_generators(pair.chip))) {
      facility.start.pairs.push_back(pair);
    }
  }
  facility.start.elevator = facility.start.pairs.front().generator;
  return facility;
}

Measurement SolveRandomStarts(size_t starts, size_t pairs) {
  std::mt19937 random(1);
  std::vector<double> seconds;
  double unsolvable = 0;
  while (seconds.size() < starts) {
    const rtg::Facility facility = RandomSafeStart(pairs, random);
    const Finished finished =
        RunProcess(RtgCommand(rtg::ToDigits(facility.start), {"--part", "1", "-q"}));
    seconds.push_back(finished.seconds);
    const rtg::Solution solution = rtg::Solve(facility);
    Check(finished.output ==
          (solution.moves ? std::to_string(*solution.moves) : "no solution") + '\n');
    Check(!solution.moves || reference::SolvesRtg(solution.path, facility));
    if (!solution.moves) ++unsolvable;
  }
  Measurement measurement = MedianAndWorst(seconds);
  measurement.counters["starts"] = static_cast<double>(starts);
  measurement.counters["unsolvable"] = unsolvable;
  return measurement;
}

}  // namespace

void RegisterRtg() {
  RegisterBothParts();
  RegisterManyPairs();
  RegisterOtherBuildings();
  const size_t starts = BySize<size_t>(3, 50, 200, 500);
  Register("rtg/random-starts/100", [=] { return SolveRandomStarts(starts, 100); }, Pace::kOnce);
}

}  // namespace fanout::bench

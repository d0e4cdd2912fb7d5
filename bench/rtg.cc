// target/rtg/... and rtg/...: the elevator puzzle, from seven pairs to a thousand.
#include "reference/rtg.h"

#include <algorithm>
#include <random>

#include "baselines/baselines.h"
#include "duel.h"
#include "process.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

Words FanoutOn(const std::string& digits, const Words& more = {}) {
  Words words{Sibling("fanout"), "rtg", "--state", digits};
  words.insert(words.end(), more.begin(), more.end());
  return words;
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
      const std::string records = RunProcess(FanoutOn(digits, {"--json"})).output;
      Check(SumOf("moves", records) == (2 * moves) + 24);
      sum.seconds += SumOf("seconds", records);
    }
    return sum;
  };
  Duel("rtg/search",
       "RTG, both parts of the four real layouts, search alone, each layout in a fresh process, "
       "against rtg_textbook in a running one",
       {80}, textbook, fresh_searches, Pace::kNormal);

  const auto processes = [](const std::function<Words(const std::string&)>& command) {
    return Timed([=] {
      for (const auto& [digits, moves] : kRealLayouts) {
        TimeProcess(command(digits),
                    std::to_string(moves) + "\nPart 2: " + std::to_string(moves + 24));
      }
      return 0;
    });
  };
  Duel("rtg/process", "The same as four whole processes", {3},
       processes([](const std::string& digits) {
         return Words{Sibling("baseline"), "rtg_textbook", digits, digits + "1111"};
       }),
       processes([](const std::string& digits) { return FanoutOn(digits); }), Pace::kNormal);
}

Measure WithExtraPairs(const RealLayout& layout, int pairs, Words options) {
  options.insert(options.end(), {"--extra-pairs", std::to_string(pairs), "--json"});
  const std::string answer = "\"moves\":" + std::to_string(layout.moves + (12 * pairs));
  return [=] { return TimeProcess(FanoutOn(layout.digits, options), answer); };
}

void RegisterManyPairs() {
  const int few = BySize(2, 11, 35, 35);
  const int many = BySize(20, 995, 995, 995);
  for (const RealLayout& layout : kRealLayouts) {
    Duel(std::string("rtg/many-pairs/") + layout.digits,
         std::string("RTG ") + layout.digits + " with " + std::to_string(many) +
             " extra pairs and every state of its path, against breadth-first search with " +
             std::to_string(few),
         {10}, WithExtraPairs(layout, few, {"--algorithm", "bfs"}),
         WithExtraPairs(layout, many, {}));
  }
  const auto on_threads = [&](const char* threads) {
    return WithExtraPairs(kRealLayouts[0], few,
                          {"--algorithm", "bfs", "--memory-limit", "4G", "-t", threads});
  };
  Duel("rtg/two-threads",
       "RTG with " + std::to_string(few + 5) +
           " pairs, breadth first, within 4 GiB, two threads against one",
       {1.7}, on_threads("1"), on_threads("2"));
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
  constexpr double kSecondsAllowed = 10;
  std::mt19937 random(1);
  std::vector<double> seconds;
  double unsolvable = 0;
  while (seconds.size() < starts) {
    const rtg::Facility facility = RandomSafeStart(pairs, random);
    const Finished finished =
        RunProcess(FanoutOn(rtg::ToDigits(facility.start), {"--part", "1", "-q"}));
    seconds.push_back(finished.seconds);
    const rtg::Solution solution = rtg::Solve(facility);
    Check(finished.output ==
          (solution.moves ? std::to_string(*solution.moves) : "no solution") + '\n');
    Check(!solution.moves || reference::SolvesRtg(solution.path, facility));
    if (!solution.moves) ++unsolvable;
  }
  const auto settled =
      std::ranges::count_if(seconds, [](double own) { return own <= kSecondsAllowed; });
  return {Median(seconds),
          {{"starts", static_cast<double>(starts)},
           {"settled", static_cast<double>(settled)},
           {"unsolvable", unsolvable},
           {"worst_seconds", std::ranges::max(seconds)}}};
}

}  // namespace

void RegisterRtg() {
  RegisterBothParts();
  RegisterManyPairs();
  const size_t starts = BySize<size_t>(3, 50, 500, 500);
  Register("rtg/random-starts/100", [=] { return SolveRandomStarts(starts, 100); }, Pace::kOnce);
}

}  // namespace fanout::bench

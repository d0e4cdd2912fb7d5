// Knuth's estimate of a backtracking tree (Mathematics of Computation 29, 1975): descend at random,
// count what lies below, and divide by the chance of having come that way. Its mean is the count.
#include <algorithm>
#include <cmath>
#include <vector>

#include "counting/units.h"
#include "fanout/internal/system/mix.h"
#include "fanout/internal/system/stop_conditions.h"
#include "fanout/thread_team.h"
#include "system/core_clock.h"

namespace fanout::internal {
namespace {

constexpr double kWantedError = 0.01;
constexpr size_t kSamplesPerRound = 512;
// Error bars from a few lucky samples would be far too narrow.
constexpr uint64_t kEnoughHits = 1000;
constexpr uint64_t kMaxSamples = uint64_t{1} << 20;

struct Sample {
  double count = 0;
  double core_seconds = 0;
};

class RunningMean {
 public:
  void Add(double value) {
    samples_ += 1;
    const double deviation = value - mean_;
    mean_ += deviation / samples_;
    squares_ += deviation * (value - mean_);
  }

  double mean() const { return mean_; }
  double Error95() const { return 1.96 * std::sqrt(squares_ / (samples_ - 1) / samples_); }

 private:
  double samples_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

// Descends by picking each child with a chance in proportion to its guessed size.
Sample TakeSample(const AnyTree& tree, uint64_t seed, const std::stop_token& stop) {
  // Repeatable random numbers below 1, cheap enough to seed afresh for every sample.
  auto random = [counter = Mix(Mix(seed))]() mutable {
    return static_cast<double>(Mix(Mix(counter += kGoldenRatio)) >> 11) * 0x1p-53;
  };
  AnyTree::Node node = tree.Root();
  double chance = 1;
  for (int depth = 0; depth < tree.SampleDepth(); ++depth) {
    const AnyTree::Node parent = std::exchange(node, {});
    double total = 0;
    double picked_guess = 0;
    for (int choice = 0; choice < tree.Width(); ++choice) {
      std::optional<AnyTree::Node> child = tree.Child(parent, choice);
      if (!child) continue;
      const double guess = tree.Guess(*child);
      total += guess;
      if (random() * total < guess) {
        node = *std::move(child);
        picked_guess = guess;
      }
    }
    if (!(picked_guess > 0)) return {};
    chance *= picked_guess / total;
  }
  CoreClock clock;
  const Seconds clock_cost = clock.Lap();
  const auto count = static_cast<double>(tree.CountBelow(node, stop));
  const Seconds time = std::max(clock.Lap() - clock_cost, Seconds(0));
  return {count / chance, time.count() / chance};
}

}  // namespace

Estimate RunEstimate(const AnyTree& tree, const EstimateOptions& options, Seconds time_budget) {
  const Numbering checked(tree, {});
  const StopConditions stop_conditions(options.time_limit, options.stop);
  ThreadTeam team(options.threads);
  const uint32_t divisor = tree.Label().divisor;

  // Samples are seeded by their number and added in order, so threads cannot change the estimate.
  RunningMean count;
  RunningMean cost;
  uint64_t samples = 0;
  uint64_t hits = 0;
  const auto is_precise = [&] {
    return hits >= kEnoughHits && count.Error95() <= kWantedError * count.mean();
  };
  std::vector<Sample> round(kSamplesPerRound);
  do {
    team.ForEach(round.size(), [&](size_t item, size_t /*worker*/) {
      if (stop_conditions.ReasonToStop()) return;
      round[item] = TakeSample(tree, samples + item, options.stop);
    });
    if (const auto reason = stop_conditions.ReasonToStop()) return {.outcome = *reason};
    for (const Sample& sample : round) {
      count.Add(sample.count / divisor);
      cost.Add(sample.core_seconds);
      hits += sample.count > 0 ? 1 : 0;
    }
    samples += round.size();
    if (options.progress) options.progress(samples);
  } while (!is_precise() && samples < kMaxSamples && stop_conditions.Elapsed() < time_budget);
  Estimate estimate{Outcome::kExhausted, count.mean(), count.Error95(), cost.mean(),
                    cost.Error95()};
  estimate.samples = samples;
  estimate.hits = hits;
  return estimate;
}

}  // namespace fanout::internal

// Estimates a count and its cost, by counting what lies below the ends of random descents.
#include <algorithm>
#include <cmath>
#include <vector>

#include "counting/estimate/descent.h"
#include "counting/supervisor.h"
#include "fanout/budget.h"
#include "fanout/thread_team.h"
#include "system/core_clock.h"

namespace fanout::internal {
namespace {

constexpr double kWantedError = 0.01;
constexpr double kDeviationsFor95 = 1.96;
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
  double Error95() const {
    return kDeviationsFor95 * std::sqrt(squares_ / (samples_ - 1) / samples_);
  }

 private:
  double samples_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

Sample TakeSample(const AnyTree& tree, uint64_t seed, const std::stop_token& stop) {
  const std::optional<Descent> descent = Descend(tree, tree.SampleDepth(), seed);
  if (!descent) return {};
  CoreClock clock;
  const Seconds clock_cost = clock.Lap();
  const auto count = static_cast<double>(tree.CountBelow(descent->node, stop));
  const Seconds time = std::max(clock.Lap() - clock_cost, Seconds(0));
  return {count / descent->chance, time.count() / descent->chance};
}

// Rounds start small, since a sample may take long. They end at every multiple of the largest size.
size_t NextRoundSize(uint64_t samples, size_t threads) {
  return std::min<size_t>(std::max<size_t>({samples / 8, threads, 8}),
                          kSamplesPerRound - (samples % kSamplesPerRound));
}

Estimate RunEstimate(const AnyTree& tree, const EstimateOptions& options) {
  const UnitNumbering checked(tree, {});
  const Budget budget(options.time_limit, options.stop);
  const Supervisor supervisor(budget);
  ThreadTeam team(options.threads);
  const uint32_t divisor = tree.Label().divisor;

  // Samples are seeded by their number and added in order, so threads cannot change the estimate.
  RunningMean count;
  RunningMean cost;
  uint64_t samples = 0;
  uint64_t hits = 0;
  const auto is_precise = [&] {
    return samples % kSamplesPerRound == 0 && hits >= kEnoughHits &&
           count.Error95() <= kWantedError * count.mean();
  };
  std::vector<Sample> round;
  do {
    round.resize(NextRoundSize(samples, team.size()));
    team.ForEach(round.size(), [&](size_t item, size_t /*worker*/) {
      if (budget.ReasonToStop()) return;
      round[item] = TakeSample(tree, samples + item, supervisor.token());
    });
    if (const auto reason = budget.ReasonToStop()) return {.outcome = *reason};
    for (const Sample& sample : round) {
      count.Add(sample.count / divisor);
      cost.Add(sample.core_seconds);
      hits += sample.count > 0 ? 1 : 0;
    }
    samples += round.size();
    if (options.progress) options.progress(samples);
  } while (!is_precise() && samples < kMaxSamples && budget.Elapsed() < options.duration);
  return {.count = count.mean(),
          .count_error = count.Error95(),
          .core_seconds = cost.mean(),
          .core_seconds_error = cost.Error95(),
          .samples = samples,
          .hits = hits};
}

}  // namespace
}  // namespace fanout::internal

fanout::Estimate fanout::EstimateSolutions(const AnyTree& tree, const EstimateOptions& options) {
  return internal::RunEstimate(tree, options);
}

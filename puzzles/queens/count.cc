// Counting and estimating, by the trees that routes.cc chooses.
#include "fanout/count.h"

#include <stdexcept>
#include <utility>

#include "fanout/budget.h"
#include "queens/routes.h"

namespace fanout::queens {
namespace {

using internal::Grain;

Estimate EstimateBy(const Question& question, const Method& method, EstimateOptions options) {
  const internal::Workers workers = internal::WorkersFor(question, method, options.threads);
  options.threads = workers.threads;
  return EstimateSolutions(*internal::TreeFor(question, method, Grain::kSample, workers), options);
}

// A unit of a count in bulk is too long for there to be many samples. They tell its cost well
// enough, but the count is far better told by backtracking's.
Estimate EstimateInBulk(const Question& question, const Method& method,
                        const EstimateOptions& options) {
  constexpr double kShareOfTimeForCount = 0.3;
  const Budget budget(options.time_limit, options.stop);
  EstimateOptions part = options;
  part.duration = options.duration * kShareOfTimeForCount;
  Estimate estimate = EstimateBy(question, {Split::kCentre, method.isa}, part);
  if (estimate.outcome != Outcome::kExhausted) return estimate;

  part.duration = options.duration - part.duration;
  if (options.progress)
    part.progress = [&](uint64_t samples) { options.progress(estimate.samples + samples); };
  // The symmetric boards that a unique count adds are a sliver of its cost.
  const Estimate cost = EstimateBy({question.size, question.piece}, method, budget.Limit(part));
  estimate.outcome = cost.outcome;
  estimate.core_seconds = cost.count * 1e-9;  // These samples count nanoseconds.
  estimate.core_seconds_error = cost.count_error * 1e-9;
  estimate.samples += cost.samples;
  return estimate;
}

void RefuseDisagreement(const std::vector<Route>& routes, Count first, Count second) {
  if (first == second) return;
  const auto account = [](const Route& route, Count count) {
    return route.split + " on " + route.isa + " gives " + ToDecimal(count);
  };
  throw std::runtime_error("the two counts disagree: " + account(routes[0], first) + ", but " +
                           account(routes[1], second));
}

}  // namespace

CountResult CountPlacements(const Question& question, const Method& method,
                            const CountOptions& options) {
  return internal::ResultUntilLimit<CountResult>(options.cluster, [&] {
    const Method chosen = ChooseMethod(question, method, options);
    const internal::Workers workers =
        internal::WorkersFor(question, chosen, options.threads, options.cluster);
    CountOptions fitting = options;
    fitting.threads = workers.threads;
    return CountSolutions(*internal::TreeFor(question, chosen, Grain::kUnit, workers), fitting);
  });
}

CheckedCount CountPlacementsTwice(const Question& question, const Method& method,
                                  const CountOptions& options) {
  if (method.split != Split::kAuto || !method.numbering.empty() || !options.checkpoint.empty() ||
      options.shard != Shard()) {
    throw std::invalid_argument(
        "a count that is made twice cannot have a split, checkpoint or shard");
  }
  const Budget budget(options.time_limit, options.stop);
  CheckedCount checked;
  for (const auto& tree : internal::IndependentTreesFor(question, method, options)) {
    const CountResult first =
        std::exchange<CountResult>(checked, CountSolutions(*tree, budget.Limit(options)));
    checked.core_time += first.core_time;
    checked.first_count = first.count;
    checked.routes.push_back(internal::RouteThrough(tree->Label()));
    if (!checked.count) break;
    if (first.count) RefuseDisagreement(checked.routes, *first.count, *checked.count);
  }
  return checked;
}

Estimate EstimatePlacements(const Question& question, const Method& method,
                            const EstimateOptions& options) {
  const Method chosen = ChooseMethod(question, method, {.threads = options.threads});
  const bool is_in_bulk = internal::CountsInBulk(question, chosen.split);
  return internal::ResultUntilLimit<Estimate>(nullptr, [&] {
    return is_in_bulk ? EstimateInBulk(question, chosen, options)
                      : EstimateBy(question, chosen, options);
  });
}

}  // namespace fanout::queens

// Which algorithm answers a question.
#include <array>
#include <stdexcept>

#include "common/text.h"
#include "fanout/count.h"
#include "fanout/machine.h"
#include "queens/algorithms.h"
#include "queens/lines/kernels/kernel.h"

namespace fanout::queens {
namespace internal {
namespace {

std::unique_ptr<AnyTree> Assemble(const Question& question, const MakeTree& make) {
  CheckQuestion(question);
  return question.unique ? MakeClassTree(question, make) : make(InvarianceOf(question));
}

// Two trees for one question that share neither split nor kernel.
std::array<std::unique_ptr<AnyTree>, 2> IndependentTreesFor(const Question& question,
                                                            const std::string& isa) {
  // The slower split gets the faster kernel, so that neither count is very slow.
  const bool has_simd = KernelFor(isa).isa != kPortable;
  const auto second = [&](Invariance invariance) {
    if (!FillsEveryRowFreely(question, invariance)) return MakePlainTree(question, invariance);
    return has_simd ? MakeLineTree(question, {Split::kCentre, std::string(kPortable)}, Grain::kUnit)
                    : MakeOrbitTree(question, invariance, Grain::kUnit);
  };
  return {TreeFor(question, {has_simd ? Split::kFirstRow : Split::kCentre, isa}),
          Assemble(question, second)};
}

Route RouteThrough(const AnyTree& tree) {
  const TreeLabel label = tree.Label();
  // In a sum of trees, such as "burnside/1 centre/1 orbits/1", the second name is the main one.
  const std::vector<std::string_view> names = text::Split(label.split, ' ');
  const std::string_view main = names[names.size() > 1 ? 1 : 0];
  return {std::string(main.substr(0, main.find('/'))), label.method};
}

}  // namespace

std::unique_ptr<AnyTree> TreeFor(const Question& question, const Method& method, Grain grain) {
  KernelFor(method.isa);  // An unknown name is refused even where it would not be used.
  return Assemble(question, [&](Invariance invariance) {
    return FillsEveryRowFreely(question, invariance) ? MakeLineTree(question, method, grain)
                                                     : MakeOrbitTree(question, invariance, grain);
  });
}

}  // namespace internal

Route RouteFor(const Question& question, const Method& method) {
  return internal::RouteThrough(*internal::TreeFor(question, method));
}

CountResult CountPlacements(const Question& question, const Method& method,
                            const CountOptions& options) {
  return CountSolutions(*internal::TreeFor(question, method), options);
}

CheckedCount CountPlacementsTwice(const Question& question, const std::string& isa,
                                  const CountOptions& options) {
  if (!options.checkpoint.empty() || options.shard != Shard()) {
    throw std::invalid_argument("a count that is made twice cannot have a checkpoint or a shard");
  }
  const Stopwatch stopwatch;
  CheckedCount checked;
  for (const auto& tree : internal::IndependentTreesFor(question, isa)) {
    CountOptions from_now = options;
    from_now.time_limit -= stopwatch.Elapsed();
    const CountResult first = std::exchange<CountResult>(checked, CountSolutions(*tree, from_now));
    checked.core_time += first.core_time;
    checked.routes.push_back(internal::RouteThrough(*tree));
    if (!checked.count) break;
    if (first.count && first.count != checked.count) {
      const auto account = [](const Route& route, Count count) {
        return route.split + " on " + route.isa + " gives " + ToDecimal(count);
      };
      throw std::runtime_error(
          "the two counts disagree: " + account(checked.routes[0], *first.count) + ", but " +
          account(checked.routes[1], *checked.count));
    }
  }
  return checked;
}

Estimate EstimatePlacements(const Question& question, const Method& method,
                            const EstimateOptions& options) {
  return EstimateSolutions(*internal::TreeFor(question, method, internal::Grain::kSample), options);
}

}  // namespace fanout::queens

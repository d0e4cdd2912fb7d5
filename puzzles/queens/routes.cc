#include "queens/routes.h"

#include "fanout/count.h"
#include "queens/question.h"

namespace fanout::queens {
namespace internal {
namespace {

template <typename Make>
std::unique_ptr<Tree> Assemble(const Question& question, Make make) {
  CheckQuestion(question);
  return question.unique ? MakeClassTree(question, make) : make(InvarianceOf(question));
}

bool IsForKernels(const Question& question, Invariance invariance) {
  return PiecesOf(question) == question.size && invariance.generator == kAnyBoard.generator;
}

}  // namespace

std::unique_ptr<Tree> TreeFor(const Question& question, const Method& method, Grain grain) {
  const Kernel kernel = KernelFor(method.isa);
  return Assemble(question, [&](Invariance invariance) {
    return IsForKernels(question, invariance) ? MakeLineTree(question, method.split, kernel, grain)
                                              : MakeOrbitTree(question, invariance, grain);
  });
}

std::array<std::unique_ptr<Tree>, 2> IndependentTreesFor(const Question& question,
                                                         const std::string& isa) {
  // The slower split gets the faster kernel, so that neither count is very slow.
  const bool has_simd = KernelFor(isa).isa != kPortable;
  const auto second = [&](Invariance invariance) {
    if (!IsForKernels(question, invariance)) return MakePlainTree(question, invariance);
    return has_simd ? MakeLineTree(question, Split::kCentre, KernelFor(kPortable), Grain::kUnit)
                    : MakeOrbitTree(question, invariance, Grain::kUnit);
  };
  return {TreeFor(question, {has_simd ? Split::kFirstRow : Split::kCentre, isa}),
          Assemble(question, second)};
}

}  // namespace internal

CountResult CountPlacements(const Question& question, const Method& method,
                            const CountOptions& options) {
  return CountSolutions(*internal::TreeFor(question, method), options);
}

Estimate EstimatePlacements(const Question& question, const Method& method,
                            const EstimateOptions& options) {
  return EstimateSolutions(*internal::TreeFor(question, method, internal::Grain::kSample), options);
}

}  // namespace fanout::queens

#include "queens/workers.h"

#include <algorithm>

#include "fanout/search_options.h"
#include "fanout/thread_team.h"
#include "queens/instruction_sets.h"

namespace fanout::queens::internal {
namespace {

// What each of so many threads may take; 0 if that is less than it needs.
size_t BytesEach(const Question& question, const Method& method, const Cluster* cluster,
                 size_t threads) {
  const bool joins = method.split == Split::kJoin;
  const size_t shared = joins ? kJoinSharedBytes : 0;
  const size_t least =
      joins ? kLeastJoinThreadBytes : ColourThreadBytes(question.size, kLeastBatch);
  const size_t room =
      BudgetOf({.memory_limit = method.memory_limit, .cluster = cluster}).BytesLeft(threads);
  const size_t each = (room - std::min(room, shared)) / threads;
  return each >= least ? each : 0;
}

}  // namespace

bool SuitsBulk(const Question& question, Split split) {
  if (!IsFullAndFree(question) || question.size < 1) return false;
  if (split == Split::kJoin) return question.size <= kMaxJoinSize;
  return split == Split::kColours && question.piece == Piece::kQueen &&
         question.size <= kMaxColourSize;
}

bool CountsInBulk(const Question& question, Split split) {
  return SuitsBulk(question, split) && KernelsFor(kPortable).join != nullptr;
}

Workers WorkersFor(const Question& question, const Method& method, int threads,
                   const Cluster* cluster) {
  if (!CountsInBulk(question, method.split)) return {threads};
  const size_t wanted = ThreadTeam(threads).size();
  for (size_t fitting = wanted; fitting > 0; --fitting) {
    const size_t each = BytesEach(question, method, cluster, fitting);
    if (each > 0) return {fitting < wanted ? static_cast<int>(fitting) : threads, each};
  }
  throw StoppedAtLimit(Outcome::kMemoryLimit);
}

bool FitsInBulk(const Question& question, const Method& method, const CountOptions& options,
                size_t one_in) {
  const size_t threads = (ThreadTeam(options.threads).size() + one_in - 1) / one_in;
  return CountsInBulk(question, method.split) &&
         BytesEach(question, method, options.cluster, threads) > 0;
}

}  // namespace fanout::queens::internal

// One question, answered by a series of searches. Each looks only for paths of the least length
// that is not yet ruled out, and between two of them a puzzle can change how it searches.
#pragma once

#include <absl/functional/function_ref.h>

#include "common/solutions.h"

namespace fanout {

class SearchSeries {
 public:
  SearchSeries(const SearchOptions& options, const Budget& budget,
               const SolutionVisitor<MovePath>& visit)
      : options_(options), budget_(budget), visit_(visit) {}

  // Calls `search_once`, which calls Take() or TakeTrial(), until the question is answered. Each
  // rank of a cluster searches by itself, and they agree on whether they were stopped.
  MovePath Run(absl::FunctionRef<void()> search_once);

  const SearchOptions& options() const { return options_; }
  const Budget& budget() const { return budget_; }
  const SolutionVisitor<MovePath>& visit() const { return visit_; }
  bool wants_all_paths() const { return visit_ || options_.count_paths; }
  int moves_at_least() const { return so_far_.moves_at_least; }

  // What is left of the limits, for work between the searches.
  SearchOptions Limits() const { return LimitsFor(/*counts_states=*/false); }
  SearchOptions NextOptions() const;

  void Take(MovePath last);

  // For a search that left out some moves. A path that it finds is a shortest one, since no shorter
  // is possible; but if it finds none, that proves nothing.
  void TakeTrial(MovePath last);

 private:
  SearchOptions LimitsFor(bool counts_states) const;

  const SearchOptions& options_;
  const Budget& budget_;
  const SolutionVisitor<MovePath>& visit_;
  MovePath so_far_;
};

}  // namespace fanout

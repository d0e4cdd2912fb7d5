// Makes sure that skipping the prose does not answer another question than the one meant.
#pragma once

#include <vector>

#include "rtg/parse/statements.h"
#include "rtg/parse/terms.h"

namespace fanout::rtg::internal {

class SkippedProse {
 public:
  explicit SkippedProse(const Source& source);

  // Those that the puzzle's own description makes, amid longer sentences.
  const std::vector<Statement>& statements() const { return statements_; }

  // Throws InputError if the rest speaks of the elevator's place or load, the floors or the goal.
  void RefuseIfOnRules(const Facility& facility) const;

 private:
  Terms TermsLeftOf(Words words) const;

  const Source& source_;
  std::vector<Words> sentences_;
  std::vector<Statement> statements_;
  std::vector<Term> terms_;  // Those that are in no known phrase, in order.
};

}  // namespace fanout::rtg::internal

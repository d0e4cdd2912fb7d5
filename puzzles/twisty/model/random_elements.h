// Elements of the moves' group that are as good as random, and are the same in every run.
#pragma once

#include <cstddef>
#include <random>
#include <utility>
#include <vector>

#include "twisty/rules/transform.h"

namespace fanout::twisty::internal {

// It multiplies some elements by each other (Celler and others, "Generating random elements of a
// finite group", 1995), which mixes far sooner than a walk of single moves.
class RandomElements {
 public:
  explicit RandomElements(std::vector<Transform> moves)
      : elements_(std::move(moves)), product_(IdentityLike(elements_.front())) {
    constexpr size_t kSpareElements = 8;
    elements_.resize(elements_.size() + kSpareElements, product_);
  }

  // Every move has had its say after this many.
  size_t round() const { return elements_.size(); }

  const Transform& Next() {
    const size_t own = step_++ % round();
    const size_t other = (own + 1 + (random_() % (round() - 1))) % round();
    elements_[own] = Compose(elements_[other], elements_[own]);
    return product_ = Compose(elements_[own], product_);
  }

 private:
  std::vector<Transform> elements_;
  Transform product_;
  std::mt19937 random_;
  size_t step_ = 0;
};

}  // namespace fanout::twisty::internal

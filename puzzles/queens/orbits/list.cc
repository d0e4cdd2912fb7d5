// Lists placements in order.
#include "queens/orbits/orbit_search.h"
#include "queens/question.h"

namespace fanout::queens {

bool ListPlacements(const Question& question, const std::function<bool(const Placement&)>& visit,
                    const std::stop_token& stop) {
  using internal::OrbitSearch;
  internal::CheckQuestion(question);
  const internal::Rules rules(question.size, question.piece);
  const internal::Invariance invariance = internal::InvarianceOf(question);
  const auto start = OrbitSearch::Start(question, rules, invariance);
  if (!start) return true;

  bool wants_more = true;
  Placement placement;
  const auto offer = [&](const internal::Board& board) {
    if (question.unique && ClassWeight(board, question.size) == 0) return true;
    placement.assign(board.columns.begin(), board.columns.begin() + question.size);
    wants_more = visit(placement);
    return wants_more;
  };
  return OrbitSearch(rules, invariance).VisitBelow(*start, offer, stop) || !wants_more;
}

}  // namespace fanout::queens

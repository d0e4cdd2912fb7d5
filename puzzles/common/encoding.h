// Searches a puzzle in a state encoding that is chosen by name. An encoding of some puzzle's
// Position is a class with:
//
//   using State = ...;
//   using MoveLabel = ...;
//   State Encode(const Position&) const;
//   void Moves(State, auto&& visit) const;   Calls visit(next, label) for each move.
//   State Canonical(State) const;            The same for all states that mean the same.
//   int LowerBound(State from, State to) const;
//
// and either `static constexpr bool kReversible = true` or `void MovesInto(State, auto&& visit)`.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <absl/strings/str_join.h>

#include "common/text.h"
#include "fanout/search.h"

namespace fanout::encoding {

// Its message says what the encoding can hold.
class TooLarge : public std::length_error {
  using std::length_error::length_error;
};

// A puzzle's encodings. Each entry has a `kName`, and a static `With(problem, use)` that calls
// `use(encoding, start, goals)` with the narrowest form of its encoding that fits, or throws
// TooLarge.
template <typename... Entries>
struct List {
  static std::vector<std::string> Names() { return {std::string(Entries::kName)...}; }

  // Throws std::invalid_argument if there is no such encoding, or the problem is too large for it.
  static void With(std::string_view name, const auto& problem, auto use) try {
    if (((name == Entries::kName && (Entries::With(problem, use), true)) || ...)) return;
    throw std::invalid_argument("there is no encoding " + text::Quoted(name) +
                                "; the choices are " + absl::StrJoin(Names(), ", "));
  } catch (const TooLarge& limit) {
    throw std::invalid_argument("the " + std::string(name) + " encoding holds " + limit.what());
  }
};

template <typename Encoding>
struct EncodedPuzzle {
  using State = typename Encoding::State;
  using MoveLabel = typename Encoding::MoveLabel;
  static constexpr bool kReversible = requires { requires Encoding::kReversible; };

  void Successors(const State& state, auto&& visit) const { encoding.Moves(state, visit); }

  void Predecessors(const State& state, auto&& visit) const
    requires(!kReversible)
  {
    encoding.MovesInto(state, visit);
  }

  State Canonical(const State& state) const { return encoding.Canonical(state); }

  int LowerBound(const State& from, const State& to) const { return encoding.LowerBound(from, to); }

  Encoding encoding;
};

// `solution_of(summary, labels)` makes a Solution of each path.
template <typename Solution, typename Encoding, typename Position>
Solution Search(Encoding encoding, const Position& start, const std::vector<Position>& goals,
                const SearchOptions& options, const std::function<bool(const Solution&)>& visit,
                auto solution_of) {
  const EncodedPuzzle<Encoding> puzzle{std::move(encoding)};
  std::vector<typename Encoding::State> goal_states;
  for (const Position& goal : goals) goal_states.push_back(puzzle.encoding.Encode(goal));
  PathVisitor<EncodedPuzzle<Encoding>> visit_path;
  if (visit)
    visit_path = [&](const auto& found) { return visit(solution_of(found, found.labels)); };
  const auto found =
      ShortestPath(puzzle, puzzle.encoding.Encode(start), goal_states, options, visit_path);
  return solution_of(found, found.labels);
}

}  // namespace fanout::encoding

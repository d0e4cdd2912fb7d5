// Turns a state encoding into a solver. An encoding of some puzzle's Position is a class with:
//
//   using State = ...;
//   State Encode(const Position&) const;
//   Position Decode(State) const;
//   void Moves(State, auto&& visit) const;   The states one move on, canonical or not.
//   State Canonical(State) const;            The same for all states that mean the same.
//   int LowerBound(State from, State to) const;
//
// and either `static constexpr bool kReversible = true` or `void MovesInto(State, auto&& visit)`.
// Moves and canonical forms stand apart so that each can be timed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fanout/search_options.h"

namespace fanout::encoding {

// Where the time goes in a one-way search on one thread.
struct Profile {
  uint64_t states = 0;
  size_t state_bytes = 0;
  Seconds generating{};
  Seconds canonicalising{};
  Seconds probing{};
  int moves = -1;  // If there is a path.
};

template <typename Position>
class Solver {
 public:
  virtual ~Solver() = default;

  virtual PathResult<Position> ShortestPath(const SearchOptions& options) const = 0;
  virtual Profile TimePhases() const = 0;
};

// An encoding by name. `make` throws std::length_error, saying what it can hold, if that is too
// little.
template <typename Problem, typename Position>
struct Entry {
  std::string_view name;
  std::unique_ptr<Solver<Position>> (*make)(const Problem&);
};

template <typename Problem, typename Position>
std::vector<std::string> NamesOf(std::span<const Entry<Problem, Position>> entries) {
  std::vector<std::string> names;
  for (const auto& entry : entries) names.emplace_back(entry.name);
  return names;
}

template <typename Problem, typename Position>
std::unique_ptr<Solver<Position>> MakeNamed(std::span<const Entry<Problem, Position>> entries,
                                            std::string_view name, const Problem& problem) {
  std::string names;
  for (const auto& entry : entries) {
    names.append(names.empty() ? "" : ", ").append(entry.name);
    if (entry.name != name) continue;
    try {
      return entry.make(problem);
    } catch (const std::length_error& limit) {
      throw std::invalid_argument("the " + std::string(name) + " encoding holds " + limit.what());
    }
  }
  throw std::invalid_argument("there is no encoding \"" + std::string(name) +
                              "\"; the choices are " + names);
}

}  // namespace fanout::encoding

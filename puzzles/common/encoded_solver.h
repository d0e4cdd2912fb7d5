// The solver for any encoding (see encoding.h). It instantiates the engine, so only the encodings'
// own files include it.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "common/encoding.h"
#include "fanout/search.h"

namespace fanout::encoding {

template <typename Encoding>
struct EncodedPuzzle {
  using State = typename Encoding::State;
  static constexpr bool kReversible = requires { requires Encoding::kReversible; };

  void Successors(const State& state, auto&& visit) const {
    encoding.Moves(state, [&](const State& next) { visit(encoding.Canonical(next)); });
  }

  void Predecessors(const State& state, auto&& visit) const
    requires(!kReversible)
  {
    encoding.MovesInto(state, [&](const State& previous) { visit(encoding.Canonical(previous)); });
  }

  int LowerBound(const State& from, const State& to) const { return encoding.LowerBound(from, to); }

  Encoding encoding;
};

template <typename Encoding, typename Position>
class EncodedSolver final : public Solver<Position> {
 public:
  using State = typename Encoding::State;

  EncodedSolver(Encoding encoding, const Position& start, const std::vector<Position>& goals)
      : puzzle_{std::move(encoding)}, start_(Encode(start)) {
    for (const Position& goal : goals) goals_.push_back(Encode(goal));
  }

  PathResult<Position> ShortestPath(const SearchOptions& options) const override {
    const PathResult<State> found = fanout::ShortestPath(puzzle_, start_, goals_, options);
    PathResult<Position> decoded{PathSummary(found)};
    decoded.path.reserve(found.path.size());
    for (const State& state : found.path) decoded.path.push_back(puzzle_.encoding.Decode(state));
    return decoded;
  }

  // The engine interleaves the three phases too finely for a clock, so this runs them a batch at a
  // time.
  Profile TimePhases() const override {
    constexpr size_t kBatch = 1024;
    Profile profile{.state_bytes = sizeof(State)};
    fanout::internal::StateTable seen(kBatch, fanout::internal::StateHash(puzzle_),
                                      std::pmr::new_delete_resource());
    seen.Insert(start_);
    std::vector<State> layer{start_};
    std::vector<State> batch;
    for (int depth = 0; !layer.empty(); ++depth) {
      if (std::ranges::any_of(goals_, [&](const State& goal) { return seen.Contains(goal); })) {
        profile.moves = depth;
        break;
      }
      const std::vector<State> parents = std::exchange(layer, {});
      for (size_t first = 0; first < parents.size(); first += kBatch) {
        batch.clear();
        Time(profile.generating, [&] {
          for (size_t i = first; i < std::min(first + kBatch, parents.size()); ++i) {
            puzzle_.encoding.Moves(parents[i], [&](const State& next) { batch.push_back(next); });
          }
        });
        Time(profile.canonicalising, [&] {
          for (State& state : batch) state = puzzle_.encoding.Canonical(state);
        });
        Time(profile.probing,
             [&] { seen.InsertRun(batch, [&](const State& state) { layer.push_back(state); }); });
      }
    }
    profile.states = seen.size();
    return profile;
  }

 private:
  static void Time(Seconds& total, absl::FunctionRef<void()> phase) {
    const fanout::internal::Stopwatch stopwatch;
    phase();
    total += stopwatch.Elapsed();
  }

  State Encode(const Position& position) const {
    return puzzle_.encoding.Canonical(puzzle_.encoding.Encode(position));
  }

  EncodedPuzzle<Encoding> puzzle_;
  State start_;
  std::vector<State> goals_;
};

template <typename Encoding, typename Position>
std::unique_ptr<Solver<Position>> MakeSolver(Encoding encoding, const Position& start,
                                             const std::vector<Position>& goals) {
  return std::make_unique<EncodedSolver<Encoding, Position>>(std::move(encoding), start, goals);
}

}  // namespace fanout::encoding

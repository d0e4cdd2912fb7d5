// encoding/PUZZLE/NAME/SIZE: what each state encoding costs, in a one-way search with no bound on
// one thread. It covers every encoding in the puzzles' lists, so a new one appears by itself.
#include "fanout/machine.h"
#include "harness.h"
#include "robots/encodings/list.h"
#include "rtg/encodings/list.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

const SearchOptions kOneWay{.algorithm = Algorithm::kBfs, .use_bound = false, .threads = 1};

// Adds one search's phases to the counters, and returns its moves, or -1. The engine interleaves
// the phases too finely for a clock, so this runs them a batch at a time.
template <typename Encoding, typename Position>
int TimePhases(Encoding code, const Position& start, const std::vector<Position>& goals,
               Measurement& measurement) {
  using State = typename Encoding::State;
  using Puzzle = encoding::EncodedPuzzle<Encoding>;
  constexpr size_t kBatch = 1024;
  const Puzzle puzzle{std::move(code)};
  internal::AbseilTable<State, internal::StateHash<Puzzle>> seen({&puzzle},
                                                                 std::pmr::new_delete_resource());
  seen.Reserve(kBatch);
  std::vector<State> layer;
  std::vector<State> batch{puzzle.Encode(start)};
  const auto probe = [&] {
    seen.Insert(std::as_bytes(std::span(batch)), internal::Cache::kWarm, [&](internal::Run run) {
      const std::span<const State> fresh = internal::StatesIn<State>(run);
      layer.insert(layer.end(), fresh.begin(), fresh.end());
    });
  };
  const auto time = [&](const char* name, absl::FunctionRef<void()> phase) {
    const Stopwatch stopwatch;
    phase();
    const Seconds taken = stopwatch.Elapsed();
    measurement.counters[name] += taken.count();
  };
  const auto is_seen = [&](const Position& goal) { return seen.Contains(puzzle.Encode(goal)); };
  int moves = -1;
  probe();
  for (int depth = 0; !layer.empty(); ++depth) {
    if (std::ranges::any_of(goals, is_seen)) moves = depth;
    if (moves >= 0) break;
    const std::vector<State> parents = std::exchange(layer, {});
    for (size_t first = 0; first < parents.size(); first += kBatch) {
      batch.clear();
      time("generating", [&] {
        for (size_t i = first; i < std::min(first + kBatch, parents.size()); ++i) {
          puzzle.encoding.Moves(parents[i], [&](const State& next) { batch.push_back(next); });
        }
      });
      time("canonicalising", [&] {
        for (State& state : batch) state = puzzle.encoding.Canonical(state);
      });
      time("probing", probe);
    }
  }
  measurement.counters["state_bytes"] = sizeof(State);
  return moves;
}

// The whole is the engine's own search. The phases come from a second run that takes them in turn.
template <typename Encodings, typename Problem>
Measurement MeasureEncoding(const std::string& name, const std::vector<Problem>& problems,
                            const std::vector<int>& answers,
                            const std::function<PathSummary(const Problem&)>& search) {
  double largest = 1;
  Measurement measurement = TimeWithMemory([&] {
    double states = 0;
    for (size_t i = 0; i < problems.size(); ++i) {
      const PathSummary found = search(problems[i]);
      Check(found.moves.value_or(-1) == answers[i]);
      states += static_cast<double>(found.states);
      largest = std::max(largest, static_cast<double>(found.states));
    }
    return states;
  });
  for (size_t i = 0; i < problems.size(); ++i) {
    Encodings::With(name, problems[i], [&](auto code, const auto& start, const auto& goals) {
      Check(TimePhases(std::move(code), start, goals, measurement) == answers[i]);
    });
  }
  // The searches follow one another, so the peak belongs to the largest.
  auto& counters = measurement.counters;
  if (counters.contains("bytes_per_state")) {
    counters["bytes_per_state"] *= counters["items"] / largest;
  }
  return measurement;
}

bool Holds(const std::function<void()>& check) {
  try {
    check();
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

void RegisterRtgEncoding(const std::string& name) {
  // Without symmetry, every pair multiplies the states by six: time gives out before the bits do.
  const int most_pairs = name == "items" ? BySize(5, 6, 7, 9) : BySize(6, 15, 20, 60);
  for (const int pairs : {5, 6, 7, 8, 9, 11, 15, 20, 31, 60}) {
    if (pairs > most_pairs || !Holds([&] { rtg::Check(FacilityWith(pairs), name); })) break;
    Register(
        "encoding/rtg/" + name + '/' + std::to_string(pairs),
        [=] {
          return MeasureEncoding<rtg::internal::EncodingList, rtg::Facility>(
              name, {FacilityWith(pairs)}, {MovesWith(pairs)},
              [&](const rtg::Facility& facility) { return rtg::Solve(facility, kOneWay, name); });
        },
        pairs >= 15 || name == "items" ? Pace::kSlow : Pace::kNormal);
  }
}

void RegisterRobotsEncoding(const std::string& name) {
  for (size_t robots = 2; robots <= BySize<size_t>(2, 3, 4, 5); ++robots) {
    const std::vector<robots::Maze> mazes = RandomMazes(robots < 4 ? 10 : 3, 9, robots);
    if (!Holds([&] { robots::Check(mazes.front(), name); })) break;
    Register(
        "encoding/robots/" + name + '/' + std::to_string(robots),
        [=] {
          using robots::internal::Grid;
          return MeasureEncoding<robots::internal::EncodingList, Grid>(
              name, std::vector<Grid>(mazes.begin(), mazes.end()), TextbookAnswers(mazes),
              [&](const Grid& grid) { return robots::internal::Search(grid, kOneWay, name); });
        },
        robots < 4 ? Pace::kNormal : Pace::kSlow);
  }
}

}  // namespace

void RegisterEncodings() {
  for (const std::string& name : rtg::Encodings()) RegisterRtgEncoding(name);
  for (const std::string& name : robots::Encodings()) RegisterRobotsEncoding(name);
}

}  // namespace fanout::bench

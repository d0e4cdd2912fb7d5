#include "twisty/search/packed_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <type_traits>

#include "common/checkpoints.h"
#include "fanout/cluster.h"
#include "twisty/encodings/move_tables.h"
#include "twisty/model/random_elements.h"

namespace fanout::twisty::internal {
namespace {

// The ranks of a puzzle that has few enough, and its blocks if they are worth having.
class Ranks {
 public:
  Ranks(const Model& model, const Packing& packing, const Budget& budget)
      : model_(model), packing_(packing), ranker_(model, WholePattern(model)), budget_(budget) {}

  uint64_t count() const { return ranker_.count() <= kMostRanks ? ranker_.count() : 0; }

  uint64_t Rank(const uint64_t* words) const {
    Cell* const cells = Room();
    packing_.Unpack(words, cells);
    return ranker_.Rank(cells);
  }

  void Unrank(uint64_t rank, uint64_t* words) const {
    Cell* const cells = Room();
    ranker_.Unrank(rank, cells);
    packing_.Pack(cells, words);
  }

  // A block's move knows nothing of Illegal, and its tables must be small beside the bits.
  bool HasBlocks() const {
    constexpr uint64_t kEntriesAlwaysAllowed = 1 << 22;
    constexpr uint64_t kMostEntries = 1 << 30;
    const uint64_t most_entries = std::clamp(ranker_.blocks(), kEntriesAlwaysAllowed, kMostEntries);
    return model_.illegal.empty() && ranker_.HasLargeBlocks() &&
           ranker_.blocks() <= MoveTables::kMost && ranker_.most_table_entries() <= most_entries;
  }

  MoveTables Blocks() const {
    budget_.RequireRoomFor(sizeof(uint32_t) * ranker_.most_table_entries());
    return {model_, ranker_, budget_};
  }

  // Whether the moves reach so few of the ranks that scanning all the bits would be the slower way.
  // Among m random positions out of n, about m * m / 2n come twice.
  bool AreMostlyUnreachable(const Cluster* cluster) const {
    constexpr uint64_t kRanksScannedPerMove = 32;  // In the time that a store takes for a move.
    constexpr uint64_t kFewRanks = uint64_t{1} << 24;
    constexpr size_t kRoundsToMix = 8;
    constexpr size_t kRepeatsIfEven = 32;
    constexpr uint64_t kRanksPerByte = 4;  // A few more than the bits store has.
    const auto processes = static_cast<uint64_t>(cluster != nullptr ? cluster->size() : 1);
    if (count() < kFewRanks) return false;
    // The engine will not choose bits that do not fit, and they would take long to sample.
    if (!IsTrueOnAllRanks(cluster, budget_.HasRoomFor(count() / kRanksPerByte / processes)))
      return false;
    const uint64_t even_at = count() / kRanksScannedPerMove / std::max<size_t>(packing_.moves(), 3);
    const auto samples = static_cast<size_t>(std::sqrt(2 * kRepeatsIfEven * even_at));
    RandomElements elements(model_.moves);
    for (size_t i = 0; i < kRoundsToMix * elements.round(); ++i) elements.Next();
    std::vector<uint64_t> ranks;
    Cells cells = model_.solved;
    while (ranks.size() < samples) {
      const Transform& element = elements.Next();
      for (const Orbit& orbit : model_.orbits) {
        for (size_t place = orbit.first; place < orbit.first + orbit.size; ++place) {
          Cell& cell = cells[place] = model_.solved[element[place].source];
          if (cell.kind < orbit.twisted_kinds)
            cell.twist = AddTwists(cell.twist, element[place].twist, orbit.twists);
        }
      }
      ranks.push_back(ranker_.Rank(cells.data()));
    }
    std::ranges::sort(ranks);
    return std::ranges::unique(ranks).size() > kRepeatsIfEven;
  }

 private:
  static constexpr uint64_t kMostRanks = uint64_t{1} << 48;

  static Cell* Room() {
    thread_local std::array<Cell, kMostPlaces> cells;
    return cells.data();
  }

  const Model& model_;
  const Packing& packing_;
  PositionRanker ranker_;
  const Budget& budget_;
};

template <size_t kWords>
struct PackedPuzzle {
  // The disk store sorts a plain integer fastest.
  using State = std::conditional_t<kWords == 1, uint64_t, std::array<uint64_t, kWords>>;
  using MoveLabel = uint16_t;
  static constexpr bool kReversible = true;

  static auto* WordsOf(auto& state) {
    if constexpr (kWords == 1) {
      return &state;
    } else {
      return state.data();
    }
  }

  State StateOf(const Cells& cells) const {
    State state{};
    packing.Pack(cells.data(), WordsOf(state));
    return state;
  }

  // Bits hold illegal positions too, and no move may start from one, or it could not be undone.
  void Successors(const State& state, auto&& visit) const {
    if (!packing.IsLegal(WordsOf(state))) return;
    for (size_t move = 0; move < packing.moves(); ++move) {
      State next = state;
      packing.Move(move, WordsOf(state), WordsOf(next));
      visit(next, static_cast<MoveLabel>(move), packing.IsLegal(WordsOf(next)));
    }
  }

  uint64_t RankCount() const { return ranks != nullptr ? ranks->count() : 0; }
  uint64_t Rank(const State& state) const { return ranks->Rank(WordsOf(state)); }
  State Unrank(uint64_t rank) const {
    State state{};
    ranks->Unrank(rank, WordsOf(state));
    return state;
  }
  bool UsesRankBlocks() const { return ranks->HasBlocks(); }
  MoveTables RankBlocks() const { return ranks->Blocks(); }

  const Packing& packing;
  const Ranks* ranks;
};

// A checkpoint holds the states' bytes, so the sizes must not change between releases.
template <size_t kWords = 1>
auto WithSmallestPuzzle(const Packing& packing, const Ranks* ranks, auto use) {
  if constexpr (kWords < kMostWords) {
    constexpr size_t kNext = kWords < 32 ? 2 * kWords : kMostWords;
    if (packing.words() > kWords) return WithSmallestPuzzle<kNext>(packing, ranks, use);
  }
  return use(PackedPuzzle<kWords>{packing, ranks});
}

SearchOptions NamedFor(const Model& model, const SearchOptions& options) {
  return WithCheckpointName(options, [&] { return NameOfRules(model); });
}

}  // namespace

ExploreResult ExplorePacked(const Model& model, const SearchOptions& options) {
  const Budget budget = BudgetOf(options);
  const Packing packing(model);
  const Ranks ranks(model, packing, budget);
  if (options.store == Store::kBits && ranks.count() == 0) {
    throw std::invalid_argument(
        "the bits store has bits for every arrangement of the pieces, and this puzzle has too "
        "many");
  }
  // Ranking each state takes five times as long as hashing it, so it is only for saving memory.
  constexpr uint64_t kStoredBytesPerWord = 32;
  constexpr uint64_t kUsualMemory = uint64_t{2} << 30;
  const uint64_t memory = options.memory_limit != 0 ? options.memory_limit : kUsualMemory;
  SearchOptions chosen = NamedFor(model, options);
  const bool fits_unranked = options.checkpoint.empty() && !ranks.HasBlocks() &&
                             ranks.count() < memory / (kStoredBytesPerWord * packing.words());
  if (options.store == Store::kAuto &&
      (fits_unranked || ranks.AreMostlyUnreachable(options.cluster)))
    chosen.store = Store::kFrontier;
  return WithSmallestPuzzle(packing, &ranks, [&](const auto& puzzle) {
    return Explore(puzzle, puzzle.StateOf(model.solved), budget.Limit(chosen));
  });
}

MovePath SolvePacked(const Model& model, const Packing& packing, std::span<const Cells> starts,
                     const SearchOptions& options, const SolutionVisitor<MovePath>& visit) {
  return WithSmallestPuzzle(packing, nullptr, [&](const auto& puzzle) {
    const auto states = StatesOf(starts, [&](const Cells& start) { return puzzle.StateOf(start); });
    return FindMoves(puzzle, states, puzzle.StateOf(model.solved), NamedFor(model, options), visit);
  });
}

}  // namespace fanout::twisty::internal

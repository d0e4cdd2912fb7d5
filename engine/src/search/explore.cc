// The driver behind Explore(): picks a store, and advances it until it runs dry.
#include <optional>
#include <stdexcept>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/internal/search/drivers.h"
#include "search/store_choice.h"
#include "stores/bits/rank_bits.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class Exploration {
 public:
  Exploration(SearchContext& context, Run starts, VisitLayer visit)
      : context_(context), starts_(starts), visit_(visit) {}

  ExploreResult Explore() {
    const SearchOptions& options = context_.options();
    if (options.algorithm != Algorithm::kAuto && options.algorithm != Algorithm::kBfs) {
      throw std::invalid_argument(
          "a table of layers has no goal, so the bidirectional, astar and idastar algorithms "
          "cannot make one");
    }
    const auto limit = RunUntilLimit(options.cluster, [&] {
      options.store == Store::kAuto ? ExploreWithBestStore() : void(ExploreWith(options.store));
    });
    if (limit) result_.outcome = *limit;
    result_.cost = context_.Cost();
    return std::move(result_);
  }

 private:
  // Bits are the smallest store once layers are large, but they must all be cleared and scanned,
  // and the search may end long before that pays. So start with another store, and start again with
  // bits when they are worth it. What is thrown away is a sliver of what follows.
  void ExploreWithBestStore() {
    const Store first = context_.traits().is_reversible ? Store::kFrontier : Store::kHash;
    // Blocks that do not fill their words take more than the least.
    const size_t least = context_.traits().has_ranks ? RankBits::LeastBytes(context_) : 0;
    if (least == 0 || context_.Min(context_.memory().Allows(least + (least / 15)) ? 1 : 0) == 0) {
      ExploreWith(first);
      return;
    }
    const auto explore_while_small = [&] { is_over_ = ExploreWith(first, true); };
    const std::optional<Outcome> limit =
        RunUntilLimit(context_.options().cluster, explore_while_small);
    // Bits are known to fit; but a visitor that has failed would never see its layer whole.
    if (limit && (limit != Outcome::kMemoryLimit || context_.Sum(is_visiting_ ? 1 : 0) > 0)) {
      throw StoppedAtLimit(*limit);
    }
    if (limit || !is_over_) ExploreWith(Store::kBits);
  }

  // Returns false if it gave up, because bits would be faster.
  bool ExploreWith(Store kind, bool may_give_up = false) {
    result_.store = kind;
    const std::unique_ptr<LayerStore> store = KindOf(kind).open(context_);
    if (context_.options().store != Store::kHash && result_.layers.empty()) CheckFirstMoves();
    Probing([&] { store->LoadLayer({starts_}); });
    for (int depth = 0; store->layer_size() > 0; ++depth) {
      if (depth == std::ssize(result_.layers)) Record(*store, depth);
      if (depth == context_.options().max_depth) {
        result_.outcome = Outcome::kDepthLimit;
        break;
      }
      if (may_give_up && AreBitsFaster(context_, result_.layers)) return false;
      Probing([&] { store->Advance(); });
    }
    return true;
  }

  void Probing(absl::FunctionRef<void()> work) {
    const InPhase probing(context_.meter(), Phase::kProbe);
    work();
  }

  void Record(const LayerStore& store, int depth) {
    result_.layers.push_back(store.layer_size());
    result_.states += store.layer_size();
    context_.NoteFinished(depth, result_.states);
    is_visiting_ = true;
    visit_(depth, store);
    is_visiting_ = false;
  }

  // Only the hash store stays right if kReversible, Predecessors or AlternatingParity is wrong.
  // Checking every move would cost more than the search, but most mistakes show in the first few.
  void CheckFirstMoves() {
    constexpr size_t kMovesToCheck = 32;
    const PuzzleTraits& traits = context_.traits();
    const bool relies_on_it = traits.is_reversible || (traits.can_go_back && traits.has_ranks);
    if (!relies_on_it || starts_.empty()) return;
    std::vector<std::vector<std::byte>> reached;
    reached.reserve(kMovesToCheck + 1);
    reached.emplace_back(starts_.data(), starts_.data() + traits.state_bytes);
    for (size_t next = 0; next < reached.size() && reached.size() <= kMovesToCheck; ++next) {
      const Run from = reached[next];
      context_.puzzle().Expand(context_, from, {}, [&](Run neighbours) {
        context_.ForEachState(neighbours, [&](Run to) {
          if (reached.size() > kMovesToCheck) return;
          if (!context_.IsNeighbour(Direction::kBackward, to, from)) ThrowNoWayBack();
          if (traits.has_parity && context_.puzzle().Parity(to) == context_.puzzle().Parity(from)) {
            throw std::logic_error("the puzzle's AlternatingParity() is wrong: a move keeps it");
          }
          reached.emplace_back(to.begin(), to.end());
        });
      });
    }
  }

  SearchContext& context_;
  Run starts_;
  VisitLayer visit_;
  bool is_visiting_ = false;
  bool is_over_ = false;
  ExploreResult result_;
};

}  // namespace

ExploreResult RunExploration(SearchContext& context, Run starts, VisitLayer visit) {
  return Exploration(context, starts, visit).Explore();
}

}  // namespace fanout::internal

// The driver behind Explore(): picks a store, and advances it until it runs dry.
#include <limits>
#include <stdexcept>
#include <vector>

#include "fanout/cluster.h"
#include "fanout/internal/search/drivers.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class Exploration {
 public:
  Exploration(SearchContext& context, Run starts, VisitLayer visit)
      : context_(context), starts_(starts), visit_(visit) {}

  ExploreResult Explore() {
    const SearchOptions& options = context_.options();
    if (options.algorithm == Algorithm::kBidirectional) {
      throw std::invalid_argument(
          "a table of layers has no goal, so the bidirectional algorithm cannot make one");
    }
    const auto limit = RunUntilLimit(options.cluster, [&] {
      options.store == Store::kAuto ? ExploreWithBestStore() : void(ExploreWith(options.store));
    });
    if (limit) result_.outcome = *limit;
    return std::move(result_);
  }

 private:
  // Bits are the smallest store once layers are large, but every level scans all of them, and the
  // search may end long before it is that large. So start with another store, and start again with
  // bits when a layer is worth a scan. What is thrown away is a sliver of what follows.
  void ExploreWithBestStore() {
    const Store first = context_.traits().is_reversible ? Store::kFrontier : Store::kHash;
    if (!context_.traits().has_ranks || context_.network() != nullptr ||
        !context_.memory().Allows(BitStoreBytes(context_.puzzle().RankCount()))) {
      ExploreWith(first);
      return;
    }
    try {
      const uint64_t worth_a_scan = context_.puzzle().RankCount() / 2048;
      if (ExploreWith(first, worth_a_scan)) return;
    } catch (const std::bad_alloc&) {
      // Bits are known to fit; but a visitor that has failed would never see its layer whole.
      if (is_visiting_) throw;
    }
    ExploreWith(Store::kBits);
  }

  // Returns false if it gave up at a layer of more than `largest_layer` states.
  bool ExploreWith(Store kind, uint64_t largest_layer = std::numeric_limits<uint64_t>::max()) {
    result_.store = kind;
    const std::unique_ptr<LayerStore> store = KindOf(kind).open(context_);
    if (context_.options().store != Store::kHash) CheckFirstMovesCanBeUndone();
    store->LoadLayer({starts_});
    for (int depth = 0; store->layer_size() > 0; ++depth) {
      if (depth == std::ssize(result_.layers)) Record(*store, depth);
      if (depth == context_.options().max_depth) {
        result_.outcome = Outcome::kDepthLimit;
        break;
      }
      if (store->layer_size() > largest_layer) return false;
      store->Advance();
    }
    return true;
  }

  void Record(const LayerStore& store, int depth) {
    result_.layers.push_back(store.layer_size());
    result_.states += store.layer_size();
    context_.NoteFinished(depth, result_.states);
    is_visiting_ = true;
    visit_(depth, store.layer_size(), [&](VisitRun visit_run) {
      store.VisitLayer(Threads::kThisOne, [&](Run run) {
        context_.Poll();
        visit_run(run);
      });
    });
    is_visiting_ = false;
  }

  // Only the hash store stays right if kReversible or Predecessors is wrong. Checking every move
  // would cost more than the search, but most such mistakes show in the first few.
  void CheckFirstMovesCanBeUndone() {
    constexpr size_t kMovesToCheck = 32;
    const PuzzleTraits& traits = context_.traits();
    const bool relies_on_it = traits.is_reversible || (traits.can_go_back && traits.has_ranks);
    if (!relies_on_it || starts_.empty()) return;
    std::vector<std::vector<std::byte>> reached;
    reached.reserve(kMovesToCheck + 1);
    reached.emplace_back(starts_.data(), starts_.data() + traits.state_bytes);
    for (size_t next = 0; next < reached.size() && reached.size() <= kMovesToCheck; ++next) {
      const Run from = reached[next];
      context_.puzzle().Expand(context_, from, Direction::kForward, [&](Run neighbours) {
        context_.ForEachState(neighbours, [&](Run to) {
          if (reached.size() > kMovesToCheck) return;
          if (!context_.IsNeighbour(Direction::kBackward, to, from)) ThrowNoWayBack();
          reached.emplace_back(to.begin(), to.end());
        });
      });
    }
  }

  SearchContext& context_;
  Run starts_;
  VisitLayer visit_;
  bool is_visiting_ = false;
  ExploreResult result_;
};

}  // namespace

ExploreResult RunExploration(SearchContext& context, Run starts, VisitLayer visit) {
  return Exploration(context, starts, visit).Explore();
}

}  // namespace fanout::internal

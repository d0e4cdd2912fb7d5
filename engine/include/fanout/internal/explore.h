// The driver behind Explore(): picks a store, and advances it until it runs dry.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

#include "fanout/internal/bit_store.h"
#include "fanout/internal/frontier_store.h"
#include "fanout/internal/hash_store.h"

namespace fanout::internal {

template <Puzzle P>
class Exploration {
 public:
  using State = typename P::State;
  using Visitor = std::function<void(const Layer<State>&)>;

  Exploration(const P& puzzle, std::span<const State> starts, const SearchOptions& options,
              const Visitor& visit = {}, const Tuning& tuning = {})
      : puzzle_(puzzle), starts_(starts), visit_(visit), context_(options, tuning) {}

  ExploreResult Run() {
    CheckOptions();
    const auto limit = context_.Guard([this] {
      const Store asked = context_.options().store;
      if (asked != Store::kHash) CheckFirstMovesCanBeUndone();
      if (asked == Store::kAuto) {
        ExploreWithBestStore();
      } else {
        ExploreWith(asked, kAnySize);
      }
    });
    if (limit) result_.outcome = *limit;
    return std::move(result_);
  }

 private:
  static constexpr uint64_t kAnySize = std::numeric_limits<uint64_t>::max();

  void CheckOptions() const {
    const SearchOptions& options = context_.options();
    if (options.algorithm == Algorithm::kBidirectional) {
      throw std::invalid_argument(
          "a table of layers has no goal, so the bidirectional algorithm cannot make one");
    }
    if (options.store == Store::kFrontier && !IsReversible<P>) {
      throw std::invalid_argument(
          "the frontier store forgets old layers, so it needs a puzzle whose moves can be undone "
          "(kReversible)");
    }
    if (options.store == Store::kBits && !HasRanks<P>) {
      throw std::invalid_argument(
          "the bits store indexes states by rank, so it needs a puzzle with Rank, Unrank and "
          "RankCount");
    }
    if (options.store == Store::kBits && context_.network() != nullptr) {
      throw std::invalid_argument(
          "the bits store cannot be shared between MPI ranks; use hash or frontier");
    }
  }

  // Only the hash store stays right if kReversible or Predecessors is wrong. Checking every move
  // would cost more than the search, but most such mistakes show in the first few.
  void CheckFirstMovesCanBeUndone() {
    if constexpr (IsReversible<P> || (HasPredecessors<P> && HasRanks<P>)) {
      constexpr size_t kMovesToCheck = 32;
      std::vector<State> reached(starts_.begin(), starts_.begin() + (starts_.empty() ? 0 : 1));
      for (size_t next = 0; next < reached.size() && reached.size() <= kMovesToCheck; ++next) {
        const State from = reached[next];
        ForEachBatch(context_, puzzle_, Direction::kForward, {&from, 1}, [&](auto batch) {
          for (const State& to :
               batch.first(std::min(batch.size(), kMovesToCheck + 1 - reached.size()))) {
            if (!IsNeighbour(context_, puzzle_, Direction::kBackward, to, from)) ThrowNoWayBack();
            reached.push_back(to);
          }
        });
      }
    }
  }

  // Bits are the smallest store once layers are large, but every level scans all of them, and the
  // search may end long before it is that large. So start with another store, and start again with
  // bits when a layer is worth a scan. What is thrown away is a sliver of what follows.
  void ExploreWithBestStore() {
    constexpr Store kFirst = IsReversible<P> ? Store::kFrontier : Store::kHash;
    if constexpr (HasRanks<P>) {
      if (context_.network() == nullptr &&
          context_.memory().Allows(BitStore<P>::BytesFor(puzzle_))) {
        const uint64_t worth_a_scan = static_cast<uint64_t>(puzzle_.RankCount()) / 2048;
        try {
          if (ExploreWith(kFirst, worth_a_scan)) return;
        } catch (const std::bad_alloc&) {
          // Bits are known to fit; but a visitor that has failed would never see its layer whole.
          if (is_visiting_) throw;
        }
        ExploreWith(Store::kBits, kAnySize);
        return;
      }
    }
    ExploreWith(kFirst, kAnySize);
  }

  // Returns false if it gave up at a layer of more than `largest_layer` states.
  bool ExploreWith(Store store, uint64_t largest_layer) {
    result_.store = store;
    if constexpr (HasRanks<P>) {
      if (store == Store::kBits) return Drive<BitStore<P>>(largest_layer);
    }
    if constexpr (IsReversible<P>) {
      if (store == Store::kFrontier) return Drive<FrontierStore<P>>(largest_layer);
    }
    return Drive<HashStore<P>>(largest_layer);
  }

  template <typename AnyStore>
  bool Drive(uint64_t largest_layer) {
    AnyStore store(context_, puzzle_, starts_);
    for (int depth = 0; store.layer_size() > 0; ++depth) {
      if (depth == std::ssize(result_.layers)) Record(store, depth);
      if (depth == context_.options().max_depth) {
        result_.outcome = Outcome::kDepthLimit;
        break;
      }
      if (store.layer_size() > largest_layer) return false;
      store.Advance();
    }
    return true;
  }

  template <typename AnyStore>
  void Record(const AnyStore& store, int depth) {
    result_.layers.push_back(store.layer_size());
    result_.states += store.layer_size();
    context_.NoteFinished(depth, result_.states);
    if (!visit_) return;
    const auto for_each_run = [&](typename Layer<State>::VisitRun visit_run) {
      store.ForEachRun([&](internal::Run<State> run) {
        context_.Poll();
        visit_run(run);
      });
    };
    is_visiting_ = true;
    visit_(Layer<State>(depth, store.layer_size(), for_each_run));
    is_visiting_ = false;
  }

  const P& puzzle_;
  std::span<const State> starts_;
  Visitor visit_;
  bool is_visiting_ = false;
  SearchContext context_;
  ExploreResult result_;
};

}  // namespace fanout::internal

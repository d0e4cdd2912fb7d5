// Holds successors, sorted by shard, between the two phases of a level. Each worker has its own
// pile for each shard, so staging needs no lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "fanout/internal/pile.h"
#include "fanout/internal/search_context.h"

namespace fanout::internal {

template <typename Hash>
class Outbox {
 public:
  using State = typename Hash::State;

  Outbox(Hash hash, ChunkPool& chunks) : hash_(hash), chunks_(chunks) { Reshape({}, 1); }

  const Sharding& sharding() const { return sharding_; }
  size_t workers() const { return piles_.size(); }
  size_t ShardOf(const State& state) const { return sharding_.ShardOf(hash_(state)); }

  // Only while it is empty.
  void Reshape(const Sharding& sharding, size_t workers) {
    sharding_ = sharding;
    chunks_.AllowWorkers(workers);
    piles_.assign(workers, std::vector<Pile<State>>(sharding.count()));
  }

  void Stage(Run<State> run, size_t worker) {
    // Copies, which the compiler can keep in registers across the stores.
    Pile<State>* const piles = piles_[worker].data();
    const Sharding sharding = sharding_;
    for (const State& state : run) {
      piles[sharding.ShardOf(hash_(state))].Push(state, chunks_, worker);
    }
  }

  size_t CountFor(size_t shard) const {
    size_t count = 0;
    for (const auto& piles : piles_) count += piles[shard].size();
    for (const auto& runs : arrivals_) count += runs[shard - sharding_.first_own()].size();
    return count;
  }

  // Calls `visit(run)` for all that waits for one of this rank's shards, and forgets it.
  template <typename Visit>
  void Drain(size_t shard, size_t worker, Visit visit) {
    DrainPiles(shard, worker, visit);
    for (auto& runs : arrivals_) visit(std::exchange(runs[shard - sharding_.first_own()], {}));
  }

  // Sends what is staged for other ranks' shards to their owners. A message is the states, shard by
  // shard, and then how many there are for each shard.
  void Exchange(SearchContext& context) {
    Network& network = *context.network();
    std::vector<std::string_view> outgoing(network.size());
    std::vector<char*> places(sharding_.count());
    messages_.resize(network.size());
    for (size_t rank = 0; rank < network.size(); ++rank) {
      if (rank != network.rank()) outgoing[rank] = LayOutMessage(rank, places, context.memory());
    }
    context.workers().ForEach(sharding_.count(), [&](size_t shard, size_t worker) {
      if (sharding_.Owns(shard)) return;
      DrainPiles(shard, worker, [&](Run<State> run) {
        std::memcpy(places[shard], run.data(), run.size_bytes());
        places[shard] += run.size_bytes();
      });
    });
    network.Exchange(outgoing, received_);
    arrivals_.clear();
    for (const std::string& message : received_) {
      if (!message.empty()) arrivals_.push_back(RunsIn(message));
    }
  }

 private:
  template <typename Visit>
  void DrainPiles(size_t shard, size_t worker, Visit visit) {
    for (auto& piles : piles_) {
      if (piles[shard].size() == 0) continue;
      piles[shard].ForEachRun(visit);
      piles[shard].Clear(chunks_, worker);
    }
  }

  std::string_view LayOutMessage(size_t rank, std::vector<char*>& places, MemoryBudget& memory) {
    const size_t first = rank * sharding_.per_rank();
    std::vector<uint64_t> counts(sharding_.per_rank());
    size_t bytes = counts.size() * sizeof(uint64_t);
    for (size_t i = 0; i < counts.size(); ++i) {
      for (const auto& piles : piles_) counts[i] += piles[first + i].size();
      bytes += counts[i] * sizeof(State);
    }
    std::string& message = messages_[rank];
    if (bytes > message.size()) {
      memory.Require(4 * bytes);  // About as much will arrive, and growing copies both.
      message.resize(bytes);
    }
    char* place = message.data();
    for (size_t i = 0; i < counts.size(); ++i) {
      places[first + i] = place;
      place += counts[i] * sizeof(State);
    }
    std::memcpy(place, counts.data(), counts.size() * sizeof(uint64_t));
    return {message.data(), bytes};
  }

  Runs<State> RunsIn(std::string_view message) const {
    const size_t count_bytes = sharding_.per_rank() * sizeof(uint64_t);
    const auto* states = reinterpret_cast<const State*>(message.data());
    Runs<State> runs;
    for (const uint64_t count : ValuesOf<uint64_t>(message.substr(message.size() - count_bytes))) {
      runs.emplace_back(states, count);
      states += count;
    }
    return runs;
  }

  Hash hash_;
  ChunkPool& chunks_;
  Sharding sharding_;
  std::vector<std::vector<Pile<State>>> piles_;  // By worker, then by shard.
  std::vector<std::string> messages_;            // By rank; kept so that their pages are reused.
  std::vector<std::string> received_;
  std::vector<Runs<State>> arrivals_;  // By sender, then by own shard; they point into received_.
};

}  // namespace fanout::internal

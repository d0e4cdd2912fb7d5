// Holds successors, sorted by partition, between the two phases of a level. Each worker has its own
// list for each partition, so staging needs no lock.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cluster/network.h"
#include "fanout/internal/search/search_context.h"
#include "stores/memory_pools.h"

namespace fanout::internal {

class Staging {
 public:
  // Starts with one partition, for one worker.
  Staging(SearchContext& context, ChunkPool& chunks) : context_(context), chunks_(chunks) {}

  const Partitioning& partitioning() const { return partitioning_; }
  size_t workers() const { return workers_; }
  size_t PartitionOf(Run state) const {
    return partitioning_.PartitionOf(context_.puzzle().Hash(state));
  }

  // Makes room for all the partitions and all the workers. Only while it is empty.
  void Spread() {
    partitioning_ = context_.SpreadPartitioning();
    workers_ = context_.team().size();
    chunks_.AllowWorkers(workers_);
    lists_.resize(workers_ * partitioning_.count());
  }

  void Stage(Run run, size_t worker) {
    StateList* const own_lists = &lists_[worker * partitioning_.count()];
    context_.puzzle().Distribute(run, partitioning_, own_lists, chunks_, worker);
  }

  // How many states wait for one of this process's partitions.
  size_t CountFor(size_t partition) const {
    size_t bytes = StagedBytes(partition);
    for (const Runs& runs : arrivals_) bytes += runs[partition - partitioning_.first_own()].size();
    return bytes == 0 ? 0 : bytes / context_.state_bytes();
  }

  // Visits those states, and forgets them.
  void Drain(size_t partition, size_t worker, VisitRun visit) {
    DrainLists(partition, worker, visit);
    const size_t own = partition - partitioning_.first_own();
    for (Runs& runs : arrivals_) visit(std::exchange(runs[own], {}));
  }

  // Sends what is staged for other processes' partitions to their owners.
  void Exchange() {
    Network& network = *context_.network();
    std::vector<std::string_view> outgoing(network.processes());
    std::vector<char*> places(partitioning_.count());
    messages_.resize(network.processes());
    for (size_t process = 0; process < network.processes(); ++process) {
      if (process != network.process()) outgoing[process] = LayOutMessage(process, places);
    }
    context_.team().ForEach(partitioning_.count(), [&](size_t partition, size_t worker) {
      if (partitioning_.Owns(partition)) return;
      DrainLists(partition, worker, [&](Run run) {
        std::memcpy(places[partition], run.data(), run.size());
        places[partition] += run.size();
      });
    });
    network.Exchange(outgoing, received_);
    arrivals_.clear();
    for (const std::string& message : received_) {
      if (!message.empty()) arrivals_.push_back(RunsIn(message));
    }
  }

 private:
  size_t StagedBytes(size_t partition) const {
    size_t bytes = 0;
    for (size_t i = partition; i < lists_.size(); i += partitioning_.count()) {
      bytes += lists_[i].bytes();
    }
    return bytes;
  }

  void DrainLists(size_t partition, size_t worker, VisitRun visit) {
    for (size_t i = partition; i < lists_.size(); i += partitioning_.count()) {
      if (lists_[i].bytes() == 0) continue;
      lists_[i].ForEachRun(visit);
      lists_[i].Clear(chunks_, worker);
    }
  }

  // A message is the states, partition by partition, and then how many bytes each partition has.
  std::string_view LayOutMessage(size_t process, std::vector<char*>& places) {
    const size_t first = process * partitioning_.per_process();
    std::vector<uint64_t> lengths(partitioning_.per_process());
    size_t bytes = lengths.size() * sizeof(uint64_t);
    for (size_t i = 0; i < lengths.size(); ++i) bytes += lengths[i] = StagedBytes(first + i);
    std::string& message = messages_[process];
    if (bytes > message.size()) {
      // About as much will arrive, and growing copies both.
      if (!context_.memory().Allows(4 * bytes)) throw std::bad_alloc();
      message.resize(bytes);
    }
    char* place = message.data();
    for (size_t i = 0; i < lengths.size(); ++i) {
      places[first + i] = std::exchange(place, place + lengths[i]);
    }
    std::memcpy(place, lengths.data(), lengths.size() * sizeof(uint64_t));
    return {message.data(), bytes};
  }

  Runs RunsIn(std::string_view message) const {
    const size_t lengths_at = message.size() - (partitioning_.per_process() * sizeof(uint64_t));
    Run states = std::as_bytes(std::span(message));
    Runs runs;
    for (const uint64_t length : ValuesOf<uint64_t>(message.substr(lengths_at))) {
      runs.push_back(states.first(length));
      states = states.subspan(length);
    }
    return runs;
  }

  SearchContext& context_;
  ChunkPool& chunks_;
  Partitioning partitioning_;
  size_t workers_ = 1;
  std::vector<StateList> lists_{1};    // By worker, then by partition.
  std::vector<std::string> messages_;  // By process; kept so that their pages are reused.
  std::vector<std::string> received_;
  std::vector<Runs> arrivals_;  // By sender, then by own partition; they point into received_.
};

}  // namespace fanout::internal

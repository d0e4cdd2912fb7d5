#include "search/staging.h"

#include <cstring>
#include <utility>

#include "cluster/network.h"

namespace fanout::internal {

void Staging::Spread() {
  partitioning_ = context_.SpreadPartitioning();
  workers_ = context_.team().size();
  chunks_.AllowWorkers(workers_);
  lists_.resize(workers_ * partitioning_.count());
}

void Staging::Stage(Run run, size_t worker) {
  StateList* const own_lists = &lists_[worker * partitioning_.count()];
  context_.puzzle().Distribute(run, partitioning_, own_lists, chunks_, worker);
}

size_t Staging::StagedBytes(size_t partition) const {
  size_t bytes = 0;
  for (size_t i = partition; i < lists_.size(); i += partitioning_.count()) {
    bytes += lists_[i].bytes();
  }
  return bytes;
}

size_t Staging::CountFor(size_t partition) const {
  size_t bytes = StagedBytes(partition);
  for (const Runs& runs : arrivals_) bytes += runs[partition - partitioning_.first_own()].size();
  return bytes == 0 ? 0 : bytes / context_.state_bytes();
}

void Staging::DrainLists(size_t partition, size_t worker, VisitRun visit) {
  for (size_t i = partition; i < lists_.size(); i += partitioning_.count()) {
    if (lists_[i].bytes() == 0) continue;
    lists_[i].ForEachRun(visit);
    lists_[i].Clear(chunks_, worker);
  }
}

void Staging::Drain(size_t partition, size_t worker, VisitRun visit) {
  DrainLists(partition, worker, visit);
  const size_t own = partition - partitioning_.first_own();
  for (Runs& runs : arrivals_) visit(std::exchange(runs[own], {}));
}

void Staging::Exchange() {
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

// A message is the states, partition by partition, and then how many bytes each partition has.
std::string_view Staging::LayOutMessage(size_t process, std::vector<char*>& places) {
  const size_t first = process * partitioning_.per_process();
  std::vector<uint64_t> lengths(partitioning_.per_process());
  size_t bytes = lengths.size() * sizeof(uint64_t);
  for (size_t i = 0; i < lengths.size(); ++i) bytes += lengths[i] = StagedBytes(first + i);
  std::string& message = messages_[process];
  if (bytes > message.size()) {
    context_.memory().Require(4 * bytes);  // About as much will arrive, and growing copies both.
    message.resize(bytes);
  }
  char* place = message.data();
  for (size_t i = 0; i < lengths.size(); ++i) {
    places[first + i] = std::exchange(place, place + lengths[i]);
  }
  std::memcpy(place, lengths.data(), lengths.size() * sizeof(uint64_t));
  return {message.data(), bytes};
}

Runs Staging::RunsIn(std::string_view message) const {
  const size_t lengths_at = message.size() - (partitioning_.per_process() * sizeof(uint64_t));
  Run states = std::as_bytes(std::span(message));
  Runs runs;
  for (const uint64_t length : ValuesOf<uint64_t>(message.substr(lengths_at))) {
    runs.push_back(states.first(length));
    states = states.subspan(length);
  }
  return runs;
}

}  // namespace fanout::internal

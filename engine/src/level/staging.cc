#include "level/staging.h"

#include <algorithm>
#include <cstring>

#include "cluster/network.h"

namespace fanout::internal {

void Staging::BeginRound(Threads threads) {
  // Past this many, the ends of a worker's lists no longer fit its cache.
  constexpr size_t kMostListsEach = 4096;
  const size_t workers = context_.Workers(threads);
  const size_t partitions = partitioning_.count();
  chunks_.AllowWorkers(workers);

  size_t groups = partitions;
  while (groups % 2 == 0 && groups * groups >= 4 * partitions) groups /= 2;
  // Each group is sorted in this many shares, so that there is a task for every worker.
  const size_t shares = std::max((workers + groups - 1) / groups, std::min<size_t>(workers, 4));
  constexpr size_t kMemoryPerWaste = 12;
  const size_t waste = workers * partitions * chunks_.chunk_bytes() / 2;
  const bool is_wasteful =
      workers > 2 * shares && waste > std::max(context_.tuning().staging_waste,
                                               context_.memory().slab_bytes() / kMemoryPerWaste);
  groups_ = groups < partitions && (is_wasteful || partitions > kMostListsEach) ? groups : 0;
  by_group_.resize(groups_ > 0 ? workers : 0);
  by_partition_.resize(groups_ > 0 ? shares : workers);
}

void Staging::Deliver() {
  if (groups_ > 0) SortGroups();
  if (context_.network() != nullptr) Exchange();
}

void Staging::SortGroups() {
  const size_t shares = by_partition_.size();
  const size_t partitions = partitioning_.count();
  for (std::vector<StateList>& row : by_partition_) row.resize(partitions);
  const Threads threads = by_group_.size() > 1 ? Threads::kAll : Threads::kThisOne;
  context_.ForEach(threads, groups_ * shares, [&](size_t item, size_t worker) {
    const size_t group = item / shares;
    const size_t share = item % shares;
    for (size_t row = share; row < by_group_.size(); row += shares) {
      if (group >= by_group_[row].size()) continue;
      by_group_[row][group].Drain(chunks_, worker, [&](Run run) {
        context_.ThrowIfStopped();
        context_.puzzle().Distribute(run, partitions, 0, by_partition_[share].data(), chunks_,
                                     worker);
      });
    }
  });
}

// Sends what is staged for other processes' partitions to their owners.
void Staging::Exchange() {
  Network& network = *context_.network();
  std::vector<std::string_view> outgoing(network.processes());
  std::vector<char*> places(partitioning_.count());
  messages_.resize(network.processes());
  for (size_t process = 0; process < network.processes(); ++process) {
    if (process != network.process()) outgoing[process] = LayOutMessage(process, places);
  }
  context_.ForEach(Threads::kAll, partitioning_.count(), [&](size_t partition, size_t worker) {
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

size_t Staging::StagedBytes(size_t partition) const {
  size_t bytes = 0;
  for (const std::vector<StateList>& row : by_partition_) {
    if (partition < row.size()) bytes += row[partition].bytes();
  }
  return bytes;
}

void Staging::DrainLists(size_t partition, size_t worker, VisitRun visit) {
  for (std::vector<StateList>& row : by_partition_) {
    if (partition < row.size() && row[partition].runs() > 0)
      row[partition].Drain(chunks_, worker, visit);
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

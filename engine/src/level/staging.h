// Holds successors, sorted by partition, between the two phases of a level. No two workers write to
// one list, so staging needs no lock.
//
// A few workers each have a list for every partition. For many that would be a million lists, all
// nearly empty. So they sort in two steps: first into a few groups of partitions, and then each
// group by itself. That takes lists in proportion to the square root of the partitions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "level/memory_pools.h"

namespace fanout::internal {

class Staging {
 public:
  Staging(SearchContext& context, ChunkPool& chunks) : context_(context), chunks_(chunks) {}

  const Partitioning& partitioning() const { return partitioning_; }
  size_t PartitionOf(Run state) const {
    return partitioning_.PartitionOf(context_.puzzle().Hash(state));
  }

  // These two are for while it is empty.
  void set_partitioning(const Partitioning& partitioning) { partitioning_ = partitioning; }
  void BeginRound(Threads threads);

  void Stage(Run run, size_t worker) {
    std::vector<StateList>& own = (groups_ > 0 ? by_group_ : by_partition_)[worker];
    const size_t lists = groups_ > 0 ? groups_ : partitioning_.count();
    if (own.size() < lists) own.resize(lists);
    context_.puzzle().Distribute(run, lists, 0, own.data(), chunks_, worker);
  }

  // Gets every state to its partition, in whichever process that is.
  void Deliver();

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

 private:
  using Rows = std::vector<std::vector<StateList>>;

  void SortGroups();
  void Exchange();

  size_t StagedBytes(size_t partition) const;
  void DrainLists(size_t partition, size_t worker, VisitRun visit);
  std::string_view LayOutMessage(size_t process, std::vector<char*>& places);
  Runs RunsIn(std::string_view message) const;

  SearchContext& context_;
  ChunkPool& chunks_;
  Partitioning partitioning_ = context_.FirstPartitioning();
  size_t groups_ = 0;  // None, for one step.
  Rows by_group_;      // A row for each worker, which sizes it.
  Rows by_partition_;  // The same; or with two steps, a row for each share of the workers.
  std::vector<std::string> messages_;  // By process; kept so that their pages are reused.
  std::vector<std::string> received_;
  std::vector<Runs> arrivals_;  // By sender, then by own partition; they point into received_.
};

}  // namespace fanout::internal

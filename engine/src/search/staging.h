// Holds successors, sorted by partition, between the two phases of a level. Each worker has its own
// list for each partition, so staging needs no lock.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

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
  void Spread();

  void Stage(Run run, size_t worker);

  // How many states wait for one of this process's partitions.
  size_t CountFor(size_t partition) const;

  // Visits those states, and forgets them.
  void Drain(size_t partition, size_t worker, VisitRun visit);

  // Sends what is staged for other processes' partitions to their owners.
  void Exchange();

 private:
  size_t StagedBytes(size_t partition) const;
  void DrainLists(size_t partition, size_t worker, VisitRun visit);
  std::string_view LayOutMessage(size_t process, std::vector<char*>& places);
  Runs RunsIn(std::string_view message) const;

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

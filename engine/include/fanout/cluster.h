// A group of processes that share one search or count. <fanout/mpi.h> makes one.
#pragma once

#include <memory>
#include <utility>

#include "fanout/internal/network.h"

namespace fanout {

class Cluster;

namespace internal {
inline Network* NetworkOf(const Cluster* cluster);
}  // namespace internal

// Every rank makes the same calls with the same arguments, and gets the same result.
class Cluster {
 public:
  explicit Cluster(std::unique_ptr<internal::Network> network) : network_(std::move(network)) {}

  int rank() const { return static_cast<int>(network_->rank()); }
  int size() const { return static_cast<int>(network_->size()); }

 private:
  friend internal::Network* internal::NetworkOf(const Cluster* cluster);

  std::unique_ptr<internal::Network> network_;
};

inline internal::Network* internal::NetworkOf(const Cluster* cluster) {
  return cluster == nullptr ? nullptr : cluster->network_.get();
}

}  // namespace fanout

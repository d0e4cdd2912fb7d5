// A group of processes that share one search or count. <fanout/mpi.h> makes one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <absl/functional/function_ref.h>

#include "fanout/outcome.h"

namespace fanout {

class Cluster;

namespace internal {
class Network;
Network* NetworkOf(const Cluster* cluster);
}  // namespace internal

// Every rank makes the same calls with the same arguments, and gets the same result.
class Cluster {
 public:
  explicit Cluster(std::shared_ptr<internal::Network> network) : network_(std::move(network)) {}
  Cluster(Cluster&&) = default;
  Cluster& operator=(Cluster&&) = default;

  int rank() const;
  int size() const;

  // How many ranks this one's machine has, and this one's fair share of its cores.
  int ranks_on_machine() const;
  int cores() const;

  // Returns the bytes that rank 0 passed, such as an input that it alone can read.
  std::string Broadcast(std::string_view bytes) const;

 private:
  friend internal::Network* internal::NetworkOf(const Cluster* cluster);

  std::shared_ptr<internal::Network> network_;
};

// Whether it is true on every rank, for a choice that all must make alike. `cluster` may be null.
bool IsTrueOnAllRanks(const Cluster* cluster, bool own);

// Runs `work` so that a failure on one rank cannot leave the others waiting: if it throws on any,
// it ends on all of them. Returns the limit for a StoppedAtLimit or a std::bad_alloc, and throws
// any other exception on every rank. `cluster` may be null.
std::optional<Outcome> RunUntilLimit(const Cluster* cluster, absl::FunctionRef<void()> work);

}  // namespace fanout

#include "fanout/cluster.h"

#include <new>

#include "cluster/network.h"

namespace fanout {

int Cluster::rank() const { return static_cast<int>(network_->process()); }
int Cluster::size() const { return static_cast<int>(network_->processes()); }
int Cluster::ranks_on_machine() const { return static_cast<int>(network_->machine().processes); }
int Cluster::cores() const { return network_->machine().own_cores; }
std::string Cluster::Broadcast(std::string_view bytes) const { return network_->Broadcast(bytes); }

internal::Network* internal::NetworkOf(const Cluster* cluster) {
  return cluster == nullptr ? nullptr : cluster->network_.get();
}

std::optional<Outcome> RunUntilLimit(const Cluster* cluster, absl::FunctionRef<void()> work) {
  try {
    cluster != nullptr ? internal::NetworkOf(cluster)->Together(work) : work();
    return std::nullopt;
  } catch (const StoppedAtLimit& stopped) {
    return stopped.outcome();
  } catch (const std::bad_alloc&) {
    return Outcome::kMemoryLimit;
  }
}

}  // namespace fanout

// Which NUMA node each worker runs on. Memory is nearest to the node that first touched it, so a
// partition stays near its worker if the worker stays on its node.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "system/machine.h"

namespace fanout::internal {

class NodeLayout {
 public:
  // `allowed` is a CoreMask(). Only a team that fills those cores is spread over their nodes. A
  // smaller one shares the machine with other work, which the kernel knows about and we do not.
  explicit NodeLayout(size_t workers, const std::vector<int>& allowed = CoreMask(),
                      const std::filesystem::path& root = "/");

  size_t nodes() const { return std::max<size_t>(cores_by_node_.size(), 1); }

  // Neighbouring workers are on the same node, and each node has its share by cores.
  size_t NodeOf(size_t worker) const;

  // If there are several nodes, keeps the calling thread on this worker's.
  void BindThisThread(size_t worker) const;

 private:
  size_t workers_;
  size_t cores_ = 0;
  std::vector<std::vector<size_t>> cores_by_node_;
};

}  // namespace fanout::internal

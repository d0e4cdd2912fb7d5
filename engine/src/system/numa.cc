#include "system/numa.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <utility>

namespace fanout::internal {
namespace {

// From a file such as "0-3,8,10-11".
std::vector<size_t> NumbersListedIn(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<size_t> numbers;
  char separator = ',';
  for (size_t number = 0; file >> number; file >> separator) {
    if (separator != '-') numbers.push_back(number);
    while (numbers.back() < number) numbers.push_back(numbers.back() + 1);
  }
  return numbers;
}

}  // namespace

NodeLayout::NodeLayout(size_t workers, const std::vector<int>& allowed,
                       const std::filesystem::path& root)
    : workers_(workers) {
  if (workers < 2 || std::cmp_less(workers, std::ranges::count(allowed, 1))) return;
  const std::filesystem::path folder = root / "sys/devices/system/node";
  for (const size_t node : NumbersListedIn(folder / "online")) {
    std::vector<size_t> cores =
        NumbersListedIn(folder / ("node" + std::to_string(node)) / "cpulist");
    std::erase_if(cores, [&](size_t core) { return core >= allowed.size() || allowed[core] == 0; });
    cores_ += cores.size();
    if (!cores.empty()) cores_by_node_.push_back(std::move(cores));
  }
}

size_t NodeLayout::NodeOf(size_t worker) const {
  size_t node = 0;
  for (size_t core = worker * cores_ / workers_;
       node + 1 < nodes() && core >= cores_by_node_[node].size(); ++node) {
    core -= cores_by_node_[node].size();
  }
  return node;
}

void NodeLayout::BindThisThread(size_t worker) const {
  if (nodes() == 1) return;
  std::array<cpu_set_t, kMostCores / CPU_SETSIZE> mask{};
  for (const size_t core : cores_by_node_[NodeOf(worker)])
    CPU_SET_S(core, sizeof mask, mask.data());
  sched_setaffinity(0, sizeof mask, mask.data());  // If it is refused, only speed is lost.
}

}  // namespace fanout::internal

// Lends each thread of a count a large object to work in, and keeps it for the next unit.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace fanout::queens::internal {

template <typename Workspace>
class Workspaces {
 public:
  // No two threads call `make` at once.
  explicit Workspaces(std::function<std::unique_ptr<Workspace>()> make) : make_(std::move(make)) {}

  // Returns work(workspace).
  auto Lend(const auto& work) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(make_());
    std::unique_ptr<Workspace> workspace = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    const auto result = work(*workspace);
    lock.lock();
    idle_.push_back(std::move(workspace));
    return result;
  }

 private:
  std::function<std::unique_ptr<Workspace>()> make_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;
};

}  // namespace fanout::queens::internal

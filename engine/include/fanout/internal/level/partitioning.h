// Which partition of a store a state belongs to, and which process owns that.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fanout::internal {

// With k times as many partitions, the states of partition p are those of kp to kp + k - 1.
//
// Abseil's tables use the hash's lowest bits and, in newer releases, its highest seven. Were the
// partition taken from those, all of a table's keys would collide there.
constexpr size_t PartitionOf(uint64_t hash, size_t partitions) {
  return (((hash >> 32) & 0xFFFFFF) * partitions) >> 24;
}

class Partitioning {
 public:
  Partitioning() = default;
  Partitioning(size_t per_process, size_t process, size_t processes)
      : per_process_(per_process),
        first_own_(process * per_process),
        count_(processes * per_process) {}

  size_t count() const { return count_; }
  size_t per_process() const { return per_process_; }
  size_t first_own() const { return first_own_; }
  bool Owns(size_t partition) const { return partition - first_own_ < per_process_; }

  size_t PartitionOf(uint64_t hash) const { return internal::PartitionOf(hash, count_); }

  Partitioning CutInto(size_t parts) const {
    return {per_process_ * parts, first_own_ / per_process_, count_ / per_process_};
  }

 private:
  size_t per_process_ = 1;
  size_t first_own_ = 0;
  size_t count_ = 1;
};

}  // namespace fanout::internal

// Where each file of a search's checkpoint is, as one process sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace fanout::internal {

class CheckpointPaths {
 public:
  CheckpointPaths(const std::filesystem::path& root, size_t process)
      : root_(root), part_(root / ("rank-" + std::to_string(process))) {}

  const std::filesystem::path& root() const { return root_; }
  std::filesystem::path manifest() const { return root_ / "manifest"; }

  const std::filesystem::path& part() const { return part_; }
  std::filesystem::path lock() const { return part_ / "lock"; }
  std::filesystem::path layer(uint64_t number) const {
    return part_ / (std::to_string(number) + ".layer");
  }

  // Throws std::invalid_argument if the root or this process's part, or any part, has what no
  // search put there.
  void RefuseOtherFiles(bool checks_every_part) const;

  void MakePart() const;

  // The part's layers and scratch files.
  std::vector<std::filesystem::path> ListStateFiles() const;
  bool HasLayers() const;

 private:
  std::filesystem::path root_;
  std::filesystem::path part_;
};

}  // namespace fanout::internal

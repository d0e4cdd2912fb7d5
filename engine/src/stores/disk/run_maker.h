// Makes sorted runs on disk of states that come in any order. Each worker fills a buffer of its
// own, and sorts and writes it whenever it is full.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "saving/layer_file.h"
#include "stores/disk/state_sorter.h"

namespace fanout::internal {

class RunMaker {
 public:
  RunMaker(LayerFolder& folder, StateSorter& sorter, size_t block_bytes, size_t bytes_for_each);

  void Add(Run states, size_t worker);

  // For a worker that will add no more, so that it need not wait for the others to write the rest.
  void Flush(size_t worker);

  std::vector<SavedLayer> Finish() &&;

 private:
  struct alignas(kCacheLinePair) Buffer {
    std::unique_ptr<Slab> states{};
    size_t capacity = 0;
    size_t most_capacity = 0;
    size_t bytes = 0;
    std::unique_ptr<Slab> spare{};
    std::vector<SavedLayer> runs{};
  };

  void MakeRoom(Buffer& buffer);
  void Grow(Buffer& buffer);
  void Spill(Buffer& buffer);

  LayerFolder& folder_;
  SearchContext& context_;
  StateSorter& sorter_;
  size_t block_bytes_;
  std::vector<Buffer> buffers_;  // By worker.
};

}  // namespace fanout::internal

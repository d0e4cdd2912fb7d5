// A finished file of states: compressed blocks, then their index. It holds one process's share of a
// layer, or a sorted run on the way to one. docs/large-searches.md documents the format.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "fanout/internal/system/files.h"
#include "saving/layer_folder.h"

namespace fanout::internal {

struct BlockPlace {
  uint64_t offset;
  uint32_t frame_bytes;
  uint32_t bytes;  // Once it is decompressed.
};

// The last bytes of the file.
struct LayerFooter {
  uint64_t blocks = 0;
  uint64_t states = 0;
  LayerForm form = LayerForm::kStates;
  uint32_t state_bytes = 0;
  uint32_t ranks_in_block = 0;  // For kRankBits: as the bit store's blocks had.
  uint32_t checksum = 0;        // Of the index, and of the footer before it.
};

struct LayerIndex {
  // As it is in the file, but for the checksum.
  std::array<Run, 3> Parts() const;
  uint32_t Checksum() const;

  std::vector<BlockPlace> places;
  std::vector<std::byte> first_states;  // For kSortedStates: of each block.
  LayerFooter footer;
};

// Unless it is kept, its file goes when it does. Many threads may read it at once, and any read
// throws std::runtime_error if it finds damage.
class LayerFile {
 public:
  // Opens a kept one.
  LayerFile(LayerFolder& folder, std::filesystem::path path);
  // Takes one that was just written.
  LayerFile(LayerFolder& folder, std::filesystem::path path, LayerIndex index, uint64_t bytes);
  LayerFile(const LayerFile&) = delete;
  LayerFile& operator=(const LayerFile&) = delete;
  ~LayerFile();

  const LayerFooter& footer() const { return index_.footer; }
  bool is_sorted() const { return footer().form == LayerForm::kSortedStates; }
  size_t blocks() const { return index_.places.size(); }
  size_t most_block_bytes() const { return most_block_bytes_; }
  Run first_states() const { return index_.first_states; }

  // `room` has most_block_bytes(). The blocks after this one are fetched meanwhile.
  std::span<std::byte> Read(size_t block, std::span<std::byte> room) const;
  // The same, into memory that `use` may change.
  void WithBlock(size_t block, absl::FunctionRef<void(std::span<std::byte>)> use) const;

  // For any form. Ranks are made into states.
  void VisitStates(size_t block, VisitRun visit) const;
  // The same, as work whose items are the blocks. See level_step.h.
  auto Producer() const {
    return [this](size_t block, size_t /*worker*/, VisitRun take) { VisitStates(block, take); };
  }
  // For kRankBits: shows the rank that each word starts at, and its bits.
  void VisitRankWords(size_t block, absl::FunctionRef<void(uint64_t, uint64_t)> visit) const;

  // Gives back the space of blocks that will not be read again, where the file system can.
  void GiveBack(size_t first_block, size_t end_block);

  void KeepAs(std::filesystem::path path);
  void StopKeeping() { is_kept_ = false; }

  [[noreturn]] void ThrowDamaged(const std::string& cause) const;

 private:
  void ReadIndex();
  void ReadAt(const File& file, uint64_t offset, std::span<std::byte> bytes) const;
  std::span<std::byte> Read(size_t block, BlockCodec& codec, std::span<std::byte> room) const;

  // The bytes of the blocks from `first` on, for as long as they lie side by side in the file.
  struct Stretch {
    uint64_t begin;
    uint64_t end;
    size_t end_block;
  };
  Stretch StretchFrom(size_t first, size_t end_block) const;

  LayerFolder& folder_;
  std::filesystem::path path_;
  LayerIndex index_;
  size_t most_block_bytes_ = 0;
  std::atomic<uint64_t> bytes_ = 0;  // That it takes on disk.
  bool is_kept_;
};

}  // namespace fanout::internal

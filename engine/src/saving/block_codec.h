// Makes a block of a layer file into one zstd frame with a checksum, and back.
#pragma once

#include <zstd.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "fanout/internal/level/search_context.h"

namespace fanout::internal {

// What a layer file's blocks hold. The numbers are stored.
enum class LayerForm : uint32_t {  // NOLINT(performance-enum-size)
  kStates = 0,                     // In no order.
  kSortedStates = 1,               // Ascending by the puzzle's <, with no repeats.
  kRankBits = 2,                   // See rank_records.h.
};

// Memory that is kept from one use to the next, and grows when it must.
class Scratch {
 public:
  explicit Scratch(MemoryAccount& budget) : account_(budget) {}

  // What it held is lost.
  std::span<std::byte> Take(size_t bytes) {
    if (!slab_ || slab_->size() < bytes) slab_.emplace(account_, bytes);
    return {slab_->data(), bytes};
  }

 private:
  MemoryAccount& account_;
  std::optional<Slab> slab_;
};

// For one thread at a time.
class BlockCodec {
 public:
  explicit BlockCodec(SearchContext& context);

  // The frame is valid until the next call of any member.
  Run Compress(Run block, LayerForm form);

  // Where to read a frame to; and what it holds, which must fill `block` exactly. That returns
  // false if it is damaged.
  std::span<std::byte> RoomForFrame(size_t bytes) { return frame_.Take(bytes); }
  bool Decompress(Run frame, LayerForm form, std::span<std::byte> block);

  // For a caller that has no place of its own for a block.
  std::span<std::byte> RoomForBlock(size_t bytes) { return block_.Take(bytes); }

 private:
  size_t state_bytes_;
  std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> compressor_;
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> decompressor_;
  Scratch frame_;
  Scratch columns_;
  Scratch block_;
};

}  // namespace fanout::internal

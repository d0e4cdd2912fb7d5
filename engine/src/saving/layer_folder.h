// The folder that has one process's layer files, and what all of those share.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "saving/block_codec.h"

namespace fanout::internal {

// Many threads may use it at once.
class LayerFolder {
 public:
  LayerFolder(SearchContext& context, std::filesystem::path path);
  ~LayerFolder();

  SearchContext& context() const { return context_; }

  std::filesystem::path NewScratchPath();

  // Removing a large file can take seconds, so another thread does it.
  void Remove(const std::filesystem::path& file, uint64_t bytes) noexcept;

  // It goes back to the folder when it is dropped.
  using BorrowedCodec = std::unique_ptr<BlockCodec, std::function<void(BlockCodec*)>>;
  BorrowedCodec BorrowCodec();

  // For when none is borrowed, and no other thread is at work.
  void FreeMemory();

 private:
  SearchContext& context_;
  std::filesystem::path path_;
  std::atomic<uint64_t> scratch_files_ = 0;

  std::mutex mutex_;
  std::vector<std::unique_ptr<BlockCodec>> codecs_;
  std::vector<BlockCodec*> spare_codecs_;
  std::future<void> removal_;  // The latest, which waits for those before it.
};

}  // namespace fanout::internal

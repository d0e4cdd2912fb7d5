// Writes a layer file. Each of its lanes is for one thread, which compresses its own blocks and
// adds them to the file's end, many at a time. The kernel takes them to the disk meanwhile.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "saving/layer_file.h"

namespace fanout::internal {

// Whether a file must outlast a power cut.
enum class Lifetime { kScratch, kDurable };

// Unless it is finished, its file goes when it does.
class LayerWriter {
 public:
  LayerWriter(LayerFolder& folder, LayerForm form, Lifetime lifetime, size_t block_bytes,
              size_t lanes);
  ~LayerWriter();

  // Whole states. Sorted ones must ascend within a lane until EndBlock(), and none that another
  // lane or block has may fall between them.
  void Add(Run states, size_t lane);
  void EndBlock(size_t lane);

  // For kRankBits: one whole record.
  void AddRecord(Run record, size_t lane);

  SavedLayer Finish();
  SavedLayer FinishRankBits(uint64_t states, size_t ranks_in_block);

 private:
  struct Lane;

  Lane& LaneAt(size_t lane);
  void Compress(Run block, Lane& lane);
  void WriteFrames(Lane& lane);
  uint64_t Append(Run bytes);
  void SyncAhead(size_t new_bytes);
  void GatherIndex();

  LayerFolder& folder_;
  SearchContext& context_;
  Lifetime lifetime_;
  size_t block_bytes_;
  std::filesystem::path path_;
  File file_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  LayerIndex index_;
  std::atomic<uint64_t> end_ = 0;
  bool is_finished_ = false;

  std::mutex sync_mutex_;
  uint64_t unsynced_bytes_ = 0;
  std::future<void> syncing_;
};

// For the new layer of a store in memory, with a lane for each worker. Null if the search has no
// checkpoint.
std::unique_ptr<LayerWriter> NewLayerWriter(SearchContext& context, LayerForm form);

}  // namespace fanout::internal

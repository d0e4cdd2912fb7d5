#include "saving/layer_writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <utility>

#include "saving/disk_plan.h"
#include "saving/rank_records.h"

namespace fanout::internal {

struct alignas(kCacheLinePair) LayerWriter::Lane {
  Lane(MemoryAccount& budget, size_t block_bytes)
      : block(budget, block_bytes), frames(budget, 3 * block_bytes) {}

  Slab block;  // That is being filled.
  size_t block_bytes = 0;
  Slab frames;  // That wait to be written.
  size_t frames_bytes = 0;
  size_t written_blocks = 0;  // The offsets of the others count from the start of `frames`.
  LayerIndex index;
};

LayerWriter::LayerWriter(LayerFolder& folder, LayerForm form, Lifetime lifetime, size_t block_bytes,
                         size_t lanes)
    : folder_(folder),
      context_(folder.context()),
      lifetime_(lifetime),
      block_bytes_(block_bytes),
      path_(folder.NewScratchPath()),
      file_(OpenFile(path_, "wxe")),
      lanes_(lanes) {
  index_.footer = {.form = form, .state_bytes = static_cast<uint32_t>(context_.state_bytes())};
}

LayerWriter::~LayerWriter() {
  if (syncing_.valid()) syncing_.wait();
  file_.reset();
  if (!is_finished_) folder_.Remove(path_, end_);
}

LayerWriter::Lane& LayerWriter::LaneAt(size_t lane) {
  if (!lanes_[lane]) lanes_[lane] = std::make_unique<Lane>(context_.memory(), block_bytes_);
  return *lanes_[lane];
}

void LayerWriter::Add(Run states, size_t lane) {
  while (!states.empty()) {
    Lane& own = LaneAt(lane);
    const Run some = states.first(std::min(states.size(), block_bytes_ - own.block_bytes));
    states = states.subspan(some.size());
    if (some.size() == block_bytes_) {
      Compress(some, own);
      continue;
    }
    std::memcpy(own.block.data() + own.block_bytes, some.data(), some.size());
    if ((own.block_bytes += some.size()) == block_bytes_) EndBlock(lane);
  }
}

void LayerWriter::AddRecord(Run record, size_t lane) {
  if (LaneAt(lane).block_bytes + record.size() > block_bytes_) EndBlock(lane);
  Add(record, lane);
}

void LayerWriter::EndBlock(size_t lane) {
  if (!lanes_[lane] || lanes_[lane]->block_bytes == 0) return;
  Lane& own = *lanes_[lane];
  Compress({own.block.data(), std::exchange(own.block_bytes, 0)}, own);
}

void LayerWriter::Compress(Run block, Lane& lane) {
  context_.Poll();
  const LayerFolder::BorrowedCodec codec = folder_.BorrowCodec();
  const Run frame = codec->Compress(block, index_.footer.form);
  // A frame as large as a block needs no company to be worth a write.
  const bool goes_alone = frame.size() >= block_bytes_ / 8 * 7;
  if (goes_alone || lane.frames_bytes + frame.size() > lane.frames.size()) WriteFrames(lane);
  lane.index.places.push_back({goes_alone ? Append(frame) : lane.frames_bytes,
                               static_cast<uint32_t>(frame.size()),
                               static_cast<uint32_t>(block.size())});
  if (goes_alone) {
    ++lane.written_blocks;
  } else {
    std::memcpy(lane.frames.data() + lane.frames_bytes, frame.data(), frame.size());
    lane.frames_bytes += frame.size();
  }
  if (index_.footer.form != LayerForm::kSortedStates) return;
  const Run first = block.first(context_.state_bytes());
  lane.index.first_states.insert(lane.index.first_states.end(), first.begin(), first.end());
}

void LayerWriter::WriteFrames(Lane& lane) {
  if (lane.frames_bytes == 0) return;
  const uint64_t offset = Append({lane.frames.data(), std::exchange(lane.frames_bytes, 0)});
  for (; lane.written_blocks < lane.index.places.size(); ++lane.written_blocks)
    lane.index.places[lane.written_blocks].offset += offset;
}

// Returns where they went.
uint64_t LayerWriter::Append(Run bytes) {
  const uint64_t offset = end_.fetch_add(bytes.size());
  context_.NoteDiskTaken(bytes.size());
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t put = pwrite(fileno(file_.get()), bytes.data() + done, bytes.size() - done,
                               static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) ThrowFileError("write", path_);
    done += put < 0 ? 0 : static_cast<size_t>(put);
  }
  if (lifetime_ == Lifetime::kDurable) SyncAhead(bytes.size());
  return offset;
}

// Another thread waits for the disk while the search goes on, so that little is left at the end.
void LayerWriter::SyncAhead(size_t new_bytes) {
  constexpr uint64_t kBytesWorthSyncing = uint64_t{8} << 20;
  const std::scoped_lock lock(sync_mutex_);
  if ((unsynced_bytes_ += new_bytes) < kBytesWorthSyncing) return;
  if (syncing_.valid()) {
    if (syncing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
    syncing_.get();
  }
  unsynced_bytes_ = 0;
  syncing_ = std::async([this] {
    SyncFile(file_, path_);
    // A store in memory will not read it back, and the same pages are cheaper to fill again.
    if (index_.footer.form != LayerForm::kSortedStates)
      posix_fadvise(fileno(file_.get()), 0, 0, POSIX_FADV_DONTNEED);
  });
}

// Sorted blocks are listed in the order of their states, and others as they lie in the file.
void LayerWriter::GatherIndex() {
  const size_t state_bytes =
      index_.footer.form == LayerForm::kSortedStates ? context_.state_bytes() : 0;
  std::vector<std::pair<BlockPlace, Run>> blocks;
  for (const std::unique_ptr<Lane>& lane : lanes_) {
    for (size_t i = 0; lane && i < lane->index.places.size(); ++i) {
      blocks.emplace_back(lane->index.places[i],
                          Run(lane->index.first_states).subspan(i * state_bytes, state_bytes));
    }
  }
  std::ranges::sort(blocks, [&](const auto& one, const auto& other) {
    return state_bytes > 0 ? context_.puzzle().Less(one.second, other.second)
                           : one.first.offset < other.first.offset;
  });
  index_.places.reserve(blocks.size());
  index_.first_states.reserve(blocks.size() * state_bytes);
  uint64_t bytes = 0;
  for (const auto& [place, first] : blocks) {
    index_.places.push_back(place);
    index_.first_states.insert(index_.first_states.end(), first.begin(), first.end());
    bytes += place.bytes;
  }
  index_.footer.blocks = blocks.size();
  if (index_.footer.form != LayerForm::kRankBits)
    index_.footer.states = bytes / context_.state_bytes();
  index_.footer.checksum = index_.Checksum();
}

SavedLayer LayerWriter::Finish() {
  const auto is_used = [](const std::unique_ptr<Lane>& lane) { return lane != nullptr; };
  const bool is_shared = std::ranges::count_if(lanes_, is_used) > 1;
  context_.ForEach(is_shared ? Threads::kAll : Threads::kThisOne, lanes_.size(),
                   [&](size_t lane, size_t /*worker*/) {
                     EndBlock(lane);
                     if (lanes_[lane]) WriteFrames(*lanes_[lane]);
                   });
  GatherIndex();
  for (const Run part : index_.Parts()) Append(part);
  Append(RunOf(index_.footer.checksum));
  if (syncing_.valid()) syncing_.get();
  if (lifetime_ == Lifetime::kDurable) SyncFile(file_, path_);
  CloseWrittenFile(std::move(file_), path_);
  auto finished = std::make_shared<LayerFile>(folder_, path_, std::move(index_), end_);
  is_finished_ = true;
  return finished;
}

SavedLayer LayerWriter::FinishRankBits(uint64_t states, size_t ranks_in_block) {
  index_.footer.states = states;
  index_.footer.ranks_in_block = static_cast<uint32_t>(ranks_in_block);
  return Finish();
}

std::unique_ptr<LayerWriter> NewLayerWriter(SearchContext& context, LayerForm form) {
  if (context.folder() == nullptr) return nullptr;
  size_t block_bytes = BlockBytesFor(context, context.team().size());
  // Another store may have to make a whole block of bits into states at once.
  if (form == LayerForm::kRankBits) block_bytes = std::max(block_bytes / 4, kMostRankRecordBytes);
  return std::make_unique<LayerWriter>(*context.folder(), form, Lifetime::kDurable, block_bytes,
                                       context.team().size());
}

}  // namespace fanout::internal

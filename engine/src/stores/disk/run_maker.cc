#include "stores/disk/run_maker.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "saving/layer_writer.h"

namespace fanout::internal {

RunMaker::RunMaker(LayerFolder& folder, StateSorter& sorter, size_t block_bytes,
                   size_t bytes_for_each)
    : folder_(folder),
      context_(folder.context()),
      sorter_(sorter),
      block_bytes_(block_bytes),
      buffers_(context_.team().size()) {
  for (Buffer& buffer : buffers_)
    buffer.most_capacity = context_.WholeStates(SlabBytesWithin(bytes_for_each / 2));
}

void RunMaker::Add(Run states, size_t worker) {
  Buffer& buffer = buffers_[worker];
  while (!states.empty()) {
    if (buffer.bytes == buffer.capacity) MakeRoom(buffer);
    const size_t some = std::min(states.size(), buffer.capacity - buffer.bytes);
    std::memcpy(buffer.states->data() + buffer.bytes, states.data(), some);
    buffer.bytes += some;
    states = states.subspan(some);
  }
}

// The runs' indexes take ever more memory, and the buffers must then give way.
void RunMaker::MakeRoom(Buffer& buffer) {
  if (buffer.capacity == buffer.most_capacity) {
    Spill(buffer);
    if (buffer.capacity < 2 * block_bytes_ ||
        context_.memory().Allows((buffer.capacity / 8) + (8 * block_bytes_)))
      return;
    buffer = {.most_capacity = context_.WholeStates(SlabBytesWithin(buffer.capacity / 2)),
              .runs = std::move(buffer.runs)};
  }
  Grow(buffer);
}

// So a small level never maps all of the memory that it may.
void RunMaker::Grow(Buffer& buffer) {
  constexpr size_t kGrowth = 16;
  buffer.capacity =
      std::min(std::max(kGrowth * buffer.capacity, context_.chunk_bytes()), buffer.most_capacity);
  auto larger = std::make_unique<Slab>(context_.memory(), buffer.capacity);
  if (buffer.states) std::memcpy(larger->data(), buffer.states->data(), buffer.bytes);
  buffer.states = std::move(larger);
}

// No run is longer than the first, so the spare room never has to grow.
void RunMaker::Spill(Buffer& buffer) {
  if (!buffer.spare) buffer.spare = std::make_unique<Slab>(context_.memory(), buffer.bytes);
  const std::span states(buffer.states->data(), std::exchange(buffer.bytes, 0));
  LayerWriter writer(folder_, LayerForm::kSortedStates, Lifetime::kScratch, block_bytes_, 1);
  writer.Add(sorter_.Sort(states, buffer.spare->data()), 0);
  buffer.runs.push_back(writer.Finish());
}

void RunMaker::Flush(size_t worker) {
  Buffer& buffer = buffers_[worker];
  if (buffer.bytes > 0) Spill(buffer);
  buffer = {.runs = std::move(buffer.runs)};
}

std::vector<SavedLayer> RunMaker::Finish() && {
  const auto is_waiting = [](const Buffer& buffer) { return buffer.bytes > 0; };
  context_.ForEach(
      std::ranges::count_if(buffers_, is_waiting) > 1 ? Threads::kAll : Threads::kThisOne,
      buffers_.size(), [&](size_t own, size_t /*worker*/) { Flush(own); });
  std::vector<SavedLayer> runs;
  for (const Buffer& buffer : buffers_)
    runs.insert(runs.end(), buffer.runs.begin(), buffer.runs.end());
  return runs;
}

}  // namespace fanout::internal

#include "saving/layer_folder.h"

#include <unistd.h>

#include <algorithm>
#include <string>
#include <utility>

namespace fanout::internal {
namespace {

size_t BlockBytesFor(SearchContext& context) {
  // A thread's buffers and codec take about ten blocks, and a merge needs some for each run.
  constexpr size_t kBlocksPerThread = 128;
  constexpr size_t kLeastBytes = 4096;
  const size_t affordable = context.memory().Headroom() / context.team().size() / kBlocksPerThread;
  const size_t bytes = std::min(std::max(affordable, kLeastBytes), context.tuning().block_bytes);
  return context.WholeStates(bytes);
}

}  // namespace

LayerFolder::LayerFolder(SearchContext& context, std::filesystem::path path)
    : context_(context), path_(std::move(path)), block_bytes_(BlockBytesFor(context)) {}

LayerFolder::~LayerFolder() {
  if (removal_.valid()) removal_.wait();
}

std::filesystem::path LayerFolder::NewScratchPath() {
  return path_ / (std::to_string(++scratch_files_) + ".scratch");
}

void LayerFolder::Remove(const std::filesystem::path& file, uint64_t bytes) noexcept try {
  constexpr uint64_t kLargeBytes = uint64_t{1} << 20;
  const auto remove = [this, file, bytes] {
    if (unlink(file.c_str()) == 0) context_.NoteDiskFreed(bytes);
  };
  if (bytes < kLargeBytes) return remove();
  const std::scoped_lock lock(mutex_);
  removal_ = std::async([remove, earlier = std::move(removal_)]() mutable {
    if (earlier.valid()) earlier.get();
    remove();
  });
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run will remove it.
}

LayerFolder::BorrowedCodec LayerFolder::BorrowCodec() {
  const auto give_back = [this](BlockCodec* codec) {
    const std::scoped_lock lock(mutex_);
    spare_codecs_.push_back(codec);
  };
  const std::scoped_lock lock(mutex_);
  if (spare_codecs_.empty()) {
    spare_codecs_.reserve(codecs_.size() + 1);  // So that giving back cannot fail.
    return {codecs_.emplace_back(std::make_unique<BlockCodec>(context_)).get(), give_back};
  }
  BlockCodec* const codec = spare_codecs_.back();
  spare_codecs_.pop_back();
  return {codec, give_back};
}

}  // namespace fanout::internal

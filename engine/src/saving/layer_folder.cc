#include "saving/layer_folder.h"

#include <malloc.h>
#include <unistd.h>

#include <string>
#include <utility>

namespace fanout::internal {

LayerFolder::LayerFolder(SearchContext& context, std::filesystem::path path)
    : context_(context), path_(std::move(path)) {}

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

void LayerFolder::FreeMemory() {
  spare_codecs_.clear();
  codecs_.clear();
  malloc_trim(0);  // What has been freed still counts against the limit until then.
}

}  // namespace fanout::internal

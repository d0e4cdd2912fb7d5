#include "count/checkpoint_file.h"

#include <fcntl.h>

#include <stdexcept>
#include <system_error>
#include <utility>

namespace fanout::internal {
namespace {

namespace fs = std::filesystem;

void RefuseSpecialFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    throw std::invalid_argument(path.string() + " is not a fanout checkpoint, nor a plain file");
  }
}

Checkpoint Read(const Descriptor& file, const fs::path& path) {
  return ParseCheckpoint(ReadUpTo(file.number(), kMaxCheckpointBytes, path), path.string());
}

}  // namespace

Checkpoint ReadCheckpoint(const fs::path& path) {
  RefuseSpecialFile(path);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    const std::string cause = std::generic_category().message(errno);
    throw std::invalid_argument("cannot open " + path.string() + ": " + cause);
  }
  return Read(file, path);
}

CheckpointFile::CheckpointFile(fs::path path, Checkpoint& checkpoint) : path_(std::move(path)) {
  RefuseSpecialFile(path_);
  lock_ = OpenLocked(path_, O_RDWR);  // NFS grants an exclusive lock only to a writer.
  if (!lock_) {
    lock_ = WriteAtomically(path_, FormatCheckpoint(checkpoint), IfExists::kFail);
    return;
  }
  Checkpoint found = Read(lock_, path_);
  std::string mismatch = Mismatch(found, checkpoint);
  if (mismatch.empty() && found.shard != checkpoint.shard) {
    mismatch = "is shard " + ShardName(found.shard) + ", not " + ShardName(checkpoint.shard);
  }
  if (!mismatch.empty()) {
    throw std::invalid_argument("the checkpoint " + path_.string() + ' ' + mismatch);
  }
  checkpoint = std::move(found);
}

void CheckpointFile::Save(const Checkpoint& checkpoint) {
  lock_ = WriteAtomically(path_, FormatCheckpoint(checkpoint), IfExists::kReplace);
}

}  // namespace fanout::internal

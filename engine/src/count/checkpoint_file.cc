#include "count/checkpoint_file.h"

#include <fcntl.h>

#include <optional>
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

// Nothing, if its writer was killed halfway.
std::optional<Checkpoint> ReadDraft(const Descriptor& draft, const fs::path& path) {
  const std::string text = draft ? ReadUpTo(draft.number(), kMaxCheckpointBytes, path) : "";
  return IsSealed(text) ? std::optional(ParseCheckpoint(text, path.string())) : std::nullopt;
}

void RefuseAnotherCount(const Checkpoint& found, const Checkpoint& wanted, const fs::path& path) {
  std::string mismatch = Mismatch(found, wanted);
  if (mismatch.empty() && found.shard != wanted.shard) {
    mismatch = "is shard " + ShardName(found.shard) + ", not " + ShardName(wanted.shard);
  }
  if (!mismatch.empty()) {
    throw std::invalid_argument("the checkpoint " + path.string() + ' ' + mismatch);
  }
}

Descriptor Write(const Checkpoint& checkpoint, const fs::path& path, IfExists if_exists) {
  Draft draft(path, if_exists);
  draft.Append(FormatCheckpoint(checkpoint));
  return draft.Commit();
}

}  // namespace

Checkpoint ReadCheckpoint(const fs::path& path) {
  RefuseSpecialFile(path);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file) return Read(file, path);
  const std::string cause = std::generic_category().message(errno);
  const fs::path draft_path = DraftPathFor(path);
  RefuseSpecialFile(draft_path);
  auto draft = ReadDraft(Descriptor(open(draft_path.c_str(), O_RDONLY | O_CLOEXEC)), draft_path);
  if (!draft) throw std::invalid_argument("cannot open " + path.string() + ": " + cause);
  return *std::move(draft);
}

CheckpointFile::CheckpointFile(fs::path path, Checkpoint& checkpoint) : path_(std::move(path)) {
  RefuseSpecialFile(path_);
  lock_ = OpenLocked(path_, O_RDWR);  // NFS grants an exclusive lock only to a writer.
  if (lock_) {
    Checkpoint found = Read(lock_, path_);
    RefuseAnotherCount(found, checkpoint, path_);
    checkpoint = std::move(found);
  }
  RecoverDraft(checkpoint);
  if (!lock_) lock_ = Write(checkpoint, path_, IfExists::kFail);
}

// A run that is killed while it saves can leave a whole draft. On NFS, where renaming over an open
// file takes two steps, that may be the only copy.
void CheckpointFile::RecoverDraft(Checkpoint& checkpoint) {
  const fs::path draft_path = DraftPathFor(path_);
  RefuseSpecialFile(draft_path);
  Descriptor file = OpenLocked(draft_path, O_RDWR | O_NOFOLLOW);
  std::optional<Checkpoint> draft = ReadDraft(file, draft_path);
  if (!draft) return;
  RefuseAnotherCount(*draft, checkpoint, draft_path);
  const bool is_ahead = draft->IsFinished() || draft->CoreTime() > checkpoint.CoreTime();
  if (lock_ && (checkpoint.IsFinished() || !is_ahead)) return;
  CommitDraft(file, path_);
  lock_ = std::move(file);
  checkpoint = *std::move(draft);
}

void CheckpointFile::Save(const Checkpoint& checkpoint) {
  lock_ = Write(checkpoint, path_, IfExists::kReplace);
}

}  // namespace fanout::internal

#include "counting/checkpoint/checkpoint_file.h"

#include <fcntl.h>

#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <absl/strings/str_format.h>

#include "system/checked_text.h"

namespace fanout::internal {
namespace {

namespace fs = std::filesystem;

void RefuseSpecialFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
    throw std::invalid_argument(path.string() + " is not a fanout checkpoint, nor a plain file");
  }
}

// Nothing, if its writer was killed halfway.
std::optional<Checkpoint> ReadDraft(const File& draft, const fs::path& path) {
  const std::string text = draft ? TextOf(draft, path) : "";
  return HasRightChecksum(text) ? std::optional(ParseCheckpoint(text, path.string()))
                                : std::nullopt;
}

void RefuseAnotherCount(const Checkpoint& found, const Checkpoint& wanted, const fs::path& path) {
  RefuseMismatch(path, Mismatch(found, wanted));
  const Shard shard = wanted.own().shard;
  if (found.own().shard != shard)
    RefuseMismatch(path, "is shard " + ShardName(found.own().shard) + ", not " + ShardName(shard));
}

Checkpoint CutFrom(const fs::path& path, const Checkpoint& wanted) {
  const Shard shard = wanted.own().shard;
  Checkpoint found = ReadCheckpoint(path);
  // Parts that were cut at different moments would not fit together.
  RefuseIfInUse(path);
  RefuseMismatch(path, Mismatch(found, wanted));
  if (!IsWithin(shard, found.own().shard)) {
    const auto [index, count] = found.own().shard;
    const uint64_t twice = uint64_t{2} * count;
    const std::string mismatch = absl::StrFormat(
        "is shard %d/%d, which does not contain %s; its halves are %d/%d and %d/%d", index, count,
        ShardName(shard), index, twice, uint64_t{index} + count, twice);
    RefuseMismatch(path, mismatch);
  }
  found.CutTo(shard);
  return found;
}

}  // namespace

Checkpoint ReadCheckpoint(const fs::path& path) {
  RefuseSpecialFile(path);
  const File file(std::fopen(path.c_str(), "re"));
  if (file) return ParseCheckpoint(TextOf(file, path), path.string());
  const std::string cause = std::generic_category().message(errno);
  const fs::path draft_path = DraftPathFor(path);
  RefuseSpecialFile(draft_path);
  auto draft = ReadDraft(File(std::fopen(draft_path.c_str(), "re")), draft_path);
  if (!draft) throw std::invalid_argument("cannot open " + path.string() + ": " + cause);
  return *std::move(draft);
}

CheckpointFile::CheckpointFile(fs::path path, Checkpoint& checkpoint, const fs::path& cut_from)
    : path_(std::move(path)) {
  RefuseSpecialFile(path_);
  found_ = OpenLocked(path_, 0);
  if (found_) {
    Checkpoint found = ParseCheckpoint(TextOf(found_, path_), path_.string());
    RefuseAnotherCount(found, checkpoint, path_);
    checkpoint = std::move(found);
  }
  RecoverDraft(checkpoint);
  if (found_) return;
  if (!cut_from.empty()) checkpoint = CutFrom(cut_from, checkpoint);
  Save(checkpoint);
}

// A run that is killed while it saves can leave a whole draft. On NFS, where renaming over an open
// file takes two steps, that may be the only copy.
void CheckpointFile::RecoverDraft(Checkpoint& checkpoint) {
  const fs::path draft_path = DraftPathFor(path_);
  RefuseSpecialFile(draft_path);
  File file = OpenLocked(draft_path, O_NOFOLLOW);
  std::optional<Checkpoint> draft = ReadDraft(file, draft_path);
  if (!draft) return;
  RefuseAnotherCount(*draft, checkpoint, draft_path);
  const bool is_ahead = draft->IsFinished() || draft->CoreTime() > checkpoint.CoreTime();
  if (found_ && (checkpoint.IsFinished() || !is_ahead)) return;
  CommitDraft(file, path_);
  found_ = std::move(file);
  checkpoint = *std::move(draft);
}

void CheckpointFile::Save(const Checkpoint& checkpoint) {
  auto draft = std::make_unique<DraftFile>(path_);
  // Every writer holds the draft's lock, so none can create the file after this test.
  if (!found_ && !saved_ && fs::exists(path_)) ThrowInUse(path_);
  draft->Append(FormatCheckpoint(checkpoint));
  draft->Commit();
  saved_ = std::move(draft);
  found_.reset();
}

}  // namespace fanout::internal

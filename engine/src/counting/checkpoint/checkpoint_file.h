// Checkpoints on disk.
#pragma once

#include <filesystem>
#include <memory>

#include "counting/checkpoint/checkpoint.h"
#include "fanout/draft_file.h"

namespace fanout::internal {

// Reads without locking. Saves are atomic, so a running count's file is always whole. If
// there is no such file, it reads a whole draft of it.
Checkpoint ReadCheckpoint(const std::filesystem::path& path);

// A checkpoint that this process alone may write, for as long as the object lives.
class CheckpointFile {
 public:
  // Checks that the file belongs to the count of `checkpoint`, and loads it there. If there is no
  // file, creates it: from `checkpoint`, with the work in `cut_from` unless that is empty.
  CheckpointFile(std::filesystem::path path, Checkpoint& checkpoint,
                 const std::filesystem::path& cut_from);

  void Save(const Checkpoint& checkpoint);

 private:
  void RecoverDraft(Checkpoint& checkpoint);

  std::filesystem::path path_;
  // The lock is held by the file as it was found, and then by the draft that last replaced it.
  File found_;
  std::unique_ptr<DraftFile> saved_;
};

}  // namespace fanout::internal

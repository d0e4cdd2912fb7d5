// Writes a file so that a failure or a crash destroys nothing, as checkpoints are written.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "fanout/internal/system/files.h"

namespace fanout {

// A file's next contents. Unless they are committed, they are removed and the file stays as it was.
// Every member throws std::runtime_error, naming the file, if it cannot do its work.
class DraftFile {
 public:
  // Holds a lock from here on, so that no other process can write a draft of the same file.
  explicit DraftFile(std::filesystem::path path);
  ~DraftFile();

  // It syncs as it grows, so that Commit() never has much left to do.
  void Append(std::string_view bytes);
  void OverwriteStart(std::string_view bytes);

  // Replaces the file, atomically and durably.
  void Commit();

 private:
  std::filesystem::path path_;
  internal::File file_;
  size_t unsynced_bytes_ = 0;
  bool is_whole_ = false;
};

}  // namespace fanout

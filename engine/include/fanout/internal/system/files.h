// Locked files and their drafts, under DraftFile and the checkpoints.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace fanout::internal {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using File = std::unique_ptr<std::FILE, FileCloser>;

// Throws std::system_error for errno, as "cannot ACTION PATH: cause".
[[noreturn]] void ThrowFileError(std::string_view action, const std::filesystem::path& path);
[[noreturn]] void ThrowInUse(const std::filesystem::path& path);

// With fopen()'s modes. These four throw if they fail.
File OpenFile(const std::filesystem::path& path, const char* mode);
// On NFS, this may be the first to hear that a write failed.
void CloseWrittenFile(File file, const std::filesystem::path& path);
void SyncFile(const File& file, const std::filesystem::path& path);
void RenameDurably(const std::filesystem::path& from, const std::filesystem::path& to);

// Opens a file to read and write, with open()'s `flags` besides, and locks it until it is closed or
// its owner dies. Returns null if there is no such file. Throws if it is in use.
File OpenLocked(const std::filesystem::path& path, int flags);

// Throws if another process has it locked. Any number may ask at once.
void RefuseIfInUse(const std::filesystem::path& path);

// Where a file's next contents are written. If `path` is a link, it is beside the file linked to.
std::filesystem::path DraftPathFor(const std::filesystem::path& path);

// Gives the draft, which is open as `draft`, the file's name: atomically and durably.
void CommitDraft(const File& draft, const std::filesystem::path& path);

}  // namespace fanout::internal

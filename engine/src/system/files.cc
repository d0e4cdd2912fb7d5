#include "fanout/internal/system/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "fanout/draft_file.h"

namespace fanout {
namespace internal {
namespace {

namespace fs = std::filesystem;

bool IsStillAt(const File& file, const fs::path& path) {
  struct stat held{};
  struct stat named{};
  return fstat(fileno(file.get()), &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

// Renaming over a symbolic link would replace the link instead of the file that it names.
fs::path FollowLinks(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

void SyncFolderOf(const fs::path& path) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const File opened(std::fopen(folder.c_str(), "re"));
  // Some file systems cannot sync a folder, and say EINVAL.
  if (opened && fsync(fileno(opened.get())) != 0 && errno != EINVAL) ThrowFileError("sync", folder);
}

}  // namespace

void ThrowFileError(std::string_view action, const fs::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          "cannot " + std::string(action) + " " + path.string());
}

void ThrowInUse(const fs::path& path) {
  throw std::runtime_error(path.string() + " is in use by another process");
}

File OpenFile(const fs::path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) ThrowFileError("open", path);
  return file;
}

void CloseWrittenFile(File file, const fs::path& path) {
  if (std::fclose(file.release()) != 0) ThrowFileError("write", path);
}

void SyncFile(const File& file, const fs::path& path) {
  if (fdatasync(fileno(file.get())) != 0) ThrowFileError("write", path);
}

void RenameDurably(const fs::path& from, const fs::path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) ThrowFileError("replace", to);
  SyncFolderOf(to);
}

File OpenLocked(const fs::path& path, int flags) {
  while (true) {
    // NFS grants an exclusive lock only to a writer.
    const int descriptor = open(path.c_str(), flags | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == ENOENT) return nullptr;
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, "r+"));
    if (!file) ThrowFileError("open", path);
    if (flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) ThrowInUse(path);
      ThrowFileError("lock", path);
    }
    // Between the open and the lock, an owner may have replaced the file and let go of the old one.
    if (IsStillAt(file, path)) return file;
  }
}

void RefuseIfInUse(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "re"));
  if (!file) return;
  const bool is_locked = flock(fileno(file.get()), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_locked || !IsStillAt(file, path)) ThrowInUse(path);
}

fs::path DraftPathFor(const fs::path& path) { return FollowLinks(path).string() + ".fanout-draft"; }

void CommitDraft(const File& draft, const fs::path& path) {
  if (fsync(fileno(draft.get())) != 0) ThrowFileError("write", path);
  RenameDurably(DraftPathFor(path), FollowLinks(path));
}

}  // namespace internal

DraftFile::DraftFile(std::filesystem::path path) : path_(std::move(path)) {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && access(path_.c_str(), W_OK) != 0) internal::ThrowFileError("write", path_);
  file_ = internal::OpenLocked(internal::DraftPathFor(path_), O_CREAT | O_NOFOLLOW);
  if (!file_ || ftruncate(fileno(file_.get()), 0) != 0) internal::ThrowFileError("write", path_);
  if (exists) fchmod(fileno(file_.get()), old.st_mode & 0777);
}

DraftFile::~DraftFile() {
  if (!is_whole_) unlink(internal::DraftPathFor(path_).c_str());
}

void DraftFile::Append(std::string_view bytes) {
  constexpr size_t kMostUnsyncedBytes = size_t{8} << 20;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    internal::ThrowFileError("write", path_);
  }
  if ((unsynced_bytes_ += bytes.size()) < kMostUnsyncedBytes) return;
  unsynced_bytes_ = 0;
  internal::SyncFile(file_, path_);
}

void DraftFile::OverwriteStart(std::string_view bytes) {
  std::fseek(file_.get(), 0, SEEK_SET);
  Append(bytes);
  std::fseek(file_.get(), 0, SEEK_END);
}

void DraftFile::Commit() {
  is_whole_ = true;  // So it stays even if this fails: on NFS, the old file may be gone by then.
  internal::CommitDraft(file_, path_);
}

}  // namespace fanout

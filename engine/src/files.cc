#include "fanout/internal/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace fanout::internal {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ThrowInUse(const fs::path& path) {
  throw std::runtime_error(path.string() + " is in use by another process");
}

bool IsStillAt(const Descriptor& file, const fs::path& path) {
  struct stat held{};
  struct stat named{};
  return fstat(file.number(), &held) == 0 && stat(path.c_str(), &named) == 0 &&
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
  const Descriptor opened(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Some file systems cannot sync a folder, and say EINVAL.
  if (opened && fsync(opened.number()) != 0 && errno != EINVAL) ThrowFileError("sync", folder);
}

}  // namespace

void ThrowFileError(std::string_view action, const fs::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          "cannot " + std::string(action) + " " + path.string());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string ReadUpTo(int descriptor, size_t limit, const fs::path& path,
                     const std::function<void(size_t)>& before_read) {
  std::string bytes;
  std::array<char, 16384> block{};
  while (bytes.size() <= limit) {
    if (before_read) before_read(bytes.size());
    const ssize_t got = read(descriptor, block.data(), block.size());
    if (got == 0) break;
    if (got < 0 && errno != EINTR) ThrowFileError("read", path);
    if (got > 0) bytes.append(block.data(), static_cast<size_t>(got));
  }
  return bytes;
}

void WriteAll(int descriptor, std::string_view bytes, const fs::path& path) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) ThrowFileError("write", path);
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
}

Descriptor OpenLocked(const fs::path& path, int flags) {
  while (true) {
    Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
    if (!file && errno == ENOENT) return file;
    if (!file) ThrowFileError("open", path);
    if (flock(file.number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) ThrowInUse(path);
      ThrowFileError("lock", path);
    }
    // Between the open and the lock, an owner may have replaced the file and let go of the old one.
    if (IsStillAt(file, path)) return file;
  }
}

fs::path DraftPathFor(const fs::path& path) { return FollowLinks(path).string() + ".fanout-draft"; }

void CommitDraft(const Descriptor& draft, const fs::path& path) {
  const fs::path target = FollowLinks(path);
  if (fsync(draft.number()) != 0) ThrowFileError("write", path);
  if (rename(DraftPathFor(path).c_str(), target.c_str()) != 0) ThrowFileError("replace", path);
  SyncFolderOf(target);
}

Draft::Draft(const fs::path& path, IfExists if_exists) : path_(path) {
  struct stat old{};
  if (stat(path.c_str(), &old) == 0 && access(path.c_str(), W_OK) != 0) {
    ThrowFileError("write", path);
  }
  file_ = OpenLocked(DraftPathFor(path), O_RDWR | O_CREAT | O_NOFOLLOW);
  if (!file_) ThrowFileError("write", path);
  // Every writer holds the draft's lock, so none can create the file after this test.
  if (stat(path.c_str(), &old) == 0) {
    if (if_exists == IfExists::kFail) {
      unlink(DraftPathFor(path).c_str());
      ThrowInUse(path);
    }
    fchmod(file_.number(), old.st_mode & 0777);
  }
  if (ftruncate(file_.number(), 0) != 0) ThrowFileError("write", path);
}

Draft::~Draft() {
  if (file_) unlink(DraftPathFor(path_).c_str());
}

void Draft::Append(std::string_view bytes) {
  constexpr size_t kMostUnsyncedBytes = size_t{8} << 20;
  WriteAll(file_.number(), bytes, path_);
  if ((unsynced_bytes_ += bytes.size()) < kMostUnsyncedBytes) return;
  unsynced_bytes_ = 0;
  if (fdatasync(file_.number()) != 0) ThrowFileError("write", path_);
}

void Draft::OverwriteStart(std::string_view bytes) {
  lseek(file_.number(), 0, SEEK_SET);
  WriteAll(file_.number(), bytes, path_);
  lseek(file_.number(), 0, SEEK_END);
}

Descriptor Draft::Commit() {
  // It is whole now, and stays even if this fails: on NFS, the old file may be gone by then.
  Descriptor file = std::move(file_);
  CommitDraft(file, path_);
  return file;
}

}  // namespace fanout::internal

// Reading files whole, and replacing them so that a failed write destroys nothing.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace fanout::internal {

// Throws std::system_error for errno, as "cannot ACTION PATH: cause".
[[noreturn]] void ThrowFileError(std::string_view action, const std::filesystem::path& path);

// Owns a file descriptor, or is empty.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// Reads to the end, or until more than `limit` bytes are read. `path` is for messages.
// `before_read` gets the number of bytes so far.
std::string ReadUpTo(int descriptor, size_t limit, const std::filesystem::path& path,
                     const std::function<void(size_t)>& before_read = {});
void WriteAll(int descriptor, std::string_view bytes, const std::filesystem::path& path);

// Opens a file and locks it for as long as the descriptor is open; the kernel unlocks it when its
// owner dies. Returns an empty descriptor if there is no such file. Throws if it is in use.
Descriptor OpenLocked(const std::filesystem::path& path, int flags);

// Where a file's next contents are written. If `path` is a link, it is beside the file linked to.
std::filesystem::path DraftPathFor(const std::filesystem::path& path);

// Gives the draft, which is open as `draft`, the file's name: atomically and durably.
void CommitDraft(const Descriptor& draft, const std::filesystem::path& path);

enum class IfExists { kReplace, kFail };

// A file's next contents. Unless they are committed, they are removed and the file stays as it was.
class Draft {
 public:
  // Throws if the file could not be written, or if another process is writing it.
  Draft(const std::filesystem::path& path, IfExists if_exists);
  ~Draft();

  // It syncs as it grows, so that Commit() never has much left to do.
  void Append(std::string_view bytes);
  void OverwriteStart(std::string_view bytes);

  // The new file is locked from before it appears, and until the result is dropped.
  Descriptor Commit();

 private:
  std::filesystem::path path_;
  Descriptor file_;
  size_t unsynced_bytes_ = 0;
};

}  // namespace fanout::internal

// Reading files whole, and replacing them so that a failed write destroys nothing.
#pragma once

#include <cstddef>
#include <filesystem>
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
std::string ReadUpTo(int descriptor, size_t limit, const std::filesystem::path& path);
void WriteAll(int descriptor, std::string_view bytes, const std::filesystem::path& path);

// Opens a file and locks it for as long as the descriptor is open; the kernel unlocks it when its
// owner dies. Returns an empty descriptor if there is no such file. Throws if it is in use.
Descriptor OpenLocked(const std::filesystem::path& path, int flags);

enum class IfExists { kReplace, kFail };

// Puts `bytes` at `path` atomically and durably. The new file is locked from before it appears,
// and until the result is dropped.
Descriptor WriteAtomically(const std::filesystem::path& path, std::string_view bytes,
                           IfExists if_exists);

}  // namespace fanout::internal

// The input that a user names or pipes in. A fault in reading it is std::invalid_argument.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include <absl/cleanup/cleanup.h>
#include <absl/functional/function_ref.h>

#include "cli/console.h"

namespace fanout::cli {

// A library's read would wait for as long as the writer likes, and could not look at the limits.
inline std::string ReadWithinLimits(int descriptor, const std::string& name, size_t limit,
                                    absl::FunctionRef<void(size_t)> check_limits) {
  constexpr int kMillisecondsPerLook = 50;
  std::string bytes;
  std::array<char, 16384> block{};
  for (ssize_t got = -1; got != 0 && bytes.size() <= limit;) {
    check_limits(bytes.size());
    pollfd input{descriptor, POLLIN, 0};
    if (poll(&input, 1, kMillisecondsPerLook) <= 0) continue;
    got = read(descriptor, block.data(), block.size());
    if (got < 0) ThrowErrno("cannot read " + name);
    bytes.append(block.data(), static_cast<size_t>(got));
  }
  return bytes;
}

// "-" is standard input. Calls `check_limits(bytes so far)` often, even while nothing comes.
inline std::string ReadInputFile(const std::string& path, size_t limit,
                                 absl::FunctionRef<void(size_t)> check_limits) try {
  if (path == "-") return ReadWithinLimits(STDIN_FILENO, "standard input", limit, check_limits);
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) ThrowErrno("cannot open " + path);
  const absl::Cleanup close_file = [file] { close(file); };
  std::error_code not_plain;
  if (const uintmax_t size = std::filesystem::file_size(path, not_plain);
      !not_plain && size > limit) {
    throw std::invalid_argument(path + " is larger than the limit of " +
                                std::to_string(limit >> 20) + " MiB");
  }
  return ReadWithinLimits(file, path, limit, check_limits);
} catch (const std::system_error& error) {
  throw std::invalid_argument(error.what());
}

// If standard input is a terminal, says what is `expected` instead of waiting for it.
inline void RequirePipedInput(std::string_view expected) {
  if (isatty(STDIN_FILENO) == 0) return;
  throw std::invalid_argument("expected " + std::string(expected) +
                              "; or pipe it in, or give - to type it");
}

// Whether a file or a pipe on standard input has bytes to read. It reads none.
inline bool HasPipedInput() {
  int bytes = 0;
  return isatty(STDIN_FILENO) == 0 && ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes > 0;
}

}  // namespace fanout::cli

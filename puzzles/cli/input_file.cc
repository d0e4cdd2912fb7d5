#include "cli/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "fanout/internal/files.h"

namespace fanout::cli {

std::string ReadInputFile(const std::string& path, size_t limit,
                          absl::FunctionRef<void(size_t)> check_limits) try {
  const auto read = [&](int descriptor, const std::string& name) {
    return internal::ReadUpTo(descriptor, limit, name, [&](size_t bytes) {
      constexpr int kMillisecondsPerLook = 50;
      pollfd input{descriptor, POLLIN, 0};
      do {
        check_limits(bytes);
      } while (poll(&input, 1, kMillisecondsPerLook) <= 0);
    });
  };
  if (path == "-") return read(STDIN_FILENO, "standard input");
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  const internal::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) internal::ThrowFileError("open", path);
  std::error_code not_plain;
  if (const uintmax_t size = std::filesystem::file_size(path, not_plain);
      !not_plain && size > limit) {
    throw std::invalid_argument(path + " is larger than the limit of " +
                                std::to_string(limit >> 20) + " MiB");
  }
  return read(file.number(), path);
} catch (const std::system_error& error) {
  throw std::invalid_argument(error.what());
}

void RequirePipedInput(std::string_view expected) {
  if (isatty(STDIN_FILENO) == 0) return;
  throw std::invalid_argument("expected " + std::string(expected) +
                              "; or pipe it in, or give - to type it");
}

bool HasPipedInput() {
  int bytes = 0;
  return isatty(STDIN_FILENO) == 0 && ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes > 0;
}

}  // namespace fanout::cli

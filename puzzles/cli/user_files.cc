#include "cli/user_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "fanout/internal/files.h"

namespace fanout::cli {

namespace fs = std::filesystem;

std::string ReadInputFile(const std::string& path, size_t limit) try {
  if (path == "-") return internal::ReadUpTo(STDIN_FILENO, limit, "standard input");
  const internal::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) internal::ThrowFileError("open", path);
  std::error_code not_plain;
  if (const uintmax_t size = fs::file_size(path, not_plain); !not_plain && size > limit) {
    throw std::invalid_argument(path + " is larger than the limit of " +
                                std::to_string(limit >> 20) + " MiB");
  }
  return internal::ReadUpTo(file.number(), limit, path);
} catch (const std::system_error& error) {
  throw std::invalid_argument(error.what());
}

std::string ReadPipedInput(size_t limit, std::string_view expected) {
  if (isatty(STDIN_FILENO) != 0) {
    throw std::invalid_argument("expected " + std::string(expected) +
                                "; or pipe it in, or give - to type it");
  }
  return ReadInputFile("-", limit);
}

void CheckOutputFile(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  for (const std::string& input : inputs) {
    if (!input.empty() && !resolved(path).empty() && resolved(input) == resolved(path)) {
      throw std::invalid_argument("--svg would overwrite " + input + ", which is an input");
    }
  }
  const fs::path folder = fs::absolute(path, ignored).parent_path();
  if (access(folder.c_str(), X_OK) != 0) internal::ThrowFileError("write", path);
}

void WriteOutputFile(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  if (!is_stream && (!fs::exists(path, ignored) || fs::is_regular_file(path, ignored))) {
    internal::WriteAtomically(path, bytes, internal::IfExists::kReplace);
    return;
  }
  // A device or a pipe has nothing to lose, and must not be replaced.
  const internal::Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file) internal::ThrowFileError("write", path);
  internal::WriteAll(file.number(), bytes, path);
}

}  // namespace fanout::cli

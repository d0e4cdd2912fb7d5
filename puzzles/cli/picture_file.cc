#include "cli/picture_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cli/interrupt.h"
#include "fanout/internal/files.h"

namespace fanout::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kPieceBytes = size_t{1} << 18;
constexpr const char* kTemporaryName = "the picture's temporary file";

// A device or a pipe has nothing to lose, and must not be replaced.
bool IsStream(const std::string& path) {
  std::error_code ignored;
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

}  // namespace

PictureFile::PictureFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)), picture_([this](std::string_view shapes) { Keep(shapes); }) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  for (const std::string& input : inputs) {
    if (!input.empty() && !resolved(path_).empty() && resolved(input) == resolved(path_)) {
      throw std::invalid_argument("--svg would overwrite " + input + ", which is an input");
    }
  }
  if (!IsStream(path_)) {
    const internal::Draft trial(path_, internal::IfExists::kReplace);
  } else if (fs::is_directory(path_, ignored)) {
    errno = EISDIR;
    internal::ThrowFileError("write", path_);
  } else if (access(path_.c_str(), W_OK) != 0) {
    internal::ThrowFileError("write", path_);
  }
}

void PictureFile::Keep(std::string_view shapes) {
  if ((latest_shapes_ += shapes).size() < kPieceBytes) return;
  if (!earlier_shapes_) earlier_shapes_.reset(std::tmpfile());
  if (!earlier_shapes_) internal::ThrowFileError("create", kTemporaryName);
  internal::WriteAll(fileno(earlier_shapes_.get()), latest_shapes_, kTemporaryName);
  latest_shapes_.clear();
}

void PictureFile::WriteDocument(absl::FunctionRef<void(std::string_view)> write) {
  write(picture_.Head());
  if (earlier_shapes_) {
    const int file = fileno(earlier_shapes_.get());
    lseek(file, 0, SEEK_SET);
    for (std::string piece;
         !(piece = internal::ReadUpTo(file, kPieceBytes, kTemporaryName)).empty();) {
      write(piece);
    }
  }
  write(latest_shapes_ + picture_.Tail());
}

void PictureFile::Write() {
  if (IsStream(path_)) {
    const WaitForReader waiting;
    const internal::Descriptor file(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file) internal::ThrowFileError("write", path_);
    WriteDocument([&](std::string_view bytes) { internal::WriteAll(file.number(), bytes, path_); });
  } else {
    internal::Draft draft(path_, internal::IfExists::kReplace);
    WriteDocument([&](std::string_view bytes) { draft.Append(bytes); });
    draft.Commit();
  }
}

}  // namespace fanout::cli

#include "cli/picture_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cli/interrupt.h"

namespace fanout::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kPieceBytes = size_t{1} << 18;
constexpr size_t kRoomForHead = 512;  // Its text is fixed, but for four numbers.
constexpr const char* kTemporaryName = "the picture's temporary file";

// A device or a pipe has nothing to lose, and must not be replaced.
bool IsStream(const std::string& path) {
  std::error_code ignored;
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

}  // namespace

PictureFile::PictureFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)),
      is_stream_(IsStream(path_)),
      picture_([this](std::string_view shapes) { Keep(shapes); }) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  for (const std::string& input : inputs) {
    if (!input.empty() && !resolved(path_).empty() && resolved(input) == resolved(path_)) {
      throw std::invalid_argument("--svg would overwrite " + input + ", which is an input");
    }
  }
  if (!is_stream_) {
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
  if (is_stream_) {
    if (!spool_) spool_.reset(std::tmpfile());
    if (!spool_) internal::ThrowFileError("create", kTemporaryName);
    internal::WriteAll(fileno(spool_.get()), latest_shapes_, kTemporaryName);
  } else {
    if (!draft_) {
      draft_.emplace(path_, internal::IfExists::kReplace).Append(std::string(kRoomForHead, ' '));
    }
    draft_->Append(latest_shapes_);
  }
  latest_shapes_.clear();
}

void PictureFile::WriteToStream() {
  const WaitForReader waiting;
  const internal::Descriptor stream(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!stream) internal::ThrowFileError("write", path_);
  internal::WriteAll(stream.number(), picture_.Head(), path_);
  if (spool_) {
    const int file = fileno(spool_.get());
    lseek(file, 0, SEEK_SET);
    for (std::string piece;
         !(piece = internal::ReadUpTo(file, kPieceBytes, kTemporaryName)).empty();) {
      internal::WriteAll(stream.number(), piece, path_);
    }
  }
  internal::WriteAll(stream.number(), latest_shapes_ + picture_.Tail(), path_);
}

void PictureFile::Write() {
  if (is_stream_) {
    WriteToStream();
    return;
  }
  if (!draft_) draft_.emplace(path_, internal::IfExists::kReplace);
  draft_->OverwriteStart(picture_.Head());
  draft_->Append(latest_shapes_ + picture_.Tail());
  draft_->Commit();
}

}  // namespace fanout::cli

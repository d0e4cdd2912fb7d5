#include "cli/picture_file.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cli/console.h"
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
    const DraftFile trial(path_);
  } else if (fs::is_directory(path_, ignored)) {
    errno = EISDIR;
    ThrowErrno("cannot write " + path_);
  } else if (access(path_.c_str(), W_OK) != 0) {
    ThrowErrno("cannot write " + path_);
  }
}

void PictureFile::Keep(std::string_view shapes) {
  if ((latest_shapes_ += shapes).size() < kPieceBytes) return;
  if (is_stream_) {
    if (!spool_) spool_.reset(std::tmpfile());
    if (!spool_) ThrowErrno(std::string("cannot create ") + kTemporaryName);
    WriteOrThrow(spool_.get(), latest_shapes_, kTemporaryName);
  } else {
    if (!draft_) {
      draft_.emplace(path_).Append(std::string(kRoomForHead, ' '));
    }
    draft_->Append(latest_shapes_);
  }
  latest_shapes_.clear();
}

void PictureFile::WriteToStream() {
  const WaitForReader waiting;
  const std::unique_ptr<std::FILE, Closer> stream(std::fopen(path_.c_str(), "ae"));
  if (!stream) ThrowErrno("cannot write " + path_);
  WriteOrThrow(stream.get(), picture_.Head(), path_);
  if (spool_) {
    std::fseek(spool_.get(), 0, SEEK_SET);
    std::array<char, 65536> piece{};
    while (const size_t length = std::fread(piece.data(), 1, piece.size(), spool_.get())) {
      WriteOrThrow(stream.get(), {piece.data(), length}, path_);
    }
    if (std::ferror(spool_.get()) != 0) ThrowErrno(std::string("cannot read ") + kTemporaryName);
  }
  WriteOrThrow(stream.get(), latest_shapes_ + picture_.Tail(), path_);
}

void PictureFile::Write() {
  if (is_stream_) {
    WriteToStream();
    return;
  }
  if (!draft_) draft_.emplace(path_);
  draft_->OverwriteStart(picture_.Head());
  draft_->Append(latest_shapes_ + picture_.Tail());
  draft_->Commit();
}

}  // namespace fanout::cli

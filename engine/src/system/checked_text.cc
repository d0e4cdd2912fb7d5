#include "system/checked_text.h"

#include <sys/stat.h>

#include <algorithm>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include "system/crc32.h"

namespace fanout::internal {
namespace {

constexpr std::string_view kChecksumKey = "crc32 ";
constexpr size_t kChecksumLineBytes = kChecksumKey.size() + 9;

std::string_view BodyOf(std::string_view text) {
  return text.substr(0, text.size() - std::min(text.size(), kChecksumLineBytes));
}

}  // namespace

std::string WithChecksum(std::string body) {
  const uint32_t crc = Crc32(std::as_bytes(std::span(body)));
  return body.append(kChecksumKey) + absl::StrFormat("%08x\n", crc);
}

bool HasRightChecksum(std::string_view text) {
  return WithChecksum(std::string(BodyOf(text))) == text;
}

std::string TextOf(const File& file, const std::filesystem::path& path) {
  struct stat status{};
  if (fstat(fileno(file.get()), &status) != 0) ThrowFileError("read", path);
  std::string text(std::min(static_cast<size_t>(status.st_size), kMaxCheckpointBytes), '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) ThrowFileError("read", path);
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}});  // It may have been through Windows.
}

void ReadCheckedText(std::string_view text, const std::string& file_name, const std::string& format,
                     uint64_t newest_version, absl::FunctionRef<void(Lines&, uint64_t)> read) {
  const std::string_view body = BodyOf(text);
  const bool starts_right =
      !text.empty() && (format + ' ').starts_with(text.substr(0, format.size() + 1));
  const bool ends_right = text.substr(body.size()).starts_with(kChecksumKey);
  if (!starts_right && !ends_right) {
    throw std::invalid_argument(file_name + (text.empty() ? " is empty, so it" : "") +
                                " is not a fanout checkpoint");
  }
  try {
    if (!HasRightChecksum(text)) throw std::runtime_error("its checksum does not match");
    Lines lines{std::string(body)};
    uint64_t version = 0;
    lines.Read(format, ' ', version);
    if (version == 0) throw std::runtime_error("its version is impossible");
    if (version > newest_version) {
      throw std::invalid_argument(file_name + " has format version " + std::to_string(version) +
                                  ", which needs a newer fanout");
    }
    read(lines, version);
  } catch (const std::runtime_error& fault) {
    throw std::runtime_error("the checkpoint " + file_name + " is damaged: " + fault.what());
  }
}

}  // namespace fanout::internal

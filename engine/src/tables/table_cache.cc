// docs/table-cache.md describes the files. One is written under a draft's name and then renamed, so
// a reader never sees a part of one. It is not synced: its checksums show what a crash has lost.
#include "fanout/table_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>

#include "fanout/internal/system/files.h"
#include "fanout/internal/system/mix.h"
#include "fanout/table_work.h"
#include "system/crc32.h"

namespace fanout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCacheFirstLine = "fanout cache 1\n";
constexpr std::string_view kCacheSuffix = ".fanout-cache";
constexpr size_t kCachePieceBytes = size_t{4} << 20;

fs::path CachedPath(const fs::path& folder, std::string_view rules) {
  const uint64_t hash = internal::HashOfName(std::string(kCacheFirstLine).append(rules));
  return folder / absl::StrFormat("%016x", hash).append(kCacheSuffix);
}

// The heading, the table, and a checksum for each piece of the table.
struct CacheLayout {
  CacheLayout(std::string_view rules, size_t bytes)
      : heading(absl::StrFormat("%s%d bytes\n%s\n", std::string(kCacheFirstLine), bytes,
                                std::string(rules))),
        checksums((bytes + kCachePieceBytes - 1) / kCachePieceBytes),
        checksums_at(heading.size() + bytes) {}

  size_t file_bytes() const { return checksums_at + (checksums.size() * sizeof(uint32_t)); }

  // Calls `use(piece, its place in the file, its checksum)`.
  void ForEachPiece(auto table, TableWork& work, auto use) {
    work.ForEach(checksums.size(), [&](size_t piece, size_t /*worker*/) {
      const size_t at = piece * kCachePieceBytes;
      use(table.subspan(at, std::min(kCachePieceBytes, table.size() - at)), heading.size() + at,
          checksums[piece]);
    });
  }

  std::string heading;
  std::vector<uint32_t> checksums;
  size_t checksums_at;
};

// `transfer` is pread or pwrite.
void TransferAll(auto transfer, const internal::File& file, auto bytes, size_t at) {
  while (!bytes.empty()) {
    const ssize_t done =
        transfer(fileno(file.get()), bytes.data(), bytes.size(), static_cast<off_t>(at));
    if (done <= 0) throw std::runtime_error("the file is too short, or the disk has failed");
    bytes = bytes.subspan(static_cast<size_t>(done));
    at += static_cast<size_t>(done);
  }
}

struct CachedFile {
  fs::file_time_type used;
  fs::path path;
  uint64_t bytes;
};

// With the drafts, and the least recently used first. The folder may hold the user's own files too.
std::vector<CachedFile> CachedFiles(const fs::path& folder) {
  const std::string draft_suffix = internal::DraftPathFor(kCacheSuffix).string();
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().string();
    if (!name.ends_with(kCacheSuffix) && !name.ends_with(draft_suffix)) continue;
    const CachedFile file{entry->last_write_time(error), entry->path(), entry->file_size(error)};
    if (file.bytes != static_cast<uintmax_t>(-1)) files.push_back(file);
  }
  std::ranges::sort(files, {}, &CachedFile::used);
  return files;
}

// Returns whether it could. A draft that no process is writing was left by a crash.
bool ShrinkCache(const fs::path& folder, uint64_t most_bytes) {
  const std::vector<CachedFile> files = CachedFiles(folder);
  uint64_t bytes = 0;
  for (const CachedFile& file : files) bytes += file.bytes;
  for (const CachedFile& file : files) {
    if (bytes <= most_bytes && file.path.extension() == kCacheSuffix) continue;
    try {
      const internal::File lock = internal::OpenLocked(file.path, O_NOFOLLOW);
      fs::remove(file.path);
      bytes -= file.bytes;
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return bytes <= most_bytes;
}

// The XDG Base Directory Specification asks that they be the user's alone.
void MakePrivateFolders(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) mkdir((so_far /= part).c_str(), S_IRWXU);
}

}  // namespace

fs::path TableCache::UsersFolder() {
  const auto absolute_path_in = [](const char* variable) {
    const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe)
    return fs::path(value != nullptr && *value == '/' ? value : "");
  };
  if (const fs::path own = absolute_path_in("XDG_CACHE_HOME"); !own.empty()) return own / "fanout";
  const fs::path home = absolute_path_in("HOME");
  return home.empty() ? home : home / ".cache/fanout";
}

bool TableCache::Has(std::string_view rules) const {
  std::error_code ignored;
  return !folder.empty() && fs::is_regular_file(CachedPath(folder, rules), ignored);
}

bool TableCache::Load(std::string_view rules, std::span<std::byte> table, TableWork& work) const
    try {
  if (!Has(rules)) return false;
  const internal::File file = internal::OpenFile(CachedPath(folder, rules), "re");
  CacheLayout layout(rules, table.size());
  std::string heading(layout.heading.size(), '\0');
  TransferAll(pread, file, std::span(heading), 0);
  if (heading != layout.heading) return false;
  TransferAll(pread, file, std::as_writable_bytes(std::span(layout.checksums)),
              layout.checksums_at);
  layout.ForEachPiece(table, work, [&](std::span<std::byte> piece, size_t at, uint32_t checksum) {
    TransferAll(pread, file, piece, at);
    if (internal::Crc32(piece) != checksum) throw std::runtime_error("a checksum does not match");
  });
  futimens(fileno(file.get()), nullptr);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

void TableCache::Save(std::string_view rules, std::span<const std::byte> table,
                      TableWork& work) const try {
  CacheLayout layout(rules, table.size());
  if (folder.empty() || layout.file_bytes() > most_bytes) return;
  MakePrivateFolders(folder);
  const fs::path path = CachedPath(folder, rules);
  fs::remove(path);  // It is damaged, or another process has just written the same.
  if (!ShrinkCache(folder, most_bytes - layout.file_bytes())) return;
  if (fs::space(folder).available / 2 < layout.file_bytes()) return;

  const fs::path draft_path = internal::DraftPathFor(path);
  const internal::File draft = internal::OpenLocked(draft_path, O_CREAT | O_NOFOLLOW);
  if (!draft) return;
  absl::Cleanup discard = [&] { unlink(draft_path.c_str()); };
  fs::resize_file(draft_path, layout.file_bytes());  // So that others count it in full.
  TransferAll(pwrite, draft, std::span(layout.heading), 0);
  layout.ForEachPiece(table, work, [&](auto piece, size_t at, uint32_t& checksum) {
    checksum = internal::Crc32(piece);
    TransferAll(pwrite, draft, piece, at);
  });
  TransferAll(pwrite, draft, std::as_bytes(std::span(layout.checksums)), layout.checksums_at);
  fs::rename(draft_path, path);
  std::move(discard).Cancel();
  ShrinkCache(folder, most_bytes);  // Another process may have counted on the same room.
} catch (const std::runtime_error&) {
  return;
}

TableCache::Usage TableCache::usage() const {
  Usage usage;
  for (const CachedFile& file : CachedFiles(folder)) {
    usage.tables += file.path.extension() == kCacheSuffix ? 1U : 0U;
    usage.bytes += file.bytes;
  }
  return usage;
}

}  // namespace fanout

#include "saving/checkpoint_paths.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "fanout/internal/system/files.h"
#include "fanout/search_options.h"

namespace fanout::internal {
namespace {

namespace fs = std::filesystem;

bool IsNumbered(std::string_view name, std::string_view before, std::string_view after) {
  return name.size() > before.size() + after.size() && name.starts_with(before) &&
         name.ends_with(after) &&
         name.find_first_not_of("0123456789", before.size()) >= name.size() - after.size();
}

bool IsStateFile(const fs::path& path) {
  const std::string name = path.filename().string();
  return IsNumbered(name, "", ".layer") || IsNumbered(name, "", ".scratch");
}

// In order, and but for what a file system keeps there for itself.
std::vector<fs::path> EntriesOf(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error == std::errc::not_a_directory)
    throw std::invalid_argument("the checkpoint " + folder.string() + " is not a folder");
  if (error && error != std::errc::no_such_file_or_directory)
    throw std::system_error(error, "cannot read " + folder.string());
  std::vector<fs::path> entries;
  for (const fs::path& entry : listing) {
    const std::string name = entry.filename().string();
    if (name != "lost+found" && !name.starts_with(".nfs")) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

bool IsFolderOf(const fs::path& entry, std::string_view kind) {
  return IsNumbered(entry.filename().string(), kind, "") && fs::is_directory(entry);
}

[[noreturn]] void RefuseEntry(const fs::path& entry) {
  throw std::invalid_argument(
      entry.string() + " is no part of this search's checkpoint, which needs a folder to itself");
}

[[noreturn]] void RefuseOtherCommand(const fs::path& folder, const std::string& difference) {
  throw std::invalid_argument("the checkpoint " + folder.string() +
                              " is for another search: " + difference);
}

void RefuseAllButCases(const fs::path& folder) {
  if (fs::exists(CheckpointPaths(folder, 0).lock()))
    RefuseOtherCommand(folder, "one question, not several");
  for (const fs::path& entry : EntriesOf(folder)) {
    if (!IsFolderOf(entry, "case-")) RefuseEntry(entry);
    CheckpointPaths(entry, 0).RefuseOtherFiles(true);
  }
}

}  // namespace

void CheckpointPaths::RefuseOtherFiles(bool checks_every_part) const {
  for (const fs::path& entry : EntriesOf(root_)) {
    if (IsFolderOf(entry, "case-")) RefuseOtherCommand(root_, "several questions, not one");
    if (!IsFolderOf(entry, "rank-")) {
      if (fs::is_directory(entry) || (entry != manifest() && entry != DraftPathFor(manifest())))
        RefuseEntry(entry);
    } else if (checks_every_part || entry == part_) {
      for (const fs::path& file : EntriesOf(entry)) {
        if (fs::is_directory(file) || (file.filename() != lock().filename() && !IsStateFile(file)))
          RefuseEntry(file);
      }
    }
  }
}

bool CheckpointPaths::HasLayers() const {
  return std::ranges::any_of(ListStateFiles(),
                             [](const fs::path& file) { return file.extension() == ".layer"; });
}

void CheckpointPaths::MakePart() const {
  std::error_code error;
  fs::create_directories(part_, error);
  if (error) throw std::system_error(error, "cannot make " + part_.string());
}

std::vector<fs::path> CheckpointPaths::ListStateFiles() const {
  std::vector<fs::path> files = EntriesOf(part_);
  std::erase_if(files, [](const fs::path& file) { return !IsStateFile(file); });
  return files;
}

}  // namespace fanout::internal

std::filesystem::path fanout::CheckpointOfCase(const std::filesystem::path& folder, size_t number) {
  if (folder.empty()) return {};
  if (number == 1) internal::RefuseAllButCases(folder);
  return folder / ("case-" + std::to_string(number));
}

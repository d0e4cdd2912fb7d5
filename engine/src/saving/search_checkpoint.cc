#include "saving/search_checkpoint.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <ranges>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "cluster/network.h"
#include "fanout/draft_file.h"
#include "saving/disk_plan.h"
#include "saving/question.h"
#include "system/checked_text.h"

namespace fanout::internal {
namespace {

bool IsOutOfSpace(const std::system_error& error) {
  return error.code() == std::errc::no_space_on_device ||
         error.code() == std::errc::file_too_large ||
         error.code() == std::error_code(EDQUOT, std::generic_category());
}

}  // namespace

SearchCheckpoint::SearchCheckpoint(SearchContext& context, const SearchQuestion& question)
    : context_(context),
      paths_(context.options().checkpoint, context.FirstPartitioning().first_own()),
      is_first_process_(context.FirstPartitioning().first_own() == 0) {
  // Even the lock is not made in a folder that is refused. Until it is held the manifest may
  // change, so that is read again.
  paths_.RefuseOtherFiles(is_first_process_);
  if (!ReadManifest(question) && question.may_miss_changes) {
    throw std::invalid_argument(
        "fanout cannot read all of this puzzle's data, so its checkpoint might serve for another: "
        "put what decides the rules in checkpoint_data or checkpoint_name");
  }
  paths_.MakePart();
  lock_ = OpenLocked(paths_.lock(), O_CREAT | O_NOFOLLOW);
  if (!lock_) ThrowFileError("lock", paths_.lock());
  context_.Sum(0);
  manifest_ = ReadManifest(question).value_or(Manifest{question});
  manifest_.question = question;  // One of version 1 gets its rules when it is next saved.

  folder_.emplace(context, paths_.part());
  OpenFiles();
  std::set<std::filesystem::path> named;
  for (const auto& [number, file] : files_) named.insert(paths_.layer(number));
  for (const std::filesystem::path& file : paths_.ListStateFiles()) {
    if (!named.contains(file)) std::filesystem::remove(file);
  }
  context_.set_folder(&*folder_);
  uint64_t saved_states = manifest_.pass.states_in_failed_passes;
  for (const LayerEntry& entry : std::views::join(manifest_.sides)) saved_states += entry.states;
  context_.NoteResumed(saved_states);
}

SearchCheckpoint::~SearchCheckpoint() { context_.set_folder(nullptr); }

// The first process reads it for all, so the others' folders may be on their own disks.
std::optional<Manifest> SearchCheckpoint::ReadManifest(const SearchQuestion& question) const {
  const std::filesystem::path path = paths_.manifest();
  const bool has_layers = paths_.HasLayers();
  const bool is_here = is_first_process_ && std::filesystem::exists(path);
  if (context_.Sum(is_here ? 1 : 0) == 0) {
    if (context_.Sum(has_layers ? 1 : 0) == 0) return std::nullopt;
    throw std::runtime_error("the checkpoint " + paths_.root().string() +
                             " is damaged: its manifest is missing");
  }
  std::string text = is_here ? TextOf(OpenFile(path, "re"), path) : "";
  if (context_.network() != nullptr) text = context_.network()->Broadcast(text);
  Manifest manifest = ParseManifest(text, path.string());
  if (const std::string mismatch = HowQuestionsDiffer(manifest.question, question);
      !mismatch.empty()) {
    throw std::invalid_argument("the checkpoint " + paths_.root().string() + ' ' + mismatch);
  }
  return manifest;
}

void SearchCheckpoint::OpenFiles() {
  for (const LayerEntry& entry : std::views::join(manifest_.sides)) {
    if (entry.file == 0) continue;
    const SavedLayer file = std::make_shared<LayerFile>(*folder_, paths_.layer(entry.file));
    if (context_.Sum(file->footer().checksum) != entry.checksum)
      file->ThrowDamaged("it is not the one that the manifest names");
    const WorkersForBlocks workers(context_, file->most_block_bytes());
    context_.ForEach(Threads::kAll, file->blocks(), [&](size_t block, size_t /*worker*/) {
      file->WithBlock(block, [](Run /*checked*/) {});
    });
    files_[entry.file] = file;
  }
  context_.Sum(0);  // None may go on to change its part unless all are whole.
}

void SearchCheckpoint::Step(LayerStore& store, std::string_view store_name, Direction side,
                            size_t depth) try {
  std::vector<LayerEntry>& entries = manifest_.sides[static_cast<size_t>(side)];
  // The folder is claimed only now, since until here the search's options may still be refused.
  if (!has_saved_any()) context_.WithNoRetry([&] { Commit(); });
  if (entries.empty()) entries.push_back({.states = store.layer_size()});
  const SavedLayer saved = depth < entries.size() ? files_.at(entries[depth].file) : nullptr;
  const SavedLayer file = saved ? store.Restore(saved) : store.Advance();
  if (file == saved) return;
  context_.WithNoRetry([&] {
    file->KeepAs(paths_.layer(++manifest_.files_made));
    files_[manifest_.files_made] = file;
    entries.resize(std::max(entries.size(), depth + 1));
    entries[depth] = {context_.Sum(file->footer().states), manifest_.files_made,
                      context_.Sum(file->footer().checksum)};
    manifest_.store = store_name;
    if (manifest_.question.kind == "table") DropOldLayers(entries);
    Commit();
  });
} catch (const std::system_error& error) {
  if (!IsOutOfSpace(error)) throw;
  throw std::runtime_error(std::string(error.what()) +
                           "; the finished layers are saved, so make room and run it again");
}

// frontier_store.cc says why a reversible puzzle needs only two.
void SearchCheckpoint::DropOldLayers(std::vector<LayerEntry>& entries) const {
  const bool is_over = entries.back().states == 0;
  if (!is_over && !context_.traits().is_reversible) return;
  for (size_t depth = 0; depth + (is_over ? 0 : 2) < entries.size(); ++depth)
    entries[depth] = {.states = entries[depth].states};
}

void SearchCheckpoint::DropAllLayers() {
  context_.WithNoRetry([&] {
    manifest_.sides = {};
    Commit();
  });
}

void SearchCheckpoint::Commit() {
  if (is_first_process_) {
    DraftFile draft(paths_.manifest());
    draft.Append(FormatManifest(manifest_));
    draft.Commit();
  }
  context_.Sum(0);
  std::map<uint64_t, SavedLayer> named;
  for (const LayerEntry& entry : std::views::join(manifest_.sides))
    named.insert(files_.extract(entry.file));
  for (const auto& [number, file] : std::exchange(files_, std::move(named))) file->StopKeeping();
}

}  // namespace fanout::internal

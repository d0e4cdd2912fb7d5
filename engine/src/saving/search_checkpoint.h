// A search's checkpoint: a folder with a manifest, and a part for each process's layer files.
//
// A layer is saved in three steps. Every process writes its file and syncs it; the first replaces
// the manifest with one that names the file; and only then are the files removed that it no longer
// names. So whenever the search dies, the manifest names whole files alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "saving/checkpoint_paths.h"
#include "saving/layer_file.h"
#include "saving/manifest.h"

namespace fanout::internal {

// In a cluster every process makes the same calls.
class SearchCheckpoint {
 public:
  // Opens the folder that the options name, or makes it, and reads all of it through. It changes
  // nothing in one that it refuses: with std::invalid_argument if it is not this search's, and with
  // std::runtime_error if it is damaged or in use.
  SearchCheckpoint(SearchContext& context, const SearchQuestion& question);
  ~SearchCheckpoint();

  const std::vector<LayerEntry>& layers(Direction side) const {
    return manifest_.sides[static_cast<size_t>(side)];
  }

  bool has_saved_any() const { return manifest_.files_made > 0; }

  // The name of the store that wrote the latest layer, if any has.
  const std::string& last_store() const { return manifest_.store; }

  // It is saved with the next layer.
  const PassState& pass() const { return manifest_.pass; }
  void set_pass(const PassState& pass) { manifest_.pass = pass; }

  // Gives a store its layer at this depth: the saved one, or else a new one, which is then saved.
  void Step(LayerStore& store, std::string_view store_name, Direction side, size_t depth);

  // For a pass that is over.
  void DropAllLayers();

 private:
  std::optional<Manifest> ReadManifest(const SearchQuestion& question) const;
  void OpenFiles();
  void DropOldLayers(std::vector<LayerEntry>& entries) const;
  void Commit();

  SearchContext& context_;
  CheckpointPaths paths_;
  bool is_first_process_;
  File lock_;
  std::optional<LayerFolder> folder_;
  Manifest manifest_;
  std::map<uint64_t, SavedLayer> files_;  // By number.
};

}  // namespace fanout::internal

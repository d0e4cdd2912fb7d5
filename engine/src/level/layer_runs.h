// A layer that lies in several lists, as numbered runs for workers to share out. It has an entry
// for each list: one for each run would take one thread as long as many take to expand them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <absl/container/inlined_vector.h>

#include "fanout/internal/level/state_list.h"

namespace fanout::internal {

class LayerRuns {
 public:
  explicit LayerRuns(size_t chunk_bytes) : chunk_bytes_(chunk_bytes) {}

  // Adds a list's states from byte `begin` on. The list may grow afterwards, but must not move.
  void Add(const StateList& list, size_t begin = 0) {
    if (list.bytes() > begin) pieces_.push_back({&list, begin, list.bytes(), size()});
  }

  size_t size() const {
    if (pieces_.empty()) return 0;
    const Piece& last = pieces_.back();
    return last.first_run + ((last.end - 1) / chunk_bytes_) + 1 - (last.begin / chunk_bytes_);
  }

  Run operator[](size_t index) const {
    const auto [piece, chunk] = Locate(index);
    const size_t at = chunk * chunk_bytes_;
    const Run run = piece.list->RunAt(chunk);
    return run.first(std::min(run.size(), piece.end - at)).subspan(std::max(piece.begin, at) - at);
  }

  // For a layer of whole lists. See StateList::ReleaseRun().
  void Release(size_t index, ChunkPool& pool, size_t worker) const {
    const auto [piece, chunk] = Locate(index);
    piece.list->ReleaseRun(chunk, pool, worker);
  }

 private:
  struct Piece {
    const StateList* list;
    size_t begin;  // In bytes.
    size_t end;
    size_t first_run;  // How many runs the pieces before it have.
  };

  std::pair<const Piece&, size_t> Locate(size_t index) const {
    const Piece& piece = std::ranges::upper_bound(pieces_, index, {}, &Piece::first_run)[-1];
    return {piece, index - piece.first_run + (piece.begin / chunk_bytes_)};
  }

  absl::InlinedVector<Piece, 1> pieces_;  // A small search has one, and so allocates nothing.
  size_t chunk_bytes_;
};

}  // namespace fanout::internal

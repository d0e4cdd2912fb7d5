// A layer that lies in several lists, as numbered runs for workers to share out. It has an entry
// for each list: one for each run would take one thread as long as many take to expand them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "fanout/internal/level/state_list.h"

namespace fanout::internal {

// Part of a list, which may grow meanwhile but must not move.
struct LayerPiece {
  const StateList* list;
  size_t begin;  // In bytes.
  size_t end;
  size_t first_run;  // How many runs the pieces before it have.
};

class LayerRuns {
 public:
  LayerRuns(std::span<const LayerPiece> pieces, size_t chunk_bytes)
      : pieces_(pieces), chunk_bytes_(chunk_bytes) {}

  // Adds a list's states from byte `begin` on, to a layer whose pieces start at `first_piece`.
  static void AddPiece(const StateList& list, size_t begin, std::vector<LayerPiece>& pieces,
                       size_t first_piece, size_t chunk_bytes) {
    if (list.bytes() == begin) return;
    const LayerRuns before{std::span(pieces).subspan(first_piece), chunk_bytes};
    pieces.push_back({&list, begin, list.bytes(), before.size()});
  }

  size_t size() const {
    if (pieces_.empty()) return 0;
    const LayerPiece& last = pieces_.back();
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
  std::pair<const LayerPiece&, size_t> Locate(size_t index) const {
    const LayerPiece& piece =
        std::ranges::upper_bound(pieces_, index, {}, &LayerPiece::first_run)[-1];
    return {piece, index - piece.first_run + (piece.begin / chunk_bytes_)};
  }

  std::span<const LayerPiece> pieces_;
  size_t chunk_bytes_;
};

}  // namespace fanout::internal

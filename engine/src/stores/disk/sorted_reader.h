// Goes forward through a sorted layer file, and reads only the blocks that it must.
#pragma once

#include <cstddef>
#include <span>

#include "saving/layer_file.h"

namespace fanout::internal {

// How many bytes of sorted states are below a state; and are not above it.
size_t BytesBelow(const SearchContext& context, Run sorted, Run state);
size_t BytesUpTo(const SearchContext& context, Run sorted, Run state);

class SortedReader {
 public:
  // `room` has the file's most_block_bytes().
  SortedReader(const SearchContext& context, const LayerFile& file, std::span<std::byte> room)
      : context_(context), file_(file), room_(room) {}

  // Passes over the states that are below this one.
  void SkipTo(Run state);

  // The next states, to the end of their block. It is empty at the end of the file.
  Run Peek();
  void Drop(size_t bytes) { rest_ = rest_.subspan(bytes); }

  // Sifts sorted states by those of the file, as sorted_states.h does, to `out`.
  Run Sift(Run states, Sieve sieve, std::byte* out);

 private:
  const SearchContext& context_;
  const LayerFile& file_;
  std::span<std::byte> room_;
  size_t next_block_ = 0;
  Run rest_;
};

}  // namespace fanout::internal

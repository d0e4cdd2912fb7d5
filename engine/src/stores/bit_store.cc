// The bit store works on ranks one at a time, so it is compiled with the puzzle, in bit_store.h.
#include <stdexcept>

#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

std::unique_ptr<LayerStore> OpenBitStore(SearchContext& context) {
  if (!context.traits().has_ranks) {
    throw std::invalid_argument(
        "the bits store indexes states by rank, so it needs a puzzle with Rank, Unrank and "
        "RankCount");
  }
  if (context.network() != nullptr) {
    throw std::invalid_argument(
        "the bits store cannot be shared between MPI ranks; use hash or frontier");
  }
  return context.puzzle().NewBitStore(context);
}

}  // namespace

const StoreKind kBitStore{Store::kBits, "bits", OpenBitStore};

}  // namespace fanout::internal

// The store that keeps three bits for each rank, and no states at all. Its parts are in bits/.
//
// It pushes forward from the layer until that is large beside what is unseen. Then it turns round,
// and asks of the unseen states whether a predecessor is in the layer (Beamer, Asanovic and
// Patterson, "Direction-optimizing breadth-first search", 2012). In a cluster it only pushes, since
// the predecessors' bits may be in another process.
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "saving/layer_writer.h"
#include "saving/rank_records.h"
#include "stores/bits/bit_moves.h"
#include "stores/store_kinds.h"

namespace fanout::internal {
namespace {

class BitStore final : public LayerStore {
 public:
  // `blocks` may be null.
  BitStore(SearchContext& context, std::unique_ptr<ErasedBlocks> blocks,
           const std::vector<Shuffle>& shuffles)
      : context_(context),
        unseen_(context.puzzle().RankCount()),
        bits_(context, blocks ? BlockSizeOf(shuffles, unseen_) : 64),
        moves_(blocks ? NewBlockMoves(context, bits_, std::move(blocks), shuffles)
                      : NewStateMoves(context, bits_)) {}

  void LoadLayer(Run states) override {
    std::vector<uint64_t> ranks;
    context_.ForEachChunk(states, [&](Run chunk) {
      RankAll(context_, chunk, ranks);
      for (const uint64_t rank : ranks) {
        const uint64_t bit = bits_.BitOf(rank);
        if (bits_.Owns(bit / 64)) bits_.MarkerFor(0).Reach(bit / 64, uint64_t{1} << (bit % 64));
      }
    });
    CloseLayer();
  }

  SavedLayer Restore(const SavedLayer& saved) override {
    const LayerFooter& footer = saved->footer();
    const bool has_same_words =
        footer.form == LayerForm::kRankBits && footer.ranks_in_block == bits_.block_size();
    bits_.ReachInRounds(saved->blocks(), [&](size_t block, size_t worker) {
      const RankBits::Marker marker = bits_.MarkerFor(worker);
      if (has_same_words) {
        saved->VisitRankWords(block, [&](uint64_t first_rank, uint64_t bits) {
          marker.Reach(bits_.BitOf(first_rank) / 64, bits);
        });
        return;
      }
      std::vector<uint64_t> ranks;
      saved->VisitStates(block, [&](Run states) {
        RankAll(context_, states, ranks);
        for (const uint64_t rank : ranks) {
          const uint64_t bit = bits_.BitOf(rank);
          marker.Reach(bit / 64, uint64_t{1} << (bit % 64));
        }
      });
    });
    CloseLayer();
    return saved;
  }

  SavedLayer Advance() override {
    if (context_.network() == nullptr && moves_->ShouldPull(unseen_)) {
      bits_.ForEachUnfinished([&](Words words, size_t worker) { moves_->Pull(words, worker); });
    } else {
      bits_.PushFromLayer([&](Words words, size_t worker) { moves_->Push(words, worker); });
    }
    CloseLayer();
    return SaveLayer();
  }

  uint64_t layer_size() const override { return layer_size_; }

  void VisitLayer(Threads threads, VisitRun visit) const override {
    ListLayer(threads,
              [&](std::span<const uint64_t> ranks) { context_.puzzle().Unrank(ranks, visit); });
  }

  bool VisitRanks(VisitSomeRanks visit) const override {
    ListLayer(bits_.threads(), visit);
    return true;
  }

 private:
  void ListLayer(Threads threads, VisitSomeRanks visit) const {
    bits_.ForEachInLayer(threads, [&](Words words, size_t /*worker*/) {
      std::array<uint64_t, 1024> ranks;  // NOLINT(*-member-init)
      size_t count = 0;
      for (uint64_t word = words.begin; word < words.end; ++word) {
        const uint64_t first = bits_.RankOf(word * 64);
        ForEachBit(*bits_.layer(word), [&](uint64_t place) { ranks[count++] = first + place; });
        if (count + 64 > ranks.size()) visit({ranks.data(), std::exchange(count, 0)});
      }
      if (count > 0) visit({ranks.data(), count});
    });
  }

  SavedLayer SaveLayer() const {
    const std::unique_ptr<LayerWriter> writer = NewLayerWriter(context_, LayerForm::kRankBits);
    if (!writer) return nullptr;
    bits_.ForEachInLayer(Threads::kAll, [&](Words words, size_t worker) {
      MakeRankRecords(words.begin, {bits_.layer(words.begin), words.end - words.begin},
                      [&](Run record) { writer->AddRecord(record, worker); });
    });
    return writer->FinishRankBits(bits_.layer_size(), bits_.block_size());
  }

  void CloseLayer() {
    bits_.CloseLayer();
    layer_size_ = context_.Sum(bits_.layer_size());
    unseen_ -= layer_size_;
  }

  SearchContext& context_;
  uint64_t unseen_;
  RankBits bits_;
  std::unique_ptr<BitMoves> moves_;
  uint64_t layer_size_ = 0;
};

std::unique_ptr<LayerStore> OpenBitStore(SearchContext& context) {
  if (!context.traits().has_ranks) {
    throw std::invalid_argument(
        "the bits store indexes states by rank, so it needs a puzzle with Rank, Unrank and "
        "RankCount");
  }
  // A puzzle's tables for its blocks may be large, so they wait until the bits are likely to fit.
  if (!context.memory().Allows(RankBits::LeastBytes(context))) throw std::bad_alloc();
  std::unique_ptr<ErasedBlocks> blocks = context.puzzle().NewBlocks();
  const std::vector<Shuffle> shuffles = blocks ? blocks->Shuffles() : std::vector<Shuffle>();
  return std::make_unique<BitStore>(context, std::move(blocks), shuffles);
}

}  // namespace

const StoreKind kBitStore{Store::kBits, "bits", OpenBitStore};

}  // namespace fanout::internal

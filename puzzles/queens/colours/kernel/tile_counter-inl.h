// Counts a tile: the black placements of every combination, the white ones, and their products.
//
// The black queens on even columns are on even rows, and the white ones on odd rows. So black is
// counted for one set of even rows at a time, and kept. White is counted for one set of odd rows at
// a time, and multiplied at once.
#pragma once

#include <algorithm>
#include <chrono>
#include <span>
#include <vector>

#include "queens/colours/kernel/colour_counter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE::colours {

// A tile's sets, in its order, as the lines of one colour's queens.
struct Colour {
  // `listed` is the parity of the rows whose queens are on even columns: even for black.
  Colour(int size, const Tile& tile, Parity listed) {
    const auto own = [&](const BlackLines& set, Parity parity) {
      return listed == kEven ? set.lines : set.lines ^ AllLines(size, parity);
    };
    for (const Parity parity : {kEven, kOdd}) {
      for (const BlackLines& set : parity == kEven ? tile.even_rows : tile.odd_rows) {
        (parity == listed ? listed_rows : searched_rows)
            .emplace_back(size, parity, own(set, parity), parity == listed ? kEven : kOdd);
      }
    }
    for (const BlackLines& set : tile.even_columns) even_columns.push_back(own(set, kEven));
    odd_sets.places.assign(AllLines(size, kOdd) + 1, OddColumnSets::kNowhere);
    for (const BlackLines& set : tile.odd_columns) {
      odd_sets.places[own(set, kOdd)] = static_cast<Word>(odd_columns.size() * kWordLanes);
      odd_sets.in_any |= odd_columns.emplace_back(own(set, kOdd));
    }
  }

  std::vector<RowSet> listed_rows;
  std::vector<RowSet> searched_rows;
  std::vector<Mask> even_columns;
  std::vector<Mask> odd_columns;
  OddColumnSets odd_sets;
};

// What a thread keeps from tile to tile.
struct ColourWorkspace {
  explicit ColourWorkspace(const ColourSettings& settings)
      : sums((settings.thread_bytes - kFixedColourThreadBytes) / 2 / sizeof(Word)),
        counter(settings.size, sums.size() * sizeof(Word)) {}

  MappedWords sums;
  ColourCounter counter;
};

// The last megabyte is for the lister's index, and for a tile with its two Colours.
static_assert(sizeof(ColourWorkspace) + (2 * Lister::kMostKept * sizeof(Word)) + (1 << 20) <=
              kFixedColourThreadBytes);

class TileCounter {
 public:
  TileCounter(const ColourSettings& settings, const Tile& tile, const std::stop_token& stop,
              ColourWorkspace& workspace)
      : size_(settings.size),
        zero_(kFullSum - settings.too_many),
        tile_(tile),
        stop_(stop),
        workspace_(workspace),
        black_(size_, tile, kEven),
        white_(size_, tile, kOdd),
        group_words_(tile.odd_columns.size() * kWordLanes) {}

  Count CountBoards() {
    Count boards = 0;
    while (NextBatch()) {
      for (size_t even = 0; even < tile_.even_rows.size(); ++even) CountBlack(even, nullptr);
      for (size_t odd = 0; odd < tile_.odd_rows.size(); ++odd)
        boards += CountWithWhite(odd, nullptr);
    }
    return boards;
  }

  // From one set of rows for each colour; and on a large board, from a part of its search.
  std::chrono::nanoseconds Price(uint32_t seed) {
    const uint32_t stride = size_ < 25 ? 1 : 13;
    const auto evens = std::ssize(tile_.even_rows);
    const auto odds = std::ssize(tile_.odd_rows);
    std::chrono::nanoseconds price{};
    while (NextBatch()) {
      StepSampler black(stride, seed);
      CountBlack(seed % tile_.even_rows.size(), &black);
      price += black.WholeTime() * evens;
      StepSampler white(stride, seed);
      CountWithWhite(seed % tile_.odd_rows.size(), &white);
      price += white.WholeTime() * odds;
    }
    return price;
  }

 private:
  // As many sets of even columns as there is room for the sums of.
  bool NextBatch() {
    const size_t most_groups =
        workspace_.sums.size() / ((kTileRowSets + 1) * kTileRowSets * group_words_);
    first_ += batch_;
    batch_ =
        std::min({tile_.even_columns.size() - first_, most_groups * kGroupLists, kLargestBatch});
    groups_ = RoundUp(batch_, kGroupLists) / kGroupLists;
    return batch_ > 0 && !stop_.stop_requested();
  }

  Sums BlackSums(size_t even, size_t odd) const {
    return {workspace_.sums.data() + (((even * kTileRowSets) + odd) * groups_ * group_words_),
            group_words_};
  }
  Sums WhiteSums(size_t even) const { return BlackSums(kTileRowSets, even); }

  // `sums_of` has those of each set of searched rows.
  void CountColour(const Colour& colour, size_t listed, const auto& sums_of, StepSampler* sampler) {
    if (stop_.stop_requested()) return;
    std::vector<SearchedRows> searched;
    for (const RowSet& set : colour.searched_rows) {
      searched.push_back({set.rows(), sums_of(searched.size())});
      std::fill_n(searched.back().sums.words, groups_ * group_words_, (zero_ << kHalfBits) | zero_);
    }
    workspace_.counter.AddPlacements({colour.listed_rows[listed].rows(),
                                      std::span(colour.even_columns).subspan(first_, batch_),
                                      searched, &colour.odd_sets, &stop_, sampler});
  }

  void CountBlack(size_t even, StepSampler* sampler) {
    CountColour(black_, even, [&](size_t odd) { return BlackSums(even, odd); }, sampler);
  }

  // The boards that have this set of odd rows.
  Count CountWithWhite(size_t odd, StepSampler* sampler) {
    CountColour(white_, odd, [&](size_t even) { return WhiteSums(even); }, sampler);
    const std::vector<BlackLines>& sets = tile_.odd_columns;
    Count boards = 0;
    for (size_t even = 0; even < tile_.even_rows.size() && !stop_.stop_requested(); ++even) {
      // The sets below the even rows' rank have one weight, and those level with it another.
      const auto level =
          std::ranges::equal_range(sets, tile_.even_rows[even].rank, {}, &BlackLines::rank);
      const auto below = static_cast<size_t>(level.begin() - sets.begin());
      for (size_t group = 0; group < groups_; ++group) {
        boards += Multiply({even, odd, group, 0, below});
        boards += Multiply({even, odd, group, below, below + level.size()});
      }
    }
    return boards;
  }

  // The combinations of two sets of rows with a group, and with a run of sets of odd columns.
  struct Block {
    size_t even, odd, group, begin, end;
  };

  Count Multiply(const Block& block) const {
    const auto [even, odd, group, begin, end] = block;
    if (begin == end) return 0;
    const std::optional<GroupProducts> products =
        DotProducts(BlackSums(even, odd).OfGroup(group), WhiteSums(even).OfGroup(group),
                    begin * kWordLanes, end * kWordLanes, zero_);
    Count boards = 0;
    for (size_t list = group * kGroupLists; list < std::min((group + 1) * kGroupLists, batch_);
         ++list) {
      boards += (products ? (*products)[list % kGroupLists] : MultiplyOneByOne(block, list)) *
                WeightOf(tile_.even_rows[even], tile_.odd_rows[odd],
                         tile_.even_columns[first_ + list], tile_.odd_columns[begin].rank);
    }
    return boards;
  }

  // For a block with a full sum.
  HWY_NOINLINE Count MultiplyOneByOne(const Block& block, size_t list) const {
    Count boards = 0;
    for (size_t set = block.begin; set < block.end && !stop_.stop_requested(); ++set) {
      const auto placements = [&](const Colour& colour, Sums sums, size_t listed,
                                  size_t searched) -> Count {
        const Word sum = sums.At(list, set * kWordLanes);
        if (sum != kFullSum) return sum - zero_;
        return CountByBacktracking(colour.listed_rows[listed].rows(),
                                   colour.even_columns[first_ + list],
                                   colour.searched_rows[searched].rows(), colour.odd_columns[set]);
      };
      boards += placements(black_, BlackSums(block.even, block.odd), block.even, block.odd) *
                placements(white_, WhiteSums(block.even), block.odd, block.even);
    }
    return boards;
  }

  int size_;
  Word zero_;  // Where every sum begins.
  const Tile& tile_;
  const std::stop_token& stop_;
  ColourWorkspace& workspace_;
  Colour black_;
  Colour white_;
  size_t group_words_;

  size_t first_ = 0;  // The batch's, among the tile's sets of even columns.
  size_t batch_ = 0;
  size_t groups_ = 0;
};

}  // namespace fanout::queens::internal::HWY_NAMESPACE::colours
HWY_AFTER_NAMESPACE();

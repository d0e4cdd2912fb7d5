// A breadth-first search in which each row asks its neighbours for the last layer. So it has one
// writer, and a row that is its own image needs no care: every one of its entries asks.
//
// A thin layer is a list of columns for each row. A thick one is read from the table, 64 rows at a
// time: those that a move leads on from by the same symmetry all need the same shuffle of their
// columns. Transposed, a column of them is one word, and so 64 entries move for one lookup.
#include "twisty/symmetry/symmetric_distances.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace fanout::twisty::internal {
namespace {

constexpr size_t kRowsInBatch = 64;
constexpr size_t kLanes = SymmetricDistances::kWordsInLine;
constexpr size_t kSquaresWords = kRowsInBatch * kLanes;

// Of four squares of 64 by 64 bits, whose words are interleaved. Each step swaps two quarters of
// every smaller square.
template <size_t kHalf = kRowsInBatch / 2>
[[gnu::always_inline]] inline void TransposeSquares(uint64_t* __restrict words) {
  constexpr uint64_t kLowHalves = ~uint64_t{0} / ((uint64_t{1} << kHalf) + 1);
  constexpr size_t kApart = kHalf * kLanes;
  for (size_t first = 0; first < kSquaresWords; first += 2 * kApart) {
    for (size_t i = 0; i < kApart; ++i) {
      const uint64_t swapped =
          ((words[first + i] >> kHalf) ^ words[first + kApart + i]) & kLowHalves;
      words[first + i] ^= swapped << kHalf;
      words[first + kApart + i] ^= swapped;
    }
  }
  if constexpr (kHalf > 1) TransposeSquares<kHalf / 2>(words);
}

}  // namespace

class SymmetricDistances::Builder {
 public:
  Builder(const SymmetricRanks& ranks, SymmetricDistances& table, TableWork& work)
      : ranks_(ranks),
        columns_(ranks.columns()),
        lines_(table.lines_.all()),
        lines_in_row_(table.lines_in_row_),
        work_(work) {}

  void Build() {
    constexpr uint64_t kAll = ~uint64_t{0};
    work_.ForEach(ranks_.rows(), [&](size_t row, size_t /*worker*/) {
      std::fill_n(Row(row), lines_in_row_,
                  Line{{kAll, kAll, kAll, kAll}, {kAll, kAll, kAll, kAll}});
    });
    Row(0)->Set(0, 1, 0);
    const uint64_t entries = uint64_t{ranks_.rows()} * columns_.size();
    listed_ = TableArray<Column>(1 + (entries / kEntriesPerListed));
    listed_[0] = {};
    layer_.resize(ranks_.rows());
    layer_[0] = listed_.all().first(1);
    for (uint64_t before = 0; before < reached_ && 2 * reached_ < entries; ++depth_) {
      before = reached_;
      layer_.empty() ? AdvanceByBatches() : AdvanceByLists();
    }
    lines_.back() = {{depth_ + 1}, {}};
  }

 private:
  // Rows that a move leads on from by the same symmetry.
  struct Batch {
    std::span<const uint32_t> rows;
    size_t kept;
  };

  Line* Row(size_t row) const { return &lines_[row * lines_in_row_]; }
  size_t padded_columns() const { return lines_in_row_ * kColumnsInLine; }

  // Every symmetry and every move can be undone by another, which these find.
  static size_t InverseOf(size_t count, auto undoes) {
    size_t inverse = 0;
    while (inverse + 1 < count && !undoes(inverse)) ++inverse;
    return inverse;
  }

  void FindInverses() {
    const SymmetricPlan& plan = ranks_.plan();
    for (const size_t own : plan.kept) {
      inverse_kept_.push_back(InverseOf(plan.kept.size(), [&](size_t other) {
        return plan.puzzle->symmetries.Then(own, plan.kept[other]) == 0;
      }));
    }
    const std::vector<StickerMap>& moves = plan.puzzle->orbits[plan.parts[1].orbit].moves();
    for (const StickerMap& own : moves) {
      inverse_moves_.push_back(InverseOf(moves.size(), [&](size_t other) {
        return std::ranges::is_sorted(Permuted(own, moves[other]));
      }));
    }
  }

  void AdvanceByLists() {
    if (inverse_moves_.empty()) FindInverses();
    std::vector<std::span<const Column>> next(ranks_.rows());
    std::vector<std::vector<Column>> scratch(work_.workers());
    work_.ForEach(ranks_.rows(), [&](size_t row, size_t worker) {
      std::vector<Column> found = std::move(scratch[worker]);
      ReachByLists(row, found);
      const uint64_t at = reached_.fetch_add(found.size());
      if (at + found.size() <= listed_.all().size()) {
        next[row] = listed_.all().subspan(at, found.size());
        std::ranges::copy(found, listed_.all().subspan(at).begin());
      }
      scratch[worker] = std::move(found);
    });
    layer_ = std::move(next);
    if (reached_ <= listed_.all().size()) return;
    layer_.clear();
    listed_ = {};
  }

  void ReachByLists(size_t row, std::vector<Column>& found) const {
    found.clear();
    for (size_t move = 0; move < ranks_.moves(); ++move) {
      const SymmetricRanks::RowStep step = ranks_.RowAfter(row, move);
      const size_t kept_back = inverse_kept_[step.kept];
      const size_t move_back = inverse_moves_[move];
      for (const Column column : layer_[step.row])
        found.push_back(columns_.AfterMove(columns_.Image(column, kept_back), move_back));
    }
    Line* const lines = Row(row);
    const unsigned residue = (depth_ + 1) % 3;
    size_t count = 0;
    for (const Column column : found) {
      const size_t index = columns_.IndexOf(column);
      Line& line = lines[index / kColumnsInLine];
      const size_t word = index % kWordsInLine;
      const uint64_t is_new =
          line.low[word] & line.high[word] & (uint64_t{1} << (index / kWordsInLine % 64));
      line.Set(word, is_new, residue);
      found[count] = column;
      count += is_new != 0 ? 1 : 0;
    }
    found.resize(count);
  }

  // An entry that is half written could be taken for one of the layer. So in each round the
  // batches all read, and only then write.
  void AdvanceByBatches() {
    constexpr size_t kMostAtOnce = 128;
    const size_t at_once = std::min(work_.workers(), kMostAtOnce);
    const size_t kept = ranks_.plan().kept.size();
    work_.budget().RequireRoomFor(padded_columns() *
                                  ((at_once * sizeof(uint64_t)) + (kept * sizeof(uint32_t))));
    const TableArray<uint64_t> transposed(at_once * padded_columns());
    const TableArray<uint32_t> shuffles(kept * padded_columns());
    for (size_t move = 0; move < ranks_.moves(); ++move) {
      FindShuffles(move, shuffles.all());
      std::vector<std::vector<uint32_t>> rows(kept);
      const std::vector<Batch> batches = BatchesOf(move, rows);
      for (size_t first = 0; first < batches.size(); first += at_once) {
        const size_t count = std::min(at_once, batches.size() - first);
        work_.ForEach(count, [&](size_t i, size_t /*worker*/) {
          ReadLayer(batches[first + i], move, &transposed[i * padded_columns()]);
        });
        work_.ForEach(count, [&](size_t i, size_t /*worker*/) {
          const Batch& batch = batches[first + i];
          Reach(batch, &shuffles[batch.kept * padded_columns()], &transposed[i * padded_columns()]);
        });
      }
    }
    CountReached();
  }

  // For each kept symmetry, the column of each column's neighbour. The padding is never reached.
  void FindShuffles(size_t move, std::span<uint32_t> shuffles) const {
    work_.ForEach(ranks_.plan().kept.size(), [&](size_t kept, size_t /*worker*/) {
      const std::span<uint32_t> own = shuffles.subspan(kept * padded_columns(), padded_columns());
      columns_.ListImagesAfter(move, kept, own.data());
      std::iota(own.begin() + columns_.size(), own.end(), columns_.size());
    });
  }

  std::vector<Batch> BatchesOf(size_t move, std::vector<std::vector<uint32_t>>& rows) const {
    for (uint32_t row = 0; row < ranks_.rows(); ++row)
      rows[ranks_.RowAfter(row, move).kept].push_back(row);
    std::vector<Batch> batches;
    for (size_t kept = 0; kept < rows.size(); ++kept) {
      for (std::span rest(rows[kept]); !rest.empty();
           rest = rest.subspan(batches.back().rows.size()))
        batches.push_back({rest.first(std::min(rest.size(), kRowsInBatch)), kept});
    }
    return batches;
  }

  // The processor does not foresee so many streams.
  void Prefetch(const Line* row, size_t line) const {
    constexpr size_t kLinesAhead = 2;
    __builtin_prefetch(row + std::min(line + kLinesAhead, lines_in_row_));
  }

  // The layers three and six before are read too, which does no harm.
  void ReadLayer(const Batch& batch, size_t move, uint64_t* __restrict transposed) const {
    const uint64_t low_flip = depth_ % 3 == 1 ? 0 : ~uint64_t{0};
    const uint64_t high_flip = depth_ % 3 == 2 ? 0 : ~uint64_t{0};
    std::array<const Line*, kRowsInBatch> rows{};
    for (size_t i = 0; i < kRowsInBatch; ++i)
      rows[i] = Row(ranks_.RowAfter(batch.rows[i % batch.rows.size()], move).row);
    for (size_t line = 0; line < lines_in_row_; ++line, transposed += kSquaresWords) {
      for (size_t i = 0; i < kRowsInBatch; ++i) {
        Prefetch(rows[i], line);
        const Line& own = rows[i][line];
        for (size_t word = 0; word < kLanes; ++word)
          transposed[(i * kLanes) + word] =
              (own.low[word] ^ low_flip) & (own.high[word] ^ high_flip);
      }
      TransposeSquares(transposed);
    }
  }

  void Reach(const Batch& batch, const uint32_t* shuffle, const uint64_t* transposed) const {
    const unsigned residue = (depth_ + 1) % 3;
    std::array<Line*, kRowsInBatch> rows{};
    std::ranges::transform(batch.rows, rows.begin(), [&](size_t row) { return Row(row); });
    std::array<uint64_t, kSquaresWords> squares;  // NOLINT(*-member-init)
    for (size_t line = 0; line < lines_in_row_; ++line) {
      for (uint64_t& word : squares) word = transposed[*shuffle++];
      TransposeSquares(squares.data());
      for (size_t i = 0; i < batch.rows.size(); ++i) {
        Prefetch(rows[i], line);
        Line own = rows[i][line];
        for (size_t word = 0; word < kLanes; ++word)
          own.Set(word, squares[(i * kLanes) + word] & own.low[word] & own.high[word], residue);
        rows[i][line] = own;
      }
    }
  }

  void CountReached() {
    reached_ = 0;
    work_.ForEach(ranks_.rows(), [&](size_t row, size_t /*worker*/) {
      int count = 0;
      for (const Line& line : std::span(Row(row), lines_in_row_)) {
        for (size_t word = 0; word < kLanes; ++word)
          count += std::popcount(~(line.low[word] & line.high[word]));
      }
      reached_ += static_cast<uint64_t>(count);
    });
  }

  const SymmetricRanks& ranks_;
  const Columns& columns_;
  std::span<Line> lines_;
  size_t lines_in_row_;
  TableWork& work_;
  std::vector<size_t> inverse_kept_;
  std::vector<size_t> inverse_moves_;

  unsigned depth_ = 0;  // Of the last layer.
  std::atomic<uint64_t> reached_ = 1;
  TableArray<Column> listed_;                   // The columns of all the layers, while they fit.
  std::vector<std::span<const Column>> layer_;  // By row. Empty once they do not.
};

SymmetricDistances::SymmetricDistances(const SymmetricRanks& ranks, const std::string& rules,
                                       TableWork& work)
    : columns_(ranks.columns()),
      lines_in_row_((ranks.columns().size() + kColumnsInLine - 1) / kColumnsInLine) {
  const size_t lines = (ranks.rows() * lines_in_row_) + 1;
  work.budget().RequireRoomFor(
      static_cast<size_t>(kBytesToBuildEntry * static_cast<double>(lines * kColumnsInLine)));
  lines_ = TableArray<Line>(lines);
  const TableCache& cache = work.options().cache;
  if (!rules.empty() && cache.Load(rules, lines_.bytes(), work)) return;
  Builder(ranks, *this, work).Build();
  if (!rules.empty()) cache.Save(rules, lines_.bytes(), work);
}

}  // namespace fanout::twisty::internal

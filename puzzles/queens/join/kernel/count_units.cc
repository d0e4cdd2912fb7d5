// Counts a unit by joining half-boards. It is compiled once for each instruction set, with
// FANOUT_KERNEL_NAME as its entry.
//
// The two halves of a unit use different rows and different columns, so they can attack each other
// only along diagonals, or by a knight's move over the middle. Each such move starts or ends at a
// half's first piece, the one nearest the middle; on an odd board, at both. So it fixes the first
// pieces, or on an odd board one of them, takes the halves that they spare, and counts the pairs of
// those that share no diagonal. A split on a diagonal does better than fixing a piece would.
//
// EvgenyKluev/N-Queens-Count-Sol also counts queens by joining halves with bitsets.
#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "queens/join/kernel.h"
#include "queens/join/kernel/lister-inl.h"
#include "queens/join/kernel/split_join-inl.h"
#include "queens/join/kernel/step_sampler.h"

HWY_BEFORE_NAMESPACE();
namespace fanout::queens::internal::HWY_NAMESPACE {
namespace {

// One thread's memory and work.
class UnitCounter {
 public:
  // The scratch space can hold a copy of all that is in both sides' buckets.
  UnitCounter(const Rules& rules, const QuarterTable& table, size_t bytes)
      : rules_(rules),
        buckets_{Buckets(bytes / 4), Buckets(bytes / 4)},
        listers_{Lister(rules, table, 0, buckets_[0]), Lister(rules, table, 1, buckets_[1])},
        scratch_(2 * (Scratch::WordsFor(buckets_[0].capacity()) + Scratch::WordsFor(16))) {}

  // If the halves do not all fit in memory, each part of the tops meets each part of the bottoms.
  // With a sampler, the count means nothing.
  UnitCount Count(const JoinUnit& unit, const std::stop_token& stop, StepSampler* sampler) {
    UnitCount count;
    const auto join = [&] { JoinBuckets(unit, stop, sampler, count); };
    const auto join_with_bottoms = [&] {
      buckets_[1].Restart(join);
      listers_[1].List(unit, stop);
      join();
    };
    buckets_[0].Restart(join_with_bottoms);
    listers_[0].List(unit, stop);
    join_with_bottoms();
    return count;
  }

 private:
  // Which of a side's halves are wanted.
  struct Selection {
    size_t side;
    Mask first_columns;
    std::optional<Square> attacker{};  // Only those that this piece on the other side spares.
  };

  void JoinBuckets(const JoinUnit& unit, const std::stop_token& stop, StepSampler* sampler,
                   UnitCount& count) {
    const auto take_step = [&](auto step) {
      if (!stop.stop_requested()) sampler != nullptr ? sampler->Offer(step) : step();
    };
    const int top_row = RowOf(rules_.size(), 0, 0);
    const int bottom_row = RowOf(rules_.size(), 1, 0);
    for (const int top : SetBits(unit.columns[0] & unit.open[static_cast<size_t>(top_row)])) {
      const Square top_first{top_row, top};
      const Mask bottoms = unit.columns[1] & ~rules_.Attacks(top, bottom_row - top_row);
      if (rules_.size() % 2 == 1) {
        take_step([&] { JoinTopFirst(unit, top_first, bottoms, count); });
        continue;
      }
      for (const int bottom : SetBits(bottoms))
        take_step([&] { JoinFirsts(unit, top_first, {bottom_row, bottom}, count); });
    }
  }

  void JoinTopFirst(const JoinUnit& unit, Square top, Mask bottoms, UnitCount& count) {
    Scratch scratch({scratch_.data(), scratch_.size()});
    const Halves above = Select(unit, {0, Bit(top.column)}, {kBelowLimit}, scratch);
    const Halves below = Select(unit, {1, bottoms, top}, {kBelowLimit}, scratch);
    count.below_limit += join_.CountPairs(above, below, scratch);
  }

  void JoinFirsts(const JoinUnit& unit, Square top, Square bottom, UnitCount& count) {
    Scratch scratch({scratch_.data(), scratch_.size()});
    const auto select = [&](std::initializer_list<Word> kinds) {
      return std::pair{Select(unit, {0, Bit(top.column), bottom}, kinds, scratch),
                       Select(unit, {1, Bit(bottom.column), top}, kinds, scratch)};
    };
    const bool middle_zigzags =
        (2 * top.column < rules_.size()) != (2 * bottom.column < rules_.size());
    const bool is_middle_below = !middle_zigzags && unit.middle_zigzags;
    const auto [above, below] =
        is_middle_below ? select({kBelowLimit, kAtLimit}) : select({kBelowLimit});
    if (middle_zigzags == unit.middle_zigzags) {  // Few halves are at the limit.
      const auto [above_at_limit, below_at_limit] = select({kAtLimit});
      count.at_limit += CountPairsPlainly(above_at_limit, below) +
                        CountPairsPlainly(above, below_at_limit) +
                        CountPairsPlainly(above_at_limit, below_at_limit);
    }
    count.below_limit += join_.CountPairs(above, below, scratch);
  }

  // Copies halves from the buckets of these kinds to the scratch space.
  HWY_NOINLINE Halves Select(const JoinUnit& unit, const Selection& wanted,
                             std::initializer_list<Word> kinds, Scratch& scratch) {
    const int size = rules_.size();
    const Mask columns = unit.columns[wanted.side];
    const Buckets& buckets = buckets_[wanted.side];
    Mask second_columns = columns;
    if (size % 2 == 1) {
      second_columns &= -columns;  // The second piece is not told apart.
    } else if (wanted.attacker && size > 2) {
      second_columns &= ~rules_.Attacks(wanted.attacker->column,
                                        RowOf(size, wanted.side, 1) - wanted.attacker->row);
    }
    const auto place = [&](int column) {
      return static_cast<Word>(std::popcount(columns & LowBits(column)));
    };
    chosen_.clear();
    size_t most = 0;
    for (const Word kind : kinds) {
      for (const int first : SetBits(wanted.first_columns)) {
        for (const int second : SetBits(second_columns)) {
          const Word bucket =
              kind + BucketPartOfFirst(place(first)) + BucketPartOfSecond(place(second));
          if (buckets.Size(bucket) > 0) chosen_.push_back(bucket);
          most += buckets.Size(bucket);
        }
      }
    }
    const Diagonals attacked = wanted.attacker ? DiagonalsOf(size, *wanted.attacker) : Diagonals{};
    Halves selected = scratch.Take(most);
    for (const Word bucket : chosen_) buckets.AppendClear(bucket, attacked, selected);
    return selected;
  }

  const Rules& rules_;
  std::array<Buckets, 2> buckets_;
  std::array<Lister, 2> listers_;
  std::vector<Word> chosen_;
  SplitJoin join_;
  MappedWords scratch_;
};

// Lends each thread a UnitCounter.
class Kernel final : public JoinKernel {
 public:
  Kernel(const Rules& rules, size_t thread_bytes) : rules_(rules), thread_bytes_(thread_bytes) {}

  UnitCount CountUnit(const JoinUnit& unit, const std::stop_token& stop) override {
    std::unique_ptr<UnitCounter> counter = Borrow();
    const UnitCount count = counter->Count(unit, stop, nullptr);
    GiveBack(std::move(counter));
    return count;
  }

  std::chrono::nanoseconds PriceUnit(const JoinUnit& unit, const std::stop_token& stop) override {
    std::unique_ptr<UnitCounter> counter = Borrow();
    StepSampler sampler(StrideOfSamples(), unit.columns[0]);
    counter->Count(unit, stop, &sampler);
    GiveBack(std::move(counter));
    return sampler.WholeTime();
  }

 private:
  // From these sizes on, a whole unit takes seconds. An odd board has fewer steps, and longer ones.
  uint32_t StrideOfSamples() const {
    const int size = rules_.size();
    if (size < (rules_.has_knight_moves() ? 28 : 26)) return 1;
    if (size >= 28 && !rules_.has_knight_moves()) return size % 2 == 1 ? 61 : 211;
    return size % 2 == 1 ? 5 : 17;
  }

  void GiveBack(std::unique_ptr<UnitCounter> counter) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(counter));
  }

  std::unique_ptr<UnitCounter> Borrow() {
    const std::scoped_lock lock(mutex_);
    if (!table_)
      table_ = std::make_unique<QuarterTable>(
          rules_, std::max(InnerRows(rules_.size()), OuterRows(rules_.size())));
    if (idle_.empty())
      return std::make_unique<UnitCounter>(rules_, *table_, thread_bytes_ - sizeof(UnitCounter));
    auto counter = std::move(idle_.back());
    idle_.pop_back();
    return counter;
  }

  Rules rules_;
  size_t thread_bytes_;
  std::mutex mutex_;
  std::unique_ptr<QuarterTable> table_;
  std::vector<std::unique_ptr<UnitCounter>> idle_;
};

}  // namespace

std::unique_ptr<JoinKernel> MakeKernel(const Rules& rules, size_t thread_bytes) {
  return std::make_unique<Kernel>(rules, thread_bytes);
}

}  // namespace fanout::queens::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace fanout::queens::internal {

std::unique_ptr<JoinKernel> FANOUT_KERNEL_NAME(const Rules& rules, size_t thread_bytes) {
  return HWY_NAMESPACE::MakeKernel(rules, thread_bytes);
}

}  // namespace fanout::queens::internal

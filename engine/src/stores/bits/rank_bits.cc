#include "stores/bits/rank_bits.h"

#include <algorithm>
#include <array>
#include <limits>

#include "cluster/network.h"
#include "level/rounds.h"

namespace fanout::internal {
namespace {

constexpr size_t kTasksPerWorker = 128;
constexpr size_t kMostTaskSegments = 16;

constexpr size_t kBytesPerWord = 3 * sizeof(uint64_t);

uint64_t DivideUp(uint64_t count, uint64_t each) {
  return (count / each) + (count % each != 0 ? 1 : 0);
}

uint64_t FirstBits(uint64_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

uint64_t BlocksInEachProcess(const SearchContext& context, size_t block_size) {
  return DivideUp(DivideUp(context.puzzle().RankCount(), block_size),
                  context.FirstPartitioning().count());
}

Words OwnWords(const SearchContext& context, uint64_t in_each, uint64_t in_all) {
  if (in_each > std::numeric_limits<size_t>::max() / 2 / kBytesPerWord) throw std::bad_alloc();
  const uint64_t begin = std::min(context.FirstPartitioning().first_own() * in_each, in_all);
  return {begin, std::min(begin + in_each, in_all)};
}

// The compiler vectorises these two for any x86-64, as it does not std::popcount or a comparison.
uint64_t IsNonZero(uint64_t bits) { return (bits | (0 - bits)) >> 63; }

uint64_t CountBits(uint64_t bits) {
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
  bits += bits >> 8;
  bits += bits >> 16;
  return (bits + (bits >> 32)) & 0x7F;
}

}  // namespace

size_t RankBits::LeastBytes(const SearchContext& context) {
  return BlocksInEachProcess(context, 64) * kBytesPerWord;
}

RankBits::RankBits(SearchContext& context, size_t block_size)
    : context_(context),
      block_size_(block_size),
      block_words_(DivideUp(block_size, 64)),
      process_words_(BlocksInEachProcess(context, block_size) * block_words_),
      own_(OwnWords(context, process_words_,
                    DivideUp(context.puzzle().RankCount(), block_size) * block_words_)),
      slab_(context.memory(), process_words_ * kBytesPerWord),
      reached_(reinterpret_cast<uint64_t*>(slab_.data())),
      seen_(reached_ + process_words_),
      layer_(seen_ + process_words_),
      threads_(context.puzzle().RankCount() < 2 * context.tuning().states_to_spread
                   ? Threads::kThisOne
                   : Threads::kAll),
      is_shared_(context.Workers(threads_) > 1),
      segment_shift_(std::countr_zero(context.tuning().segment_words)),
      segments_(DivideUp(own_.end - own_.begin, context.tuning().segment_words)),
      task_segments_(std::clamp<size_t>(
          segments_.size() / kTasksPerWorker / context.Workers(threads_), 1, kMostTaskSegments)),
      outboxes_(context.network() != nullptr ? context.Workers(threads_) : 0),
      unfinished_words_(own_.end - own_.begin) {
  for (Outbox& outbox : outboxes_) outbox.by_process.resize(context.network()->processes());
  context_.ForEach(threads_, Tasks(), [&](size_t task, size_t /*worker*/) {
    ForEachSegmentOf(task, [&](size_t segment) { ClearSegment(segment); });
  });
}

RankBits::~RankBits() {
  context_.Discard([&](VisitSlab visit) { visit(slab_); });
}

Words RankBits::WordsOf(size_t segment) const {
  return {own_.begin + (segment << segment_shift_),
          std::min(own_.begin + ((segment + 1) << segment_shift_), own_.end)};
}

void RankBits::ForEachSegmentOf(size_t task, absl::FunctionRef<void(size_t)> work) const {
  context_.Poll();
  const size_t end = std::min((task + 1) * task_segments_, segments_.size());
  for (size_t segment = task * task_segments_; segment < end; ++segment) work(segment);
}

void RankBits::ClearSegment(size_t segment) {
  const auto [begin, end] = WordsOf(segment);
  const std::array<uint64_t, 2> spare{~FirstBits(block_size_),
                                      ~FirstBits(block_size_ - (64 * (block_words_ - 1)))};
  for (uint64_t own = begin - own_.begin; own < end - own_.begin; ++own) {
    reached_[own] = seen_[own] = spare[own % 2];
    layer_[own] = 0;
  }
  // Only a puzzle with no blocks of its own can end in the middle of one.
  const uint64_t last_bit = BitOf(context_.puzzle().RankCount() - 1);
  if (last_bit / 64 == end - 1) {
    const uint64_t own = end - 1 - own_.begin;
    reached_[own] = seen_[own] = ~FirstBits((last_bit % 64) + 1);
  }
  segments_[segment].unfinished_words = static_cast<uint16_t>(end - begin);
}

void RankBits::PushTask(size_t task, size_t worker, Work work) const {
  ForEachSegmentOf(task, [&](size_t segment) {
    if (segments_[segment].is_in_layer) work(WordsOf(segment), worker);
  });
}

void RankBits::ForEachInLayer(Threads threads, Work work) const {
  context_.ForEach(threads == Threads::kAll ? threads_ : threads, Tasks(),
                   [&](size_t task, size_t worker) { PushTask(task, worker, work); });
}

void RankBits::ForEachUnfinished(Work work) const {
  context_.ForEach(threads_, Tasks(), [&](size_t task, size_t worker) {
    ForEachSegmentOf(task, [&](size_t segment) {
      if (segments_[segment].unfinished_words == 0) return;
      segments_[segment].is_touched.store(true, std::memory_order_relaxed);
      work(WordsOf(segment), worker);
    });
  });
}

void RankBits::PushFromLayer(Work work) {
  ReachInRounds(Tasks(), [&](size_t task, size_t worker) { PushTask(task, worker, work); });
}

void RankBits::ReachInRounds(size_t items, absl::FunctionRef<void(size_t, size_t)> work) {
  if (context_.network() == nullptr) {
    context_.ForEach(threads_, items, work);
    return;
  }
  constexpr uint64_t kSlabPerRound = 64;
  constexpr uint64_t kLeastRoundScale = 2048;  // From states for a partition to bytes for all.
  // A round's words are in memory three times over: posted, packed and received.
  const uint64_t room = std::max<uint64_t>(slab_.size() / kSlabPerRound,
                                           kLeastRoundScale * context_.tuning().least_round);
  if (!context_.memory().Allows(messages_.empty() ? 4 * room : 1)) throw std::bad_alloc();
  Rounds rounds(context_, threads_, items);
  do {
    rounds.Fill(room, [&](size_t item, size_t worker) {
      work(item, worker);
      return std::exchange(outboxes_[worker].bytes, 0);
    });
    Deliver();
  } while (!rounds.AreOver());
}

void RankBits::Post(ReachedWord reached, size_t worker) {
  outboxes_[worker].by_process[reached.word / process_words_].push_back(reached);
  outboxes_[worker].bytes += sizeof reached;
}

void RankBits::Deliver() {
  Network& network = *context_.network();
  messages_.resize(network.processes());
  context_.ForEach(threads_, messages_.size(), [&](size_t process, size_t /*worker*/) {
    messages_[process].clear();
    for (Outbox& outbox : outboxes_) {
      messages_[process] += BytesOf<ReachedWord>(outbox.by_process[process]);
      outbox.by_process[process].clear();
    }
  });
  network.Exchange(std::vector<std::string_view>(messages_.begin(), messages_.end()), received_);

  constexpr size_t kPieceBytes = 256 * sizeof(ReachedWord);
  std::vector<std::string_view> pieces;
  for (const std::string_view message : received_) {
    for (size_t at = 0; at < message.size(); at += kPieceBytes)
      pieces.push_back(message.substr(at, kPieceBytes));
  }
  context_.ForEach(threads_, pieces.size(), [&](size_t piece, size_t worker) {
    const std::vector<ReachedWord> arrivals = ValuesOf<ReachedWord>(pieces[piece]);
    const Marker marker = MarkerFor(worker);
    for (const ReachedWord& arrival : arrivals) marker.Prefetch(arrival.word);
    for (const auto [word, bits] : arrivals) marker.Reach(word, bits);
  });
}

void RankBits::CloseLayer() {
  struct alignas(kCacheLinePair) Tally {
    uint64_t size = 0;
    uint64_t words = 0;
    uint64_t finished_words = 0;
  };
  std::vector<Tally> tallies(context_.Workers(threads_));
  context_.ForEach(threads_, Tasks(), [&](size_t task, size_t worker) {
    ForEachSegmentOf(task, [&](size_t index) {
      Segment& segment = segments_[index];
      if (!segment.is_touched.load(std::memory_order_relaxed) && !segment.is_in_layer) return;
      const auto [begin, end] = WordsOf(index);
      uint64_t size = 0;
      uint64_t words = 0;
      uint64_t unfinished = 0;
      const uint64_t* const reached = reached_ + (begin - own_.begin);
      uint64_t* const seen = seen_ + (begin - own_.begin);
      uint64_t* const layer = layer_ + (begin - own_.begin);
      for (uint64_t i = 0, count = end - begin; i < count; ++i) {
        const uint64_t all = reached[i];
        const uint64_t fresh = all ^ seen[i];
        layer[i] = fresh;
        seen[i] = all;
        size += CountBits(fresh);
        words += IsNonZero(fresh);
        unfinished += IsNonZero(~all);
      }
      Tally& tally = tallies[worker];
      tally = {tally.size + size, tally.words + words,
               tally.finished_words + segment.unfinished_words - unfinished};
      segment.is_touched.store(false, std::memory_order_relaxed);
      segment.is_in_layer = size > 0;
      segment.unfinished_words = static_cast<uint16_t>(unfinished);
    });
  });
  layer_size_ = layer_words_ = 0;
  for (const Tally& tally : tallies) {
    layer_size_ += tally.size;
    layer_words_ += tally.words;
    unfinished_words_ -= tally.finished_words;
  }
}

}  // namespace fanout::internal

// Three bits for each rank. A block has one word or two to itself, and each process has a range of
// the words. That range is cut into segments, which are the units of work.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fanout/internal/level/search_context.h"
#include "system/set_bits.h"

namespace fanout::internal {

// Numbered over all processes.
struct Words {
  uint64_t begin;
  uint64_t end;
};

class RankBits {
 public:
  RankBits(SearchContext& context, size_t block_size);
  ~RankBits();

  // In one process, for blocks that fill their words. Others take up to twice as much, or more if
  // they have fewer than 32 places.
  static size_t LeastBytes(const SearchContext& context);

  size_t block_size() const { return block_size_; }
  size_t block_words() const { return block_words_; }
  Threads threads() const { return threads_; }

  // A bit's number is 64 times its word's, plus its place there.
  uint64_t BitOf(uint64_t rank) const {
    return (rank / block_size_ * block_words_ * 64) + (rank % block_size_);
  }
  uint64_t RankOf(uint64_t bit) const {
    return ((bit >> (5 + block_words_)) * block_size_) + (bit & ((64 * block_words_) - 1));
  }

  // For this process's words. Bits that stand for no rank are seen from the start.
  bool Owns(uint64_t word) const { return word - own_.begin < own_.end - own_.begin; }
  const uint64_t* seen(uint64_t word) const { return seen_ + (word - own_.begin); }
  const uint64_t* layer(uint64_t word) const { return layer_ + (word - own_.begin); }

  // Of this process's last layer; and how many words have a bit in it, or an unseen bit.
  uint64_t layer_size() const { return layer_size_; }
  uint64_t layer_words() const { return layer_words_; }
  uint64_t unfinished_words() const { return unfinished_words_; }

  // These call `work(words, worker)` for each segment that has part of the layer, or unseen bits.
  // After the first, what was reached in other processes' words has got there.
  using Work = absl::FunctionRef<void(Words, size_t)>;
  void PushFromLayer(Work work);
  void ForEachUnfinished(Work work) const;
  void ForEachInLayer(Threads threads, Work work) const;

  // Calls `work(item, worker)` for each item, and delivers what they reach in the same way.
  void ReachInRounds(size_t items, absl::FunctionRef<void(size_t, size_t)> work);

  class Marker;
  Marker MarkerFor(size_t worker);

  // Makes the layer of all that has been reached since the last.
  void CloseLayer();

 private:
  struct Segment {
    mutable std::atomic<bool> is_touched = false;
    bool is_in_layer = false;
    uint16_t unfinished_words = 0;
  };
  struct ReachedWord {
    uint64_t word;
    uint64_t bits;
  };
  struct alignas(kCacheLinePair) Outbox {
    std::vector<std::vector<ReachedWord>> by_process;
    uint64_t bytes = 0;  // Since it was last looked at.
  };

  size_t Tasks() const { return (segments_.size() + task_segments_ - 1) / task_segments_; }
  Words WordsOf(size_t segment) const;
  void ForEachSegmentOf(size_t task, absl::FunctionRef<void(size_t segment)> work) const;
  void PushTask(size_t task, size_t worker, Work work) const;
  void ClearSegment(size_t segment);
  void Post(ReachedWord reached, size_t worker);
  void Deliver();

  SearchContext& context_;
  size_t block_size_;
  size_t block_words_;
  uint64_t process_words_;  // The last processes may have fewer.
  Words own_;
  Slab slab_;
  uint64_t* reached_;  // Seen, or found in the level under way.
  uint64_t* seen_;     // In a finished layer.
  uint64_t* layer_;    // In the last finished layer.

  Threads threads_;
  bool is_shared_;  // By several workers.
  int segment_shift_;
  std::vector<Segment> segments_;
  size_t task_segments_;
  std::vector<Outbox> outboxes_;       // By worker.
  std::vector<std::string> messages_;  // By process; kept so that their pages are reused.
  std::vector<std::string> received_;

  uint64_t layer_size_ = 0;
  uint64_t layer_words_ = 0;
  uint64_t unfinished_words_;
};

// Marks bits for the next layer, unless they are seen. It copies what it needs, so that the
// compiler can keep that in registers.
class RankBits::Marker {
 public:
  Marker(RankBits& bits, size_t worker)
      : bits_(bits),
        worker_(worker),
        reached_(bits.reached_),
        first_word_(bits.own_.begin),
        words_(bits.own_.end - bits.own_.begin),
        is_shared_(bits.is_shared_) {}

  void Prefetch(uint64_t word) const {
    if (word - first_word_ < words_) __builtin_prefetch(reached_ + (word - first_word_));
  }

  // For any word, in any process.
  void Reach(uint64_t word, uint64_t bits) const {
    const uint64_t own = word - first_word_;
    if (own >= words_) [[unlikely]] {
      if (bits != 0) bits_.Post({word, bits}, worker_);
      return;
    }
    // Most are reached already, and reading first spares them the locked instruction.
    const std::atomic_ref<uint64_t> reached(reached_[own]);
    const uint64_t before = reached.load(std::memory_order_relaxed);
    if ((bits & ~before) == 0) return;
    is_shared_ ? void(reached.fetch_or(bits, std::memory_order_relaxed))
               : reached.store(before | bits, std::memory_order_relaxed);
    std::atomic<bool>& is_touched = bits_.segments_[own >> bits_.segment_shift_].is_touched;
    if (!is_touched.load(std::memory_order_relaxed))
      is_touched.store(true, std::memory_order_relaxed);
  }

  // For the words that ForEachUnfinished() has given this worker.
  void ReachOwn(uint64_t word, uint64_t bits) const { reached_[word - first_word_] |= bits; }

 private:
  RankBits& bits_;
  size_t worker_;
  uint64_t* reached_;
  uint64_t first_word_;
  uint64_t words_;
  bool is_shared_;
};

inline RankBits::Marker RankBits::MarkerFor(size_t worker) { return {*this, worker}; }

}  // namespace fanout::internal

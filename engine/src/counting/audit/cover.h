// Finds the shards, among some checkpoints of one count, that cover the most of it without overlap.
//
// Shard I/M has the blocks whose hash leaves I - 1 when divided by M. So a shard can be covered by
// one section of its own size, or be dealt into smaller shards that are each covered. And a section
// that is unfinished can be completed by those that were cut from it.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "counting/checkpoint/checkpoint.h"

namespace fanout::internal {

// A section, once, however many files repeat it.
struct SharedSection {
  Section section;
  std::string file;  // The one whose own section it is, if there is one.
  bool is_own = false;
  bool finishes_shard = false;
  std::vector<const SharedSection*> cuts{};  // Those that go on from it.
};

// The shards from `first` to `last`, in steps, of `count`.
struct ShardRun {
  uint64_t size() const { return ((last - first) / step) + 1; }

  uint32_t first;
  uint32_t last;
  uint32_t step;
  uint32_t count;
  const SharedSection* cut_from = nullptr;  // The section that they must go on from, if any.
};

struct Cover {
  bool IsWhole() const { return missing.empty() && unfinished.empty(); }

  double fraction_done = 0;
  Count subtotal = 0;
  Seconds core_time{};
  std::vector<const SharedSection*> used{};
  std::vector<const SharedSection*> unfinished{};
  std::vector<const SharedSection*> compared{};  // Not used, but checked against others.
  std::vector<ShardRun> missing{};
};

// The sections of all the files, each under the one that it goes on from.
class SectionTree {
 public:
  // Each section must have its fraction_done.
  void Add(Checkpoint checkpoint, const std::string& file);

  // Adds a line to `conflicts` for each shard that is finished twice, with different subtotals.
  Cover FindCover(std::vector<std::string>& conflicts) const;

  const std::deque<SharedSection>& sections() const { return sections_; }

 private:
  // The section before it, if any, and its shard.
  using Place = std::tuple<const SharedSection*, uint32_t, uint32_t>;

  std::deque<SharedSection> sections_;
  std::map<Place, std::vector<SharedSection*>> by_place_;
  std::vector<const SharedSection*> uncut_;
};

}  // namespace fanout::internal

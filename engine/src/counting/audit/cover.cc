#include "counting/audit/cover.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace fanout::internal {
namespace {

using Sections = std::vector<const SharedSection*>;

void Include(const Cover& part, Cover& whole) {
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  whole.subtotal = AddExactly(whole.subtotal, part.subtotal);
  whole.core_time += part.core_time;
  append(whole.used, part.used);
  append(whole.unfinished, part.unfinished);
  append(whole.compared, part.compared);
  append(whole.missing, part.missing);
}

// Into how many parts a shard might be dealt, so that the smaller sections fit them. If they all
// fit one number, no other can do better. Otherwise each prime is tried.
std::set<uint32_t> WaysToDeal(Shard shard, const Sections& sections) {
  std::set<uint32_t> ratios;
  for (const SharedSection* shared : sections)
    ratios.insert(shared->section.shard.count / shard.count);
  ratios.erase(1);
  uint32_t common = 0;
  for (const uint32_t ratio : ratios) common = std::gcd(common, ratio);
  if (common > 1) return {common};

  std::set<uint32_t> primes;
  for (uint32_t ratio : ratios) {
    for (uint32_t factor = 2; factor <= ratio / factor; ++factor) {
      for (; ratio % factor == 0; ratio /= factor) primes.insert(factor);
    }
    if (ratio > 1) primes.insert(ratio);
  }
  return primes;
}

class CoverSearch {
 public:
  explicit CoverSearch(std::vector<std::string>& conflicts) : conflicts_(conflicts) {}

  // The sections are within the shard, and there is at least one. `before` is the fraction that is
  // done without them.
  Cover Best(Shard shard, const Sections& sections, double before) {
    std::optional<Cover> best;
    const auto offer = [&](Cover cover) {
      if (best && best->IsWhole() && cover.IsWhole()) return Compare(shard, cover, *best);
      if (!best || std::pair(cover.IsWhole(), cover.fraction_done) >
                       std::pair(best->IsWhole(), best->fraction_done)) {
        best = std::move(cover);
      }
    };
    for (const SharedSection* shared : sections) {
      if (shared->section.shard == shard) offer(StartingWith(*shared));
    }
    for (const uint32_t parts : WaysToDeal(shard, sections))
      offer(Dealt(shard, parts, sections, before));
    return std::move(best).value();
  }

 private:
  static std::string FilesOf(const Cover& cover) {
    return cover.used.back()->file + (cover.used.size() > 1 ? " with its fellows" : "");
  }

  void Compare(Shard shard, const Cover& rival, Cover& kept) {
    if (kept.subtotal != rival.subtotal) {
      conflicts_.push_back("shard " + ShardName(shard) + " is in conflict: " + FilesOf(kept) +
                           " and " + FilesOf(rival) + " have different subtotals");
    }
    for (const Sections& checked : {rival.used, rival.compared})
      kept.compared.insert(kept.compared.end(), checked.begin(), checked.end());
  }

  Cover StartingWith(const SharedSection& shared) {
    const Section& section = shared.section;
    Cover cover{shared.finishes_shard ? 1 : section.fraction_done.value(),
                section.finished.subtotal(),
                section.CoreTime(),
                {&shared}};
    if (shared.finishes_shard) return cover;
    if (shared.cuts.empty()) {
      cover.unfinished = {&shared};
      return cover;
    }
    Cover rest = Best(section.shard, shared.cuts, cover.fraction_done);
    for (ShardRun& run : rest.missing) {
      if (run.cut_from == nullptr) run.cut_from = &shared;
    }
    cover.fraction_done = rest.fraction_done;
    Include(rest, cover);
    return cover;
  }

  Cover Dealt(Shard shard, uint32_t parts, const Sections& sections, double before) {
    const uint32_t count = shard.count * parts;
    std::map<uint32_t, Sections> by_part;
    for (const SharedSection* shared : sections) {
      const Shard own = shared->section.shard;
      if (own.count % count == 0) by_part[(own.index - 1) % count / shard.count].push_back(shared);
    }
    const auto index_of = [&](uint32_t part) { return shard.index + (part * shard.count); };
    Cover cover{before};
    uint32_t next = 0;
    const auto skip_to = [&](uint32_t part) {
      if (next < part)
        cover.missing.push_back({index_of(next), index_of(part - 1), shard.count, count});
      next = part + 1;
    };
    for (const auto& [part, within] : by_part) {
      skip_to(part);
      const Cover best = Best({index_of(part), count}, within, before);
      cover.fraction_done += (best.fraction_done - before) / parts;
      Include(best, cover);
    }
    skip_to(parts);
    return cover;
  }

  std::vector<std::string>& conflicts_;
};

}  // namespace

void SectionTree::Add(Checkpoint checkpoint, const std::string& file) {
  SharedSection* before = nullptr;
  for (size_t i = 0; i < checkpoint.sections.size(); ++i) {
    Section& section = checkpoint.sections[i];
    section.finished.Join();
    std::vector<SharedSection*>& rivals =
        by_place_[{before, section.shard.count, section.shard.index}];
    auto same = std::ranges::find_if(rivals, [&](const SharedSection* rival) {
      return rival->section.finished == section.finished;
    });
    if (same == rivals.end()) {
      sections_.push_back({section, file, false, checkpoint.Gaps(i + 1).empty()});
      (before != nullptr ? before->cuts : uncut_).push_back(&sections_.back());
      same = rivals.insert(same, &sections_.back());
    }
    before = *same;
  }
  if (before != nullptr && !std::exchange(before->is_own, true)) before->file = file;
}

Cover SectionTree::FindCover(std::vector<std::string>& conflicts) const {
  return CoverSearch(conflicts).Best({}, uncut_, 0);
}

}  // namespace fanout::internal

#include "counting/checkpoint/checkpoint.h"

#include <algorithm>
#include <span>
#include <stdexcept>

#include <absl/strings/str_format.h>

namespace fanout::internal {

Seconds Section::CoreTime() const {
  Seconds total{};
  for (const Effort& effort : efforts) total += effort.CoreTime();
  return total;
}

std::vector<UnitRange> Checkpoint::Gaps(size_t first_sections) const {
  std::vector<UnitRange> done;
  for (const Section& section :
       std::span(sections).first(std::min(first_sections, sections.size()))) {
    for (const CountedRange& entry : section.finished.entries()) done.push_back(entry.range);
  }
  std::ranges::sort(done, {}, &UnitRange::begin);
  std::vector<UnitRange> gaps;
  UnitNumber from = 0;
  for (const UnitRange& range : done) {
    if (range.begin < from) throw std::runtime_error("a unit is recorded twice");
    if (from < range.begin) gaps.push_back({from, range.begin});
    from = range.end;
  }
  if (from < end) gaps.push_back({from, end});
  return gaps;
}

Seconds Checkpoint::CoreTime() const {
  Seconds total{};
  for (const Section& section : sections) total += section.CoreTime();
  return total;
}

TreeLabel Checkpoint::Label() const {
  return {question, numbering.substr(0, numbering.rfind(" width=")), "", divisor};
}

void Checkpoint::CutTo(Shard shard) {
  const std::optional<double> fraction_done = own().fraction_done;
  if (own().finished.entries().empty()) sections.pop_back();
  if (sections.size() == kMaxSections) {
    throw std::invalid_argument(
        absl::StrFormat("a shard can be cut only %d times", kMaxSections - 1));
  }
  sections.push_back({shard, fraction_done});
}

Checkpoint NewCheckpoint(const UnitNumbering& numbering, Shard shard) {
  const TreeLabel label = numbering.tree().Label();
  return {label.question, numbering.Name(), numbering.end(), label.divisor, {{shard, 0}}};
}

std::string Mismatch(const Checkpoint& found, const Checkpoint& wanted) {
  if (found.question != wanted.question) {
    return absl::StrFormat(R"(belongs to another question: "%s", not "%s")", found.question,
                           wanted.question);
  }
  if (found.numbering != wanted.numbering || found.end != wanted.end ||
      found.divisor != wanted.divisor) {
    return "uses another split: \"" + found.numbering + "\", not \"" + wanted.numbering + '"';
  }
  return "";
}

void RefuseMismatch(const std::string& file_name, const std::string& mismatch) {
  if (!mismatch.empty())
    throw std::invalid_argument("the checkpoint " + file_name + ' ' + mismatch);
}

std::string ShardName(Shard shard) { return absl::StrFormat("%d/%d", shard.index, shard.count); }

}  // namespace fanout::internal

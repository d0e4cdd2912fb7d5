// A checkpoint's text. docs/checkpoints.md documents the format.
#include <stdexcept>
#include <utility>

#include <absl/strings/str_format.h>

#include "counting/checkpoint/checkpoint.h"
#include "system/checked_text.h"

namespace fanout::internal {
namespace {

constexpr const char* kFormat = "fanout-checkpoint";
constexpr uint64_t kFormatVersion = 2;

Section ReadSection(Lines& lines, uint64_t version, UnitNumber end) {
  Section read;
  lines.Read("shard", '/', read.shard.index, read.shard.count);
  if (read.shard.index == 0 || read.shard.index > read.shard.count) {
    throw std::runtime_error("its shard is impossible");
  }
  if (version > 1 && lines.NextIs("progress")) {
    lines.Read("progress", ' ', read.fraction_done.emplace());
  }
  while (lines.NextIs("effort")) {
    auto& [release, host, method, runs, microseconds] = read.efforts.emplace_back();
    version > 1 ? lines.Read("effort", ' ', release, runs, microseconds, host, method)
                : lines.Read("effort", ' ', release, runs, microseconds, method);
  }
  for (UnitNumber last_end = 0; lines.NextIs("done");) {
    CountedRange entry;
    lines.Read("done", ' ', entry.range.begin, entry.range.end, entry.subtotal);
    if (entry.range.begin < last_end || entry.range.end > end) {
      throw std::runtime_error("a range of units is out of place");
    }
    read.finished.Add(entry);
    last_end = entry.range.end;
  }
  read.finished.SpreadTime(read.CoreTime());
  return read;
}

Checkpoint ReadAfterVersion(Lines& lines, uint64_t version) {
  Checkpoint read;
  lines.Read("question", ' ', read.question);
  lines.Read("numbering", ' ', read.numbering);
  lines.Read("units", ' ', read.end);
  lines.Read("divisor", ' ', read.divisor);
  if (read.divisor == 0) throw std::runtime_error("its divisor is impossible");
  Shard outer;
  do {
    read.sections.push_back(ReadSection(lines, version, read.end));
    if (!IsWithin(read.own().shard, std::exchange(outer, read.own().shard))) {
      throw std::runtime_error("a shard is not within the one before it");
    }
  } while (version > 1 && lines.NextIs("shard") && read.sections.size() < kMaxSections);
  if (!lines.AtEnd()) throw std::runtime_error("a line is out of place");
  read.Gaps();  // It throws if two sections overlap.
  return read;
}

void AppendSection(const Section& section, std::string& text) {
  absl::StrAppendFormat(&text, "shard %s\n", ShardName(section.shard));
  if (section.fraction_done)
    absl::StrAppendFormat(&text, "progress %.17g\n", *section.fraction_done);
  for (const Effort& effort : section.efforts) {
    absl::StrAppendFormat(&text, "effort %s %d %d %s %s\n", effort.version, effort.runs,
                          effort.core_microseconds, effort.host, effort.method);
  }
  for (const CountedRange& entry : section.finished.entries()) {
    absl::StrAppendFormat(&text, "done %d %d %d\n", entry.range.begin, entry.range.end,
                          entry.subtotal);
  }
}

}  // namespace

std::string FormatCheckpoint(const Checkpoint& checkpoint) {
  std::string text = absl::StrFormat("%s %d\n", kFormat, kFormatVersion);
  absl::StrAppendFormat(&text, "question %s\nnumbering %s\nunits %d\ndivisor %d\n",
                        checkpoint.question, checkpoint.numbering, checkpoint.end,
                        checkpoint.divisor);
  for (const Section& section : checkpoint.sections) AppendSection(section, text);
  return WithChecksum(std::move(text));
}

Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name) {
  Checkpoint checkpoint;
  ReadCheckedText(text, file_name, kFormat, kFormatVersion, [&](Lines& lines, uint64_t version) {
    checkpoint = ReadAfterVersion(lines, version);
  });
  return checkpoint;
}

}  // namespace fanout::internal

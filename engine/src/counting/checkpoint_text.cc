#include "counting/checkpoint_text.h"

#include <zlib.h>

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

namespace fanout::internal {
namespace {

constexpr std::string_view kSignature = "fanout-checkpoint ";
constexpr uint64_t kFormatVersion = 2;
constexpr std::string_view kChecksumKey = "crc32 ";
constexpr size_t kChecksumLineBytes = kChecksumKey.size() + 9;

std::string_view BodyOf(std::string_view text) {
  return text.substr(0, text.size() - std::min(text.size(), kChecksumLineBytes));
}

// Reads `key value...` lines, and throws std::runtime_error at the first thing out of place.
class Lines {
 public:
  explicit Lines(const std::string& text) : lines_(absl::StrSplit(text, '\n')) {}

  bool AtEnd() const { return lines_.size() == 1 && lines_.front().empty(); }
  bool NextIs(const std::string& key) const {
    return lines_.size() > 1 && lines_[0].starts_with(key + ' ');
  }

  // The last value takes the rest of the line.
  void Read(const std::string& key, char separator, auto&... values) {
    if (!NextIs(key)) throw std::runtime_error("a \"" + key + "\" line is missing");
    const std::string line = lines_.front().substr(key.size() + 1);
    lines_.pop_front();
    const std::vector<std::string> words =
        absl::StrSplit(line, absl::MaxSplits(separator, sizeof...(values) - 1));
    auto word = words.begin();
    if (words.size() < sizeof...(values) || !(Parse(*word++, values) && ...)) {
      throw std::runtime_error("a \"" + key + "\" line is malformed, or a number in it too large");
    }
  }

 private:
  static bool Parse(const std::string& word, auto& value) {
    if constexpr (std::is_same_v<decltype(value), std::string&>) {
      value = word;
      return true;
    } else if constexpr (std::is_same_v<decltype(value), double&>) {
      return absl::SimpleAtod(word, &value) && value >= 0 && value <= 1;
    } else {
      return absl::SimpleAtoi(word, &value);
    }
  }

  std::deque<std::string> lines_;
};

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

std::string WithChecksum(std::string body) {
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return body.append(kChecksumKey) + absl::StrFormat("%08x\n", crc);
}

bool HasRightChecksum(std::string_view text) {
  return WithChecksum(std::string(BodyOf(text))) == text;
}

std::string FormatCheckpoint(const Checkpoint& checkpoint) {
  std::string text = std::string(kSignature) + std::to_string(kFormatVersion) + '\n';
  absl::StrAppendFormat(&text, "question %s\nnumbering %s\nunits %d\ndivisor %d\n",
                        checkpoint.question, checkpoint.numbering, checkpoint.end,
                        checkpoint.divisor);
  for (const Section& section : checkpoint.sections) AppendSection(section, text);
  return WithChecksum(std::move(text));
}

Checkpoint ParseCheckpoint(std::string_view text, const std::string& file_name) {
  const std::string_view body = BodyOf(text);
  const bool starts_right =
      !text.empty() && kSignature.starts_with(text.substr(0, kSignature.size()));
  const bool ends_right = text.substr(body.size()).starts_with(kChecksumKey);
  if (!starts_right && !ends_right) {
    throw std::invalid_argument(file_name + (text.empty() ? " is empty, so it" : "") +
                                " is not a fanout checkpoint");
  }
  try {
    if (!HasRightChecksum(text)) throw std::runtime_error("its checksum does not match");
    Lines lines{std::string(body)};
    uint64_t version = 0;
    lines.Read("fanout-checkpoint", ' ', version);
    if (version == 0) throw std::runtime_error("its version is impossible");
    if (version > kFormatVersion) {
      throw std::invalid_argument(file_name + " has format version " + std::to_string(version) +
                                  ", which needs a newer fanout");
    }
    return ReadAfterVersion(lines, version);
  } catch (const std::runtime_error& fault) {
    throw std::runtime_error("the checkpoint " + file_name + " is damaged: " + fault.what());
  }
}

}  // namespace fanout::internal

#include "counting/checkpoint.h"

#include <zlib.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

namespace fanout::internal {
namespace {

constexpr std::string_view kSignature = "fanout-checkpoint ";
constexpr uint64_t kFormatVersion = 1;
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
    } else {
      return absl::SimpleAtoi(word, &value);
    }
  }

  std::deque<std::string> lines_;
};

Checkpoint ReadVersion1(Lines& lines) {
  Checkpoint read;
  lines.Read("question", ' ', read.question);
  lines.Read("numbering", ' ', read.numbering);
  lines.Read("units", ' ', read.end);
  lines.Read("divisor", ' ', read.divisor);
  lines.Read("shard", '/', read.shard.index, read.shard.count);
  if (read.divisor == 0 || read.shard.index == 0 || read.shard.index > read.shard.count) {
    throw std::runtime_error("its divisor or shard is impossible");
  }
  while (lines.NextIs("effort")) {
    Effort& effort = read.efforts.emplace_back();
    lines.Read("effort", ' ', effort.version, effort.runs, effort.core_microseconds, effort.method);
  }
  for (UnitNumber last_end = 0; !lines.AtEnd();) {
    CountedRange entry;
    lines.Read("done", ' ', entry.range.begin, entry.range.end, entry.subtotal);
    if (entry.range.begin < last_end || entry.range.end > read.end) {
      throw std::runtime_error("a range of units is out of place");
    }
    read.finished.Add(entry);
    last_end = entry.range.end;
  }
  return read;
}

}  // namespace

Seconds Checkpoint::CoreTime() const {
  Seconds total{};
  for (const Effort& effort : efforts) {
    total += Seconds(static_cast<double>(effort.core_microseconds) / 1e6);
  }
  return total;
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
  if (found.shard.count != wanted.shard.count) {
    return absl::StrFormat("is shard %s, not one of %d", ShardName(found.shard),
                           wanted.shard.count);
  }
  return "";
}

std::string ShardName(Shard shard) { return absl::StrFormat("%d/%d", shard.index, shard.count); }

std::string WithChecksum(std::string body) {
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return body.append(kChecksumKey) + absl::StrFormat("%08x\n", crc);
}

bool HasRightChecksum(std::string_view text) {
  return WithChecksum(std::string(BodyOf(text))) == text;
}

std::string FormatCheckpoint(const Checkpoint& checkpoint) {
  std::string text = std::string(kSignature) + std::to_string(kFormatVersion) + '\n';
  absl::StrAppendFormat(&text, "question %s\nnumbering %s\nunits %d\ndivisor %d\nshard %s\n",
                        checkpoint.question, checkpoint.numbering, checkpoint.end,
                        checkpoint.divisor, ShardName(checkpoint.shard));
  for (const Effort& effort : checkpoint.efforts) {
    absl::StrAppendFormat(&text, "effort %s %d %d %s\n", effort.version, effort.runs,
                          effort.core_microseconds, effort.method);
  }
  for (const auto& [range, subtotal] : checkpoint.finished.entries()) {
    absl::StrAppendFormat(&text, "done %d %d %d\n", range.begin, range.end, subtotal);
  }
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
    if (version != kFormatVersion) {
      throw std::invalid_argument(file_name + " has format version " + std::to_string(version) +
                                  ", which needs a newer fanout");
    }
    return ReadVersion1(lines);
  } catch (const std::runtime_error& fault) {
    throw std::runtime_error("the checkpoint " + file_name + " is damaged: " + fault.what());
  }
}

}  // namespace fanout::internal

#include "counting/checkpoint.h"

#include <zlib.h>

#include <algorithm>
#include <stdexcept>

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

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
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  bool AtEnd() const { return rest_.empty(); }

  bool Skip(std::string_view key) {
    if (!rest_.starts_with(key)) return false;
    rest_.remove_prefix(key.size());
    return true;
  }

  Fields& Expect(std::string_view key) {
    if (!Skip(key)) throw std::runtime_error("a \"" + std::string(key) + "...\" line is missing");
    return *this;
  }

  std::string TextUntil(char separator) {
    const size_t length = rest_.find_first_of(std::string{separator, '\n'});
    if (length == std::string_view::npos || rest_[length] != separator) {
      throw std::runtime_error("a line ends early");
    }
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length + 1);
    return text;
  }

  template <typename Number>
  Number NumberUntil(char separator) {
    Number number = 0;
    if (absl::SimpleAtoi(TextUntil(separator), &number)) return number;
    throw std::runtime_error("a number is malformed or too large");
  }

 private:
  std::string_view rest_;
};

Checkpoint ReadVersion1(Fields fields) {
  Checkpoint read;
  read.question = fields.Expect("question ").TextUntil('\n');
  read.numbering = fields.Expect("numbering ").TextUntil('\n');
  read.end = fields.Expect("units ").NumberUntil<UnitNumber>('\n');
  read.divisor = fields.Expect("divisor ").NumberUntil<uint32_t>('\n');
  read.shard.index = fields.Expect("shard ").NumberUntil<uint32_t>('/');
  read.shard.count = fields.NumberUntil<uint32_t>('\n');
  if (read.divisor == 0 || read.shard.index == 0 || read.shard.index > read.shard.count) {
    throw std::runtime_error("its divisor or shard is impossible");
  }
  while (fields.Skip("effort ")) {
    Effort& effort = read.efforts.emplace_back();
    effort.version = fields.TextUntil(' ');
    effort.runs = fields.NumberUntil<uint64_t>(' ');
    effort.core_microseconds = fields.NumberUntil<uint64_t>(' ');
    effort.method = fields.TextUntil('\n');
  }
  for (UnitNumber last_end = 0; !fields.AtEnd();) {
    CountedRange entry;
    entry.range.begin = fields.Expect("done ").NumberUntil<UnitNumber>(' ');
    entry.range.end = fields.NumberUntil<UnitNumber>(' ');
    entry.subtotal = fields.NumberUntil<Count>('\n');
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
    return "belongs to another question: \"" + found.question + "\", not \"" + wanted.question +
           '"';
  }
  if (found.numbering != wanted.numbering || found.end != wanted.end ||
      found.divisor != wanted.divisor) {
    return "uses another split: \"" + found.numbering + "\", not \"" + wanted.numbering + '"';
  }
  if (found.shard.count != wanted.shard.count) {
    return "is shard " + ShardName(found.shard) + ", not one of " +
           std::to_string(wanted.shard.count);
  }
  return "";
}

std::string ShardName(Shard shard) {
  return std::to_string(shard.index) + '/' + std::to_string(shard.count);
}

std::string Sealed(std::string body) {
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return body.append(kChecksumKey) + absl::StrFormat("%08x\n", crc);
}

bool IsSealed(std::string_view text) { return Sealed(std::string(BodyOf(text))) == text; }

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
  return Sealed(std::move(text));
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
    if (!IsSealed(text)) throw std::runtime_error("its checksum does not match");
    Fields fields(body);
    const auto version = fields.Expect(kSignature).NumberUntil<uint64_t>('\n');
    if (version != kFormatVersion) {
      throw std::invalid_argument(file_name + " has format version " + std::to_string(version) +
                                  ", which needs a newer fanout");
    }
    return ReadVersion1(fields);
  } catch (const std::runtime_error& fault) {
    throw std::runtime_error("the checkpoint " + file_name + " is damaged: " + fault.what());
  }
}

}  // namespace fanout::internal

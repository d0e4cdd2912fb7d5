#include "count/checkpoint.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace fanout::internal {
namespace {

constexpr std::string_view kSignature = "fanout-checkpoint ";
constexpr uint64_t kFormatVersion = 1;
constexpr std::string_view kChecksumKey = "crc32 ";
constexpr size_t kChecksumLineBytes = kChecksumKey.size() + 9;

// The CRC-32 of zlib and gzip, so that common tools can verify a file.
uint32_t Crc32(std::string_view bytes) {
  uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320U);
  }
  return ~crc;
}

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
    const std::string digits = TextUntil(separator);
    const absl::uint128 most = std::numeric_limits<Number>::max();
    absl::uint128 value = 0;
    for (const char digit : digits) {
      if (digit < '0' || digit > '9' || value > (most - (digit - '0')) / 10) {
        throw std::runtime_error("a number is malformed or too large");
      }
      value = value * 10 + (digit - '0');
    }
    if (digits.empty()) throw std::runtime_error("a number is missing");
    return static_cast<Number>(value);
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
    Entry entry;
    entry.range.begin = fields.Expect("done ").NumberUntil<UnitNumber>(' ');
    entry.range.end = fields.NumberUntil<UnitNumber>(' ');
    entry.subtotal = fields.NumberUntil<Count>('\n');
    if (entry.range.begin < last_end || entry.range.end > read.end) {
      throw std::runtime_error("a range of units is out of place");
    }
    read.ledger.Add(entry);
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
  const uint32_t crc = Crc32(body);
  body += kChecksumKey;
  for (int shift = 28; shift >= 0; shift -= 4) body += "0123456789abcdef"[(crc >> shift) & 15];
  return body += '\n';
}

bool IsSealed(std::string_view text) { return Sealed(std::string(BodyOf(text))) == text; }

std::string FormatCheckpoint(const Checkpoint& checkpoint) {
  std::string text = std::string(kSignature) + std::to_string(kFormatVersion) + '\n';
  text += "question " + checkpoint.question + '\n';
  text += "numbering " + checkpoint.numbering + '\n';
  text += "units " + ToDecimal(checkpoint.end) + '\n';
  text += "divisor " + std::to_string(checkpoint.divisor) + '\n';
  text += "shard " + ShardName(checkpoint.shard) + '\n';
  for (const Effort& effort : checkpoint.efforts) {
    text += "effort " + effort.version + ' ' + std::to_string(effort.runs) + ' ' +
            std::to_string(effort.core_microseconds) + ' ' + effort.method + '\n';
  }
  for (const auto& [range, subtotal] : checkpoint.ledger.entries()) {
    text += "done " + ToDecimal(range.begin) + ' ' + ToDecimal(range.end) + ' ' +
            ToDecimal(subtotal) + '\n';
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

// Character sets, for text.h.
#include <algorithm>
#include <array>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cwctype>

#include "common/text.h"
#include "fanout/input_error.h"

namespace fanout::text {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

char32_t Byte(char byte) { return static_cast<unsigned char>(byte); }
bool IsContinuation(char byte) { return (Byte(byte) & 0xC0) == 0x80; }
bool IsSurrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDFFF; }

void Append(char32_t character, std::string& text) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int more = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> more) | (character >> (6 * more)));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((character >> shift) & 0x3F));
  }
}

// Windows-1252 is Latin-1 but for this range.
char32_t FromWindows1252(char32_t byte) {
  constexpr std::u32string_view kHigh =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return byte >= 0x80 && byte < 0xA0 ? kHigh[byte - 0x80] : byte;
}

char32_t TakeUtf16(std::string_view& bytes, bool big_endian) {
  const auto take_unit = [&]() -> char32_t {
    const std::string_view unit = bytes.substr(0, 2);
    bytes.remove_prefix(unit.size());
    if (unit.size() < 2) return Byte(unit[0]);  // A DOS end mark or a newline, appended as a byte.
    return big_endian ? (Byte(unit[0]) << 8) | Byte(unit[1]) : (Byte(unit[1]) << 8) | Byte(unit[0]);
  };
  const char32_t first = take_unit();
  if (!IsSurrogate(first)) return first;
  const char32_t second = first < 0xDC00 && !bytes.empty() ? take_unit() : 0;
  if (!IsSurrogate(second) || second < 0xDC00) return kReplacement;
  return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

// Without a byte-order mark, UTF-16 gives itself away by the zeros in every other byte.
bool HasManyZeros(std::string_view bytes, size_t first) {
  const std::string_view start = bytes.substr(0, 256);
  size_t zeros = 0;
  for (size_t i = first; i < start.size(); i += 2) zeros += start[i] == 0 ? 1U : 0U;
  return 5 * zeros > start.size();
}

bool IsOneOf(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

bool IsControl(char32_t character) {
  return character < ' ' || (character >= 0x7F && character < 0xA0);
}

// Unicode's Bidi_Control property.
bool SetsDirection(char32_t character) {
  return IsOneOf(character, U"\u061C\u200E\u200F") ||
         (character >= 0x202A && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

// What stands for a typographic character in plain text, if it is one.
std::optional<std::string_view> PlainFor(char32_t character) {
  if (character >= ' ' && character < 0x7F) return std::nullopt;
  if (IsOneOf(character, U"\n\r\u0085\u2028\u2029")) return "\n";
  if (IsOneOf(character, U"\t\v\f\x1A\u00A0\u202F\u205F\u3000") ||
      (character >= 0x2000 && character <= 0x200A)) {
    return " ";
  }
  if (IsOneOf(character, U"\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\uFE63\uFF0D")) {
    return "-";
  }
  if (IsOneOf(character, U"\uFEFF\u00AD\u200B\u2060") || SetsDirection(character)) return "";
  if (IsOneOf(character, U"\u060C\u3001\uFF0C")) return ",";
  if (IsOneOf(character, U"\u3002\uFF0E")) return ".";
  if (character == U'\u2026') return "...";
  return std::nullopt;
}

}  // namespace

char32_t TakeCharacter(std::string_view& text) {
  const char32_t lead = Byte(text.front());
  text.remove_prefix(1);
  const size_t more =
      (lead >= 0xC0 ? 1U : 0U) + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  const std::string_view rest = text.substr(0, more);
  if (more == 0 || lead > 0xF4 || rest.size() < more ||
      !std::ranges::all_of(rest, IsContinuation)) {
    return FromWindows1252(lead);
  }
  char32_t character = lead & (0x3FU >> more);
  for (const char byte : rest) character = (character << 6) | (Byte(byte) & 0x3F);
  text.remove_prefix(more);
  return IsSurrogate(character) || character > 0x10FFFF ? kReplacement : character;
}

size_t CharacterCount(std::string_view text) {
  return text.size() - static_cast<size_t>(std::ranges::count_if(text, IsContinuation));
}

std::string Normalise(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF") || HasManyZeros(bytes, 0);
  const bool is_utf16 = big_endian || bytes.starts_with("\xFF\xFE") || HasManyZeros(bytes, 1);
  std::string text;
  text.reserve(bytes.size() + 1);
  for (bool after_return = false; !bytes.empty();) {
    const char32_t character = is_utf16 ? TakeUtf16(bytes, big_endian) : TakeCharacter(bytes);
    const bool ends_crlf = after_return && character == '\n';
    after_return = character == '\r';
    if (ends_crlf) continue;
    if (const auto plain = PlainFor(character)) {
      text += *plain;
    } else if (IsControl(character) || character == 0xFFFE || character == 0xFFFF) {
      throw InputError(1 + static_cast<size_t>(std::ranges::count(text, '\n')),
                       "there is a control character (code " + std::to_string(character) +
                           "), so this is not plain text");
    } else {
      Append(character, text);
    }
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

std::string Printable(std::string_view bytes) {
  std::string printable;
  while (!bytes.empty()) {
    const char32_t character = TakeCharacter(bytes);
    if (character != '\n' && (IsControl(character) || SetsDirection(character))) {
      std::array<char, 8> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", static_cast<uint16_t>(character));
      printable += escape.data();
    } else {
      Append(character, printable);
    }
  }
  return printable;
}

std::string FoldCase(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    char32_t character = TakeCharacter(text);
    if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
    if (character >= 0x80) {
      // Loaded only when needed, and never made the process's locale.
      static const locale_t kUnicode =
          newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);  // NOLINT(misc-misplaced-const)
      // Through the capital, since some letters have two small forms.
      if (kUnicode != nullptr) character = towlower_l(towupper_l(character, kUnicode), kUnicode);
    }
    Append(character, folded);
  }
  return folded;
}

}  // namespace fanout::text

// Character sets, for text.h. iconv does all the decoding and encoding.
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cwctype>
#include <system_error>
#include <utility>

#include <absl/strings/str_format.h>

#include "common/text.h"
#include "fanout/input_error.h"

namespace fanout::text {
namespace {

class Converter {
 public:
  Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {
    if (reinterpret_cast<intptr_t>(handle_) != -1) return;
    throw std::system_error(errno, std::generic_category(),
                            std::string("iconv cannot read ") + from);
  }
  Converter(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  // Takes whole, valid characters off `bytes` while `room` lasts. Returns how much it has written.
  size_t Convert(std::string_view& bytes, void* output, size_t room) {
    char* in = const_cast<char*>(bytes.data());
    char* out = static_cast<char*>(output);
    size_t in_left = bytes.size();
    size_t out_left = room;
    iconv(handle_, &in, &in_left, &out, &out_left);
    bytes = {in, in_left};
    return room - out_left;
  }

 private:
  iconv_t handle_;
};

void Append(char32_t character, std::string& text) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  thread_local Converter encoder("WCHAR_T", "UTF-8");
  std::string_view bytes(reinterpret_cast<const char*>(&character), sizeof character);
  std::array<char, 4> encoded{};
  text.append(encoded.data(), encoder.Convert(bytes, encoded.data(), encoded.size()));
}

// Without a byte-order mark, UTF-16 gives itself away by the zeros in every other byte. A
// statistical detector would not do: on files as short as ours, ICU's and uchardet's misread some.
bool HasManyZeros(std::string_view bytes, size_t first) {
  const std::string_view start = bytes.substr(0, 256);
  size_t zeros = 0;
  for (size_t i = first; i < start.size(); i += 2) zeros += start[i] == 0 ? 1U : 0U;
  return 5 * zeros > start.size();
}

// Nothing, if the bytes are not UTF-16.
std::optional<std::string> FromUtf16(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF") || HasManyZeros(bytes, 0);
  if (!big_endian && !bytes.starts_with("\xFF\xFE") && !HasManyZeros(bytes, 1)) return std::nullopt;
  Converter decoder(big_endian ? "UTF-16BE" : "UTF-16LE", "UTF-8");
  std::string text;
  for (std::array<char, 4096> piece{}; bytes.size() >= 2;) {
    const size_t length = decoder.Convert(bytes, piece.data(), piece.size());
    text += length > 0 ? std::string_view(piece.data(), length) : "\uFFFD";
    if (length == 0) bytes.remove_prefix(2);
  }
  return text.append(bytes);  // A DOS end mark or a newline, appended as one byte.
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
  char32_t character = static_cast<unsigned char>(text.front());
  if (character < 0x80) {
    text.remove_prefix(1);
    return character;
  }
  thread_local Converter utf8("UTF-8", "WCHAR_T");
  if (utf8.Convert(text, &character, sizeof character) == 0) {
    thread_local Converter windows("WINDOWS-1252", "WCHAR_T");
    std::string_view byte = std::exchange(text, text.substr(1)).substr(0, 1);
    if (windows.Convert(byte, &character, sizeof character) == 0) return U'\uFFFD';
  }
  return character <= U'\U0010FFFF' ? character : U'\uFFFD';
}

size_t CharacterCount(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) TakeCharacter(text);
  return count;
}

std::string Normalise(std::string_view bytes) {
  const std::optional<std::string> from_utf16 = FromUtf16(bytes);
  if (from_utf16) bytes = *from_utf16;
  std::string text;
  text.reserve(bytes.size() + 1);
  for (bool after_return = false; !bytes.empty();) {
    const char32_t character = TakeCharacter(bytes);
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
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (std::ranges::all_of(bytes, is_plain)) return std::string(bytes);
  std::string printable;
  while (!bytes.empty()) {
    const char32_t character = TakeCharacter(bytes);
    if (character != '\n' && (IsControl(character) || SetsDirection(character))) {
      absl::StrAppendFormat(&printable, "\\u%04x", uint32_t{character});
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

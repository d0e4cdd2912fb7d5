#include "rtg/parse/statements.h"

#include <array>

#include <absl/strings/str_format.h>

#include "rtg/parse/terms.h"

namespace fanout::rtg::internal {
namespace {

constexpr size_t kLongestStatement = 16;  // In words.

bool AreAllAmong(Terms terms, std::string_view keys) {
  return std::ranges::all_of(terms, [&](const Term& term) { return IsAmong(term.key, keys); });
}

// A statement has one number, and only words that cannot change what it means.
std::optional<Subject> SubjectOf(Terms before, const Term& number, Terms after) {
  const auto has = [&](std::string_view keys) {
    return FindAny(before, keys) || FindAny(after, keys);
  };
  if ((FindAny(before, "elevator lift e") || (FindAny(before, "you i we") && has("floor"))) &&
      AreAllAmong(before,
                  "the elevator lift e you i we and is are am s re m will start starts starting "
                  "begin begins initial initially currently stands waits located position on at in "
                  "floor level") &&
      AreAllAmong(after, "floor level")) {
    return Subject::kElevatorFloor;
  }
  if (number.is_ordinal) return std::nullopt;
  const bool is_load = FindAny(before, "capacity") ||
                       (FindAny(before, "you") && FindAny(before, "carry")) ||
                       (FindAny(before, "elevator lift") &&
                        FindAny(before, "carry carries hold holds fit fits room")) ||
                       (FindAny(before, "elevator lift") && FindAny(before, "take takes") &&
                        FindAny(after, "item items"));
  if (is_load &&
      AreAllAmong(before,
                  "the elevator lift s its you capacity carry carries hold holds take takes fit "
                  "fits room can may is has a of for up to at most max maximum only") &&
      AreAllAmong(after,
                  "item items thing things object objects at most max a time once per trip")) {
    return Subject::kCapacity;
  }
  // "Four floors" alone may be the end of any wrapped sentence.
  if (has("floors") && FindAny(before, "floors there building facility") &&
      AreAllAmong(before, "there are the building facility has number of floors is") &&
      AreAllAmong(after, "floors in total all")) {
    return Subject::kFloors;
  }
  return std::nullopt;
}

std::optional<Statement> StatementIn(Words words) {
  const std::vector<Term> terms = TermsOf(words);
  const Term* const number = FindAny(terms, "#");
  if (number == nullptr) return std::nullopt;
  const auto at = static_cast<size_t>(number - terms.data());
  const auto subject = SubjectOf(Terms(terms).first(at), *number, Terms(terms).subspan(at + 1));
  return subject ? std::optional(Statement{*subject, number->number, number->word->line})
                 : std::nullopt;
}

// The marks and spaces after a word.
std::string_view GapAfter(const Word& word, const Source& source) {
  if (&word != &source.words.back()) return (&word)[1].gap;
  return {word.text.end(), source.text.data() + source.text.size()};
}

bool IsFullStop(std::string_view gap) { return gap.size() > 1 && (gap[0] == '.' || gap[0] == '!'); }

// The most words at the start that could be a statement by their punctuation, and are.
Words LongestStatement(Words words, const Source& source) {
  Words longest;
  bool is_wrapped = false;  // Then only a full stop shows that the lines belong together.
  for (size_t length = 1; length <= std::min(words.size(), kLongestStatement); ++length) {
    const std::string_view gap = GapAfter(words[length - 1], source);
    const bool ends_line = gap.find('\n') < gap.size() && !gap.starts_with(':');
    const bool goes_on =
        length < words.size() && IsAmong(words[length].key,
                                         "and but or only if when while unless except of "
                                         "generators microchips chips rtgs pairs");
    const bool numbers_list =
        words[length - 1].StartsLine() && IsDigit(words[length - 1].key[0]) && !ends_line;
    const bool may_end = IsFullStop(gap) ? !numbers_list : ends_line && !is_wrapped && !goes_on;
    if (may_end && StatementIn(words.first(length))) longest = words.first(length);
    if (IsFullStop(gap)) break;
    is_wrapped |= ends_line;
  }
  return longest;
}

// Like a comment, with the marks that share its lines, since "-" alone would be an empty floor.
void BlankOut(Words statement, Source& source) {
  const std::string_view before = statement.front().gap;
  const std::string_view after = GapAfter(statement.back(), source);
  const char* const begin =
      before.begin() + (statement.front().StartsLine() ? before.rfind('\n') : before.size());
  const bool ends_line = after.find('\n') < after.size();
  const char* const end = after.begin() + (ends_line ? after.find('\n') : 1);
  std::replace_if(
      source.text.begin() + (begin - source.text.data()),
      source.text.begin() + (end - source.text.data()), [](char sign) { return sign != '\n'; },
      '#');
}

}  // namespace

std::vector<Statement> TakeStatements(Source& source) {
  std::vector<Statement> statements;
  std::vector<Words> taken;
  for (Words rest = source.words; !rest.empty();) {
    source.budget.ThrowIfStopped();
    const bool opens =
        IsFullStop(rest[0].gap) || (rest[0].StartsLine() && !rest[0].gap.starts_with(','));
    const Words own = opens ? LongestStatement(rest, source) : Words();
    if (const std::optional<Statement> statement = StatementIn(own)) {
      source.RefuseStrayMarks(own.front().line, own.back().line);
      statements.push_back(*statement);
      taken.push_back(own);
    }
    rest = rest.subspan(std::max<size_t>(own.size(), 1));
  }
  for (const Words own : taken) BlankOut(own, source);
  for (const Words own : taken) {
    const auto end = static_cast<size_t>(&own.back() + 1 - source.words.data());
    if (end < source.words.size())
      source.words[end].gap = {own[0].gap.begin(), source.words[end].gap.end()};
  }
  std::erase_if(source.words, [](const Word& word) { return word.text.starts_with('#'); });
  return statements;
}

void ApplyStatements(const std::vector<Statement>& statements, Facility& facility) {
  struct Setting {
    const char* name;
    int least;
    int most;
    int value;  // 0 until something says.
  };
  std::array settings{Setting{"the elevator's floor", 1, kMaxFloors, facility.start.elevator},
                      Setting{"the elevator's capacity", 1, kMaxCapacity, 0},
                      Setting{"the number of floors", std::max(facility.floors, 2), kMaxFloors, 0}};
  auto& [elevator, capacity, floors] = settings;
  for (const auto& [subject, number, line] : statements) {
    auto& [name, least, most, value] = settings[static_cast<size_t>(subject)];
    if (number < least || number > most)
      throw InputError(
          line, absl::StrFormat("%s must be from %d to %d, not %d", name, least, most, number));
    if (value != 0 && value != number)
      throw InputError(line,
                       absl::StrFormat("%s is %d here, but %d elsewhere", name, number, value));
    value = number;
    if (floors.value != 0 && elevator.value > floors.value)
      throw InputError(
          line, absl::StrFormat("the elevator is on floor %d of %d", elevator.value, floors.value));
  }
  facility.start.elevator = std::max(elevator.value, 1);
  facility.floors = floors.value != 0
                        ? floors.value
                        : std::max({Facility().floors, facility.floors, elevator.value});
  if (capacity.value != 0) facility.capacity = capacity.value;
}

}  // namespace fanout::rtg::internal

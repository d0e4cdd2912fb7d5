#include "rtg/parse/skipped_prose.h"

#include <array>

namespace fanout::rtg::internal {
namespace {

struct Phrase {
  std::string_view keys;
  std::optional<Subject> subject{};  // Of its number; without one, it changes nothing.
};

// From titles, and from the description that people paste with their input.
constexpr std::array kKnownPhrases{
    Phrase{"you come upon a column of # floors", Subject::kFloors},
    Phrase{"elevator that can move between the # floors", Subject::kFloors},
    Phrase{"capacity rating means it can carry at most yourself and # rtgs", Subject::kCapacity},
    Phrase{"you enter the containment area you and the elevator will start on the # floor",
           Subject::kElevatorFloor},
    Phrase{"everything up to the assembling machine on the # floor", Subject::kFloors},
    Phrase{"for you to take with you that is if you can"},
    Phrase{"elevator will only function if it contains at least # rtg"},
    Phrase{"elevator always stops on each floor"},
    Phrase{"elevator is recharging"},
    Phrase{"elevator recharges"},
    Phrase{"elevator stop counts as # step"},
    Phrase{"so you can still use the elevator"},
    Phrase{"so you can use the elevator"},
    Phrase{"you can connect"},
    Phrase{"down with you"},
    Phrase{"with you to the"},
    Phrase{"e for elevator"},
    Phrase{"# gold stars"},
    Phrase{"day #"},
    Phrase{"part #"},
    Phrase{"aoc #"},
    Phrase{"advent of code #"}};

// In terms; or 0 if they do not start with it.
size_t LengthOfPhrase(std::string_view keys, Terms terms) {
  for (size_t length = 0; length < terms.size() && keys.starts_with(terms[length].key);) {
    const Term& term = terms[length++];
    const bool follows_least = length > 1 && terms[length - 2].key == "least";
    if (follows_least && term.number != 1) break;
    keys.remove_prefix(term.key.size());
    if (keys.empty()) return length;
    if (!keys.starts_with(' ')) break;
    keys.remove_prefix(1);
  }
  return 0;
}

bool IsSketchLine(Words line) {
  return FloorLabel(line[0]) && std::ranges::all_of(line.subspan(1), [](const Word& word) {
           return word.is_abbreviation || word.key == "e";
         });
}

// A sentence may be wrapped, so only a full stop, a sketch or text that is read ends it.
std::vector<Words> SkippedSentences(const Source& source) {
  std::vector<Words> sentences;
  const Word* next = nullptr;
  for (const Words line : source.skipped) {
    const bool is_sketch = IsSketchLine(line);
    if (is_sketch) sentences.push_back(line);
    for (const Word& word : is_sketch ? Words() : line) {
      if (&word != next || word.gap.find_first_of(".!?") == 0 || word.gap.starts_with(")."))
        sentences.emplace_back(&word, 0);
      next = &word + 1;
      sentences.back() = {sentences.back().data(), next};
    }
  }
  return sentences;
}

// The term by which a sentence speaks of the floors or of the goal, unless it agrees with `floors`.
const Term* TermOnFloors(Terms terms, int floors) {
  const Term* const plural = FindAny(terms, "floors levels storeys stories");
  const Term* const goal =
      FindAny(terms, "goal target destination finish end everything all assembling top highest");
  for (size_t i = 0; i < terms.size(); ++i) {
    if (terms[i].key != "#") continue;
    const int number = terms[i].number;
    const std::string_view before = i > 0 ? terms[i - 1].key : "";
    const bool is_before_floor =
        i + 1 < terms.size() && IsAmong(terms[i + 1].key, "floor level storey story");
    const bool is_floor = before == "floor" || (is_before_floor && terms[i].is_ordinal);
    const bool is_count = plural != nullptr || (is_before_floor && !is_floor && number > 1);
    if (is_floor && (number > floors || before == "no")) return &terms[i];
    if (number != floors && (is_count || (is_floor && goal != nullptr))) return &terms[i];
  }
  return nullptr;
}

// The term by which a sentence speaks of the elevator's place or load.
const Term* TermOnElevator(Terms terms) {
  const bool has_floor = FindAny(terms, "floor floors level") != nullptr;
  const bool has_amount =
      FindAny(terms,
              "# zero top bottom ground basement upstairs empty single unlimited infinite") !=
      nullptr;
  const bool has_limit = FindAny(terms, "most max maximum limit per once time trip") != nullptr;
  for (size_t i = 0; i < terms.size(); ++i) {
    const auto is = [&](std::string_view keys) { return IsAmong(terms[i].key, keys); };
    const bool has_verb =
        i + 1 < terms.size() &&
        IsAmong(terms[i + 1].key,
                "is starts begins can cannot may must will has does holds carries takes capacity");
    const bool follows_load = i > 0 && terms[i - 1].key == "#" && !terms[i - 1].is_ordinal &&
                              terms[i - 1].number <= kMaxCapacity;
    if ((is("item items thing things object objects") && follows_load) ||
        (is("elevator elevators lift") && (has_amount || has_floor || has_verb)) ||
        (is("you e capacity carry carries holds load start starts starting begin begins") &&
         has_amount) ||
        (is("items things objects") && has_amount && has_limit) ||
        (is("i we me player") && has_amount && has_floor)) {
      return &terms[i];
    }
  }
  return nullptr;
}

// As in "startFloor=2" or "Goal: 3". Nobody could list the names that such a setting may have.
bool IsUnknownSetting(Words line, Terms terms) {
  const std::string_view text(line.front().text.begin(), line.back().text.end());
  return terms.size() >= 2 && terms.size() <= 5 && terms[0].key != "#" && terms.back().key == "#" &&
         terms.back().number <= kMaxFloors && text.find_first_of(":=") < text.size() &&
         FindAny(terms,
                 "answer answers result solution expected steps moves step move best optimal day "
                 "input example test case version pairs elements") == nullptr;
}

[[noreturn]] void RefuseLine(Words line) {
  Refuse(
      line,
      R"(may change the puzzle, but is not understood; write a line such as "Elevator: 2", "Capacity: 3" or "Floors: 5", or put "#" before a remark)");
}

}  // namespace

SkippedProse::SkippedProse(const Source& source)
    : source_(source), sentences_(SkippedSentences(source)) {
  for (const Words sentence : sentences_) {
    const std::vector<Term> terms = TermsOf(sentence);
    for (Terms rest = terms; !rest.empty();) {
      source.budget.ThrowIfStopped();
      size_t length = 0;
      for (const auto& [keys, subject] : kKnownPhrases) {
        if ((length = LengthOfPhrase(keys, rest)) == 0) continue;
        const Term* const number = FindAny(rest.first(length), "#");
        if (subject) statements_.push_back({*subject, number->number, number->word->line});
        break;
      }
      if (length == 0) terms_.push_back(rest[0]);
      rest = rest.subspan(std::max<size_t>(length, 1));
    }
  }
}

Terms SkippedProse::TermsLeftOf(Words words) const {
  return {std::ranges::lower_bound(terms_, &words.front(), {}, &Term::word),
          std::ranges::upper_bound(terms_, &words.back(), {}, &Term::word)};
}

void SkippedProse::RefuseIfOnRules(const Facility& facility) const {
  bool is_elevator_drawn = false;  // Later sketches are the steps of a solution.
  for (const Words sentence : sentences_) {
    source_.budget.ThrowIfStopped();
    const Terms terms = TermsLeftOf(sentence);
    const Term* term = TermOnFloors(terms, facility.floors);
    if (!IsSketchLine(sentence)) {
      if (const Term* const other = TermOnElevator(terms)) term = other;
    } else if (FindAny(terms, "e") && !std::exchange(is_elevator_drawn, true) &&
               FloorLabel(sentence[0]) != facility.start.elevator) {
      term = &terms[0];
    }
    if (term == nullptr) continue;
    const auto line = std::ranges::equal_range(sentence, term->word->line, {}, &Word::line);
    RefuseLine({line.begin(), line.end()});
  }
  for (const Words line : source_.skipped) {
    source_.budget.ThrowIfStopped();
    if (IsUnknownSetting(line, TermsLeftOf(line))) RefuseLine(line);
  }
}

}  // namespace fanout::rtg::internal

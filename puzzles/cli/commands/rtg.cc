// fanout rtg
#include "fanout/rtg.h"

#include "cli/search_command.h"
#include "rtg/draw.h"

namespace fanout::cli {
namespace {

constexpr int kPairsOfPartTwo = 2;

struct RtgQuestion {
  std::optional<int> part;
  int extra_pairs;
  std::string label{};
};

bool HasPairsOfPartTwo(const rtg::Input& input) {
  return std::ranges::count_if(input.elements, [](const std::string& name) {
           return text::FoldCase(name) == "elerium" || text::FoldCase(name) == "dilithium";
         }) == kPairsOfPartTwo;
}

std::string WhyUnsolvable(const rtg::Facility& facility, const std::vector<std::string>& names) {
  const std::vector<size_t> fried = rtg::FriedChips(facility.start);
  if (fried.empty()) return "no sequence of safe moves brings everything to the top floor";
  return absl::StrFormat(
      "the start is unsafe: the %s microchip fries on floor %d, where there is a generator but not "
      "its own",
      names[fried.front()], facility.start.pairs[fried.front()].chip);
}

std::vector<std::string> DigitsAlong(const std::vector<rtg::Layout>& path) {
  std::vector<std::string> digits(path.size());
  std::ranges::transform(path, digits.begin(), rtg::ToDigits);
  return digits;
}

class RtgCommand final : public SearchCommand {
 public:
  void AddOptions(Options& options) override {
    options.AddText("--state DIGITS", state_, "The start in digit form, in place of FILE");
    options.AddNumber("--part 1|2", part_, 1, 2, "Answer only this part");
    options
        .AddNumber("--extra-pairs N", extra_pairs_, 0, int{rtg::kMaxPairs},
                   "Answer only with N more pairs on floor 1")
        ->excludes("--part");
    options.AddNumber("--floors F", floors_, 2, rtg::kMaxFloors,
                      "2 to 9 (default: the highest named, at least 4)");
    options.AddNumber("--capacity C", capacity_, 1, rtg::kMaxCapacity,
                      "Items the elevator holds, 1 to 8 (default: 2)");
    options.AddText("--encoding NAME", encoding_, "How states are stored (default: the fastest)");
    AddSvgOption(options);
    AddSearchOptions(options);
  }

  // Each part is a row of its own, with its own time limit and peak.
  std::vector<Words> MethodsToProfile() const override {
    std::vector<Words> methods;
    for (const Words& part : EachChoice("--part", {"1", "2"}, part_ || extra_pairs_)) {
      for (Words& method : EncodingsToProfile(rtg::Encodings(), encoding_)) {
        method.insert(method.end(), part.begin(), part.end());
        methods.push_back(std::move(method));
      }
    }
    return methods;
  }

  void Run() override {
    RequireStoreForPaths();
    const rtg::Input input = ReadFacility();
    const std::vector<RtgQuestion> questions = Questions();
    has_many_questions_ = questions.size() > 1;
    if (encoding_.empty() && wants_all_paths()) encoding_ = "pairs";  // It tells elements apart.
    // The last question is the largest. If it is to be refused, that must be before any answer.
    rtg::Check(rtg::WithExtraPairs(input.facility, questions.back().extra_pairs), encoding_);
    for (const RtgQuestion& question : questions) AnswerQuestion(input, question);
  }

 private:
  std::vector<RtgQuestion> Questions() const {
    if (extra_pairs_) return {{std::nullopt, *extra_pairs_}};
    if (part_) return {{part_, part_ == 2 ? kPairsOfPartTwo : 0}};
    return {{1, 0, "Part 1: "}, {2, kPairsOfPartTwo, "Part 2: "}};
  }

  InputText ReadFile() {
    constexpr size_t kParsingBytes = 100;  // At worst, a word and a line for every two bytes.
    return ReadOnFirstRank(operands_, rtg::kMaxInputBytes, kParsingBytes,
                           "a FILE that describes the floors, or --state DIGITS");
  }

  rtg::Input ReadFacility() {
    if (!state_.empty() && !operands_.empty()) {
      throw std::invalid_argument("--state conflicts with a FILE");
    }
    if (!state_.empty() &&
        text::Normalise(state_).find_first_not_of("123456789, \n") != std::string::npos) {
      throw std::invalid_argument("--state must be floors from 1 to 9, such as 11,23,23, not " +
                                  text::Quoted(state_));
    }
    const InputText source = !state_.empty() ? InputText{"--state", state_} : ReadFile();
    rtg::Input input = WithErrorPrefix(source.name, [&] { return rtg::Parse(source.bytes); });
    if (HasPairsOfPartTwo(input)) {
      input.notes.emplace_back(
          "elerium and dilithium are there already, so the first number (--part 1) answers part 2");
    }
    for (const std::string& note : input.notes) console().Note(source.name + ": " + note);
    input.facility.floors = floors_.value_or(input.facility.floors);
    input.facility.capacity = capacity_.value_or(input.facility.capacity);
    if (floors_)
      WithErrorPrefix(source.name + " does not fit --floors", [&] { rtg::Check(input.facility); });
    return input;
  }

  void AnswerQuestion(const rtg::Input& input, const RtgQuestion& question) {
    const rtg::Facility facility = rtg::WithExtraPairs(input.facility, question.extra_pairs);
    const std::vector<std::string> names =
        rtg::drawing::NamesFor(input, facility.start.pairs.size());
    Record keys;
    if (question.part) keys["part"] = *question.part;
    keys["extra_pairs"] = question.extra_pairs;
    if (!input.elements.empty()) keys["elements"] = input.elements;
    const auto text_of = [&](const rtg::Solution& found) {
      return PathText{[&] { return rtg::drawing::DescribeTrips(found.trips, names); },
                      [&] { return Record(DigitsAlong(found.path)); }};
    };

    const Stopwatch stopwatch;
    const rtg::Solution solution =
        rtg::ListSolutions(facility, PathLister<rtg::Solution>(keys, text_of),
                           OptionsForSearch(question.label), encoding_);
    const PathReport report{solution, stopwatch.Elapsed(), question.label, solution.encoding,
                            solution.unsafe_start ? "unsafe-start" : "exhausted"};
    ShowSteps(solution.path.size(), [&](size_t step) {
      return rtg::drawing::DrawStep(solution, step, facility.floors, names);
    });
    const std::string answer = ReportPath(report, keys, text_of(solution));
    console().Flush();
    if (solution.outcome == Outcome::kExhausted) {
      console().Note(question.label + WhyUnsolvable(facility, names));
    }
    if (picture() != nullptr) {
      rtg::drawing::DrawChart(solution.moves ? solution.path : std::vector{facility.start},
                              facility.floors, names, report.Caption(answer, "move"), *picture());
    }
  }

  std::string state_;
  std::optional<int> part_;
  std::optional<int> extra_pairs_;
  std::optional<int> floors_;
  std::optional<int> capacity_;
  std::string encoding_;
};

}  // namespace

const CommandInfo kRtg{"rtg", "[FILE]", Make<RtgCommand>,
                       "Solve the RTG elevator puzzle (Advent of Code 2016, day 11)", R"(
  fanout rtg input.txt                    Both parts
  fanout rtg input.txt --part 2 --show    Part 2, move by move
  fanout rtg --state 11,23,23,23,23 --extra-pairs 15

FILE is standard input when it is - or left out. Encodings: digits, items, pairs, counts.
)"};

}  // namespace fanout::cli

// fanout rtg
#include "cli/commands.h"
#include "cli/search_report.h"
#include "common/text.h"
#include "fanout/internal/search_context.h"
#include "rtg/draw.h"
#include "rtg/parse/forms.h"
#include "rtg/solver.h"

namespace fanout::cli {
namespace {

constexpr int kPairsOfPartTwo = 2;

struct Question {
  std::optional<int> part;
  int extra_pairs;
  std::string label{};
};

std::vector<Question> QuestionsFrom(const Arguments& arguments) {
  if (arguments.extra_pairs) return {{std::nullopt, *arguments.extra_pairs}};
  if (arguments.part) return {{arguments.part, arguments.part == 2 ? kPairsOfPartTwo : 0}};
  return {{1, 0, "Part 1: "}, {2, kPairsOfPartTwo, "Part 2: "}};
}

// Under MPI, the first rank reads it and sends it to the others.
InputText ReadFile(Invocation& invocation) {
  constexpr size_t kParsingBytes = 100;  // At worst, a word and a line for every two bytes.
  InputText input;
  if (invocation.IsFirstRank()) {
    input = invocation.ReadInput(rtg::internal::kMaxInputBytes, kParsingBytes,
                                 "a FILE that describes the floors, or --state DIGITS");
  }
  if (internal::Network* network = internal::NetworkOf(invocation.cluster())) {
    input = {network->Broadcast(input.name), network->Broadcast(input.bytes)};
  }
  return input;
}

bool HasPairsOfPartTwo(const rtg::Input& input) {
  return std::ranges::count_if(input.elements, [](const std::string& name) {
           return text::FoldCase(name) == "elerium" || text::FoldCase(name) == "dilithium";
         }) == kPairsOfPartTwo;
}

rtg::Input ReadFacility(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.state && !arguments.operands.empty()) {
    throw std::invalid_argument("--state conflicts with a FILE");
  }
  if (arguments.state &&
      text::Normalise(*arguments.state).find_first_not_of("123456789, \n") != std::string::npos) {
    throw std::invalid_argument("--state must be floors from 1 to 9, such as 11,23,23, not " +
                                text::Quoted(*arguments.state));
  }
  const InputText source =
      arguments.state ? InputText{"--state", *arguments.state} : ReadFile(invocation);
  rtg::Input input = InPlace(source.name, [&] { return rtg::Parse(source.bytes); });
  if (HasPairsOfPartTwo(input)) {
    input.notes.emplace_back(
        "elerium and dilithium are there already, so the first number (--part 1) answers part 2");
  }
  for (const std::string& note : input.notes) invocation.console().Note(source.name + ": " + note);
  input.facility.floors = arguments.floors.value_or(input.facility.floors);
  input.facility.capacity = arguments.capacity.value_or(input.facility.capacity);
  InPlace(source.name + " does not fit --floors",
          [&] { rtg::internal::CheckFacility(input.facility); });
  return input;
}

std::string WhyUnsolvable(const rtg::Facility& facility, const std::vector<std::string>& names) {
  const std::vector<size_t> fried = rtg::internal::FriedChips(facility.start);
  if (fried.empty()) return "no sequence of safe moves brings everything to the top floor";
  return "the start is unsafe: the " + names[fried.front()] + " microchip fries on floor " +
         std::to_string(facility.start.pairs[fried.front()].chip) +
         ", where there is a generator but not its own";
}

void AnswerQuestion(Invocation& invocation, const rtg::Input& input, const Question& question) {
  const Arguments& arguments = invocation.arguments();
  const internal::Stopwatch stopwatch;
  const rtg::Facility facility = rtg::WithExtraPairs(input.facility, question.extra_pairs);
  const rtg::Solution solution =
      rtg::Solve(facility, invocation.OptionsForSearch(question.label), arguments.encoding);
  const PathReport report{solution, stopwatch.Elapsed(), question.label, solution.encoding,
                          solution.unsafe_start ? "unsafe-start" : "exhausted"};

  const std::vector<std::string> names =
      rtg::internal::NamesFor(input, facility.start.pairs.size());
  for (size_t step = 0; arguments.show && step < solution.path.size(); ++step) {
    if (!invocation.ShowStep(rtg::internal::DrawStep(solution.path, step, facility.floors, names)))
      break;
  }
  Record record = invocation.NewRecord(report.time);
  if (question.part) record.Integer("part", *question.part);
  record.Integer("extra_pairs", question.extra_pairs);
  if (!input.elements.empty()) record.Texts("elements", input.elements);
  if (arguments.json && solution.moves) {
    std::vector<std::string> path(solution.path.size());
    std::ranges::transform(solution.path, path.begin(), rtg::internal::ToDigits);
    record.Texts("path", path);
  }
  const std::string answer = ReportPath(invocation, report, record);
  invocation.console().Flush();
  if (solution.outcome == Outcome::kExhausted) {
    invocation.console().Note(question.label + WhyUnsolvable(facility, names));
  }
  if (svg::Picture* picture = invocation.picture()) {
    rtg::internal::DrawChart(solution.moves ? solution.path : std::vector{facility.start},
                             facility.floors, names, CaptionFor(report, answer, "move"), *picture);
  }
}

void RunRtg(Invocation& invocation) {
  internal::RequireStoreForPaths(invocation.arguments().store);
  const rtg::Input input = ReadFacility(invocation);
  const std::vector<Question> questions = QuestionsFrom(invocation.arguments());
  // The last question is the largest. If it is to be refused, that must be before any answer.
  const rtg::Facility largest = rtg::WithExtraPairs(input.facility, questions.back().extra_pairs);
  rtg::internal::SolverFor(largest, invocation.arguments().encoding);
  for (const Question& question : questions) AnswerQuestion(invocation, input, question);
}

}  // namespace

const Command kRtg{"rtg",
                   "[FILE]",
                   0,
                   1,
                   "Solve the RTG elevator puzzle (Advent of Code 2016, day 11)",
                   {"--state --part --extra-pairs --floors --capacity --encoding --svg",
                    kSearchOptions, kRunOptions},
                   R"(
  fanout rtg input.txt                    Both parts
  fanout rtg input.txt --part 2 --show    Part 2, move by move
  fanout rtg --state 11,23,23,23,23 --extra-pairs 15

FILE is standard input when it is - or left out. Encodings: digits, items, pairs, counts.
)",
                   RunRtg};

}  // namespace fanout::cli

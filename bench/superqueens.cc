// superqueens/METHOD/N, and versus/join, colours and route: each way to count, on one thread.
#include <algorithm>
#include <memory>
#include <optional>

#include <absl/strings/str_format.h>

#include "baselines/baselines.h"
#include "duel.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// A processor with the later kind has no use for Skylake's.
bool IsOutdoneAvx512(const std::string& isa) {
  return isa == "avx512bw" && isa != queens::InstructionSets().front();
}

void RegisterSizes(const std::string& method, int largest,
                   const std::function<double(int)>& count) {
  for (int size = BySize(12, 14, 14, 16); size <= std::max(largest, 12); ++size) {
    Register("superqueens/" + method + '/' + std::to_string(size),
             Timed([=] { return count(size); }), size + 1 >= largest ? Pace::kSlow : Pace::kNormal);
  }
}

// Counts that take days are compared by their estimated core time.
void RegisterEstimates(const std::string& name, const queens::Question& question,
                       queens::Split baseline, queens::Split ours) {
  const auto by = [&](const queens::Method& method) -> Measure {
    const EstimateOptions options{.threads = 1, .duration = Seconds(BySize(0, 1, 4, 16))};
    return [=] {
      return Measurement{queens::EstimatePlacements(question, method, options).core_seconds};
    };
  };
  const char* piece = question.piece == queens::Piece::kQueen ? "queens" : "superqueens";
  for (const std::string& isa : queens::InstructionSets()) {
    if (!(isa.starts_with("avx") || isa == "neon") || IsOutdoneAvx512(isa)) continue;
    Duel(absl::StrFormat("%s/%s-%d/%s", name, piece, question.size, isa),
         absl::StrFormat("`%s %d --isa %s`", piece, question.size, isa), by({baseline, isa}),
         by({ours, isa}));
  }
}

void RegisterLargeBoards() {
  using queens::Split;
  const std::vector superqueens{22, 23, 25, 27};
  for (const int size : BySize(std::vector{22}, std::vector{27}, superqueens, superqueens))
    RegisterEstimates("join", {size}, Split::kCentre, Split::kJoin);
  const std::vector plain{21, 23, 24, 25, 27};
  for (const int size : BySize(std::vector{16}, std::vector{23}, plain, plain))
    RegisterEstimates("colours", {size, queens::Piece::kQueen}, Split::kJoin, Split::kColours);
}

// The routes for fewer pieces and for symmetric boards, against the backtracker that counts them
// all.
void RegisterRoutes() {
  using queens::Symmetry;
  const int more = BySize(0, 4, 6, 7);
  const std::vector<std::pair<queens::Question, std::string>> questions{
      {{.size = 8 + (2 * more), .pieces = 5}, "--pieces 5"},
      {{.size = 7 + more, .pieces = 4 + more}, absl::StrFormat("--pieces %d", 4 + more)},
      {{.size = 9 + more, .pieces = 8 + more}, absl::StrFormat("--pieces %d", 8 + more)},
      {{.size = 12 + (2 * more), .symmetry = Symmetry::kHalfTurn}, "--symmetry half-turn"},
      {{.size = 12 + (4 * more), .symmetry = Symmetry::kQuarterTurn}, "--symmetry quarter-turn"}};
  for (const auto& [question, options] : questions) {
    // Each checks its count against the other's.
    const auto last_count = std::make_shared<std::optional<Count>>();
    const auto by = [question, last_count](const std::string& numbering) {
      return Timed([=] {
        const CountResult result =
            queens::CountPlacements(question, {.numbering = numbering}, {.threads = 1});
        Check(result.count && last_count->value_or(*result.count) == *result.count);
        *last_count = result.count;
        return static_cast<double>(result.subtotal);
      });
    };
    const std::string route = queens::RouteFor(question).split;
    Duel(absl::StrFormat("route/%s/%d", route, question.size),
         absl::StrFormat("`superqueens %d %s`, by `%s`", question.size, options, route),
         by("orbits/1"), by(""));
  }
}

}  // namespace

void RegisterSuperqueens() {
  // Going row by row without vectors is slowest, so those two methods stop a size sooner.
  const int largest = BySize(12, 17, 18, 20);
  RegisterSizes("textbook", largest - 1, [](int size) {
    const uint64_t count = baselines::SuperqueensMirror(size);
    Check(count == SuperqueensBoards(size));
    return static_cast<double>(count);
  });
  for (const std::string& isa : queens::InstructionSets()) {
    if (IsOutdoneAvx512(isa)) continue;
    RegisterSizes("centre-" + isa, largest, [=](int size) {
      return CountSuperqueens(size, {queens::Split::kCentre, isa}, 1);
    });
    RegisterSizes("first-row-" + isa, isa == "portable" ? largest - 1 : largest, [=](int size) {
      return CountSuperqueens(size, {queens::Split::kFirstRow, isa}, 1);
    });
  }
  RegisterLargeBoards();
  RegisterRoutes();
}

}  // namespace fanout::bench

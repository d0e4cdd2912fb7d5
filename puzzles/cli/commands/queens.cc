// fanout superqueens, and fanout queens
#include "fanout/queens.h"

#include <limits>

#include <absl/strings/str_format.h>

#include "cli/command.h"
#include "cli/format.h"
#include "common/text.h"
#include "queens/draw.h"

namespace fanout::cli {
namespace {

using queens::Placement;

constexpr size_t kLargestDrawnBoard = 40;
constexpr uint64_t kMostPanels = 100;

void PrintPlacement(Invocation& invocation, const Placement& placement, Seconds time) {
  Console& console = invocation.console();
  if (invocation.shared().json) {
    Record record = invocation.NewRecord(time);
    record["status"] = "solved";
    for (Record& column : record["columns"] = placement) column = column.get<int>() + 1;
    invocation.Answer(record, "");
  } else if (placement.size() <= kLargestDrawnBoard) {
    console.Print(queens::drawing::DrawBoard(placement));
  } else {
    for (size_t row = 0; row < placement.size(); ++row) {
      console.Print(std::to_string(placement[row] + 1) + (row + 1 < placement.size() ? ' ' : '\n'));
    }
  }
}

void Draw(Invocation& invocation, const queens::Question& question,
          const std::optional<Placement>& placement, const std::string& remark) {
  if (svg::Picture* picture = invocation.picture()) {
    const Placement empty(static_cast<size_t>(question.size), queens::kEmptyRow);
    queens::drawing::DrawPicture(question, placement.value_or(empty), remark, *picture);
  }
}

// Says that there is no placement, or that a limit came first.
std::string RecordNoPlacement(Invocation& invocation, bool was_stopped, Record& record) {
  if (was_stopped) return invocation.RecordStop(invocation.ReasonToStop().value(), record);
  record["status"] = "unsolvable";
  record["reason"] = "exhausted";
  return "no solution";
}

void ReportList(Invocation& invocation, const queens::Question& question,
                std::optional<uint64_t> limit) {
  if (limit == 0) return;
  Console& console = invocation.console();
  const Stopwatch stopwatch;
  Seconds last_flush{};
  uint64_t listed = 0;
  const auto print = [&](const Placement& placement) {
    const Seconds now = stopwatch.Elapsed();
    if (listed++ > 0 && !invocation.shared().json) console.Print("\n");
    PrintPlacement(invocation, placement, now);
    if (listed <= kMostPanels) {
      Draw(invocation, question, placement, "board " + std::to_string(listed));
    }
    // Boards can be seconds apart or come by the million, so write at once only when that is cheap.
    if (listed < 1000 || now - last_flush > Seconds(0.02)) {
      console.Flush();
      console.ShowProgress([&] { return text::Counted(listed, "board"); });
      last_flush = now;
    }
    return listed != limit;
  };
  const bool was_stopped = !queens::ListPlacements(question, print, invocation.StopInTime());

  if (was_stopped || listed == 0) {
    Record record = invocation.NewRecord(stopwatch.Elapsed());
    const std::string ending = RecordNoPlacement(invocation, was_stopped, record);
    invocation.Answer(record, "");
    was_stopped ? console.Tell("fanout: " + ending + "; the list is not complete")
                : console.Note(ending);
    if (listed == 0) Draw(invocation, question, std::nullopt, ending);
  }
  if (listed > kMostPanels && invocation.picture() != nullptr) {
    console.Note("the picture has only the first " + text::Counted(kMostPanels, "board"));
  }
  invocation.ReportStats(text::Counted(listed, "board"), stopwatch.Elapsed());
}

void ReportOne(Invocation& invocation, const queens::Question& question) {
  const Stopwatch stopwatch;
  const std::stop_token stop = invocation.StopInTime();
  const std::optional<Placement> placement = queens::FindPlacement(question, stop);
  const Seconds time = stopwatch.Elapsed();
  std::string remark = "one placement";
  if (placement) {
    PrintPlacement(invocation, *placement, time);
  } else {
    Record record = invocation.NewRecord(time);
    remark = RecordNoPlacement(invocation, stop.stop_requested(), record);
    invocation.Answer(record, remark + '\n');
  }
  Draw(invocation, question, placement, remark);
  invocation.ReportStats(remark, time);
}

// If a picture is wanted, draws one of the boards that were counted.
void DrawExample(Invocation& invocation, const queens::Question& question,
                 const std::string& answer, bool has_boards) {
  if (invocation.picture() == nullptr) return;
  invocation.console().Flush();
  const auto example =
      has_boards ? queens::FindPlacement(question, invocation.StopInTime()) : std::nullopt;
  Draw(invocation, question, example, example ? answer + ", such as" : answer);
}

CountOptions OptionsForCount(Invocation& invocation, Shard shard) {
  CountOptions options{.threads = invocation.threads(),
                       .time_limit = invocation.TimeLeft(),
                       .stop = invocation.Stop(),
                       .checkpoint = invocation.shared().checkpoint,
                       .shard = shard,
                       .cluster = invocation.cluster()};
  Console& console = invocation.console();
  if (!console.shows_progress()) return options;
  options.progress = [&console](const CountProgress& progress) {
    console.ShowProgress([&] {
      const bool has_eta = progress.remaining != kNoTimeLimit;
      return FormatPercent(progress.fraction_done) + " done after " +
             FormatDuration(progress.elapsed) + ", ETA " +
             (has_eta ? FormatDuration(progress.remaining) : "unknown");
    });
  };
  return options;
}

std::string CountText(Invocation& invocation, const CountResult& result, std::optional<Shard> shard,
                      Record& record) {
  std::string figure = ToDecimal(result.count.value_or(result.subtotal));
  record["status"] = result.count ? "complete" : "partial";
  if (result.count) record["count"] = figure;
  if (result.count && !shard) return figure;

  record["subtotal"] = figure;
  record["fraction_done"] = result.fraction_done;
  const std::string label =
      shard ? absl::StrFormat("Shard %d/%d: ", shard->index, shard->count) : "";
  if (result.outcome == Outcome::kExhausted) return label + figure;
  return label + invocation.RecordStop(result.outcome, record) + ": " +
         FormatPercent(result.fraction_done) + " done, subtotal so far " + figure;
}

void ReportCount(Invocation& invocation, const queens::Question& question,
                 const CountResult& result, const queens::Route& route, std::optional<Shard> shard,
                 Seconds time) {
  Record record = invocation.NewRecord(time);
  const std::string answer = CountText(invocation, result, shard, record);
  record["core_seconds"] = result.core_time.count();
  record["split"] = route.split;
  record["isa"] = route.isa;
  if (result.was_already_finished) record["already_finished"] = true;
  invocation.Answer(record, answer + '\n');

  Console& console = invocation.console();
  const std::string& checkpoint = invocation.shared().checkpoint;
  if (result.was_already_finished) {
    console.Note(checkpoint + " was finished already, so nothing was counted");
  }
  if (question.unique && !result.count) {
    console.Note("with --unique, subtotals add up to eight times the count");
  }
  if (result.outcome != Outcome::kExhausted && !checkpoint.empty()) {
    console.Note("saved in " + checkpoint + "; the same command goes on from there");
  }
  const auto boards = static_cast<double>(result.count.value_or(result.subtotal));
  invocation.ReportStats(
      absl::StrFormat("%s boards (%s boards/s a core) in %s of core time; %s split, %s kernel%s",
                      FormatAmount(boards),
                      FormatAmount(boards / std::max(result.core_time.count(), 1e-6)),
                      FormatDuration(result.core_time), route.split, route.isa,
                      result.was_already_finished ? "; finished already" : ""),
      time);
  DrawExample(invocation, question, answer,
              result.outcome == Outcome::kExhausted && result.subtotal > 0);
}

void ReportEstimate(Invocation& invocation, const queens::Question& question,
                    const queens::Method& method) {
  const Stopwatch stopwatch;
  const auto show_progress = [&](uint64_t samples) {
    invocation.console().ShowProgress([&] { return text::Counted(samples, "sample"); });
  };
  const Estimate estimate = queens::EstimatePlacements(
      question, method,
      {invocation.threads(), invocation.TimeLeft(), invocation.Stop(), show_progress});
  const Seconds time = stopwatch.Elapsed();

  Record record = invocation.NewRecord(time);
  const queens::Route route = queens::RouteFor(question, method);
  record["split"] = route.split;
  record["isa"] = route.isa;
  if (estimate.outcome != Outcome::kExhausted) {
    const std::string stopped = invocation.RecordStop(estimate.outcome, record);
    invocation.Answer(record, stopped + ": there is no estimate yet\n");
    return;
  }
  record["status"] = "complete";
  record["estimated_count"] = estimate.count;
  record["estimated_count_error"] = estimate.count_error;
  record["estimated_core_seconds"] = estimate.core_seconds;
  record["estimated_core_seconds_error"] = estimate.core_seconds_error;
  invocation.Answer(
      record,
      absl::StrFormat("Estimated count: %.4g +/- %.2g (95%%)\n"
                      "Estimated core-seconds: %.4g +/- %.2g (95%%), or %s on one core\n",
                      estimate.count, estimate.count_error, estimate.core_seconds,
                      estimate.core_seconds_error, FormatDuration(Seconds(estimate.core_seconds))));
  constexpr uint64_t kFewHits = 100;
  if (estimate.hits < kFewHits) {
    invocation.console().Note("only " + std::to_string(estimate.hits) + " of " +
                              std::to_string(estimate.samples) +
                              " samples met a solution, so the error bars cannot be trusted");
  }
  invocation.ReportStats(text::Counted(estimate.samples, "sample"), time);
}

template <queens::Piece kPiece>
class QueensCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override {
    AddQuestionOptions(options);
    options.AddFlag("--list", list_, "Print the boards, in order");
    options.AddNumber("--limit M", limit_,
                      std::pair(int64_t{0}, std::numeric_limits<int64_t>::max()),
                      "List at most M boards");
    options.AddFlag("--one", one_, "Print one placement, for N up to 10 million");
    shared.AddSvg(options);
    options.AddChoice("--split NAME", method_.split,
                      {{"centre", queens::Split::kCentre}, {"first-row", queens::Split::kFirstRow}},
                      "centre (default) or first-row");
    options.AddText("--isa NAME", method_.isa, "An instruction set from `fanout info`");
    options.AddFlag("--double-check", double_check_, "Count twice, by independent routes");
    options.AddFlag("--estimate", estimate_, "Estimate the count and its cost, in seconds");
    options.AddText("--checkpoint FILE", shared.checkpoint,
                    "Save progress here, and resume from it");
    options.Add(
        "--shard I/M", [this](const std::string& value) { SetShard(value); },
        "Do only part I of M; see `fanout merge`");
    shared.AddForLongWork(options);

    options.Needs("--limit", "--list");
    options.Excludes("--list", {"--one"});
    for (const char* boards : {"--list", "--one"}) {
      options.Excludes(
          boards, {"--estimate", "--double-check", "--checkpoint", "--shard", "--split", "--isa"});
    }
    options.Excludes("--estimate", {"--double-check", "--checkpoint", "--shard", "--svg"});
    options.Excludes("--double-check", {"--split", "--checkpoint", "--shard"});
  }

  void Run(Invocation& invocation) override {
    ReadSizeAndCheck(invocation);
    if (!list_ && !one_ && !estimate_) RunCount(invocation);
    if (!invocation.IsFirstRank()) return;
    if (list_) ReportList(invocation, question_, limit_);
    if (one_) ReportOne(invocation, question_);
    if (estimate_) ReportEstimate(invocation, question_, method_);
  }

 private:
  void AddQuestionOptions(Options& options) {
    options.AddNumber("--pieces K", question_.pieces, std::pair(0, queens::kMaxSizeForOne),
                      "Place K pieces rather than N");
    options.AddFlag("--unique", question_.unique, "Count rotations and reflections once");
    options.AddChoice("--symmetry TURN", question_.symmetry,
                      {{"half-turn", queens::Symmetry::kHalfTurn},
                       {"quarter-turn", queens::Symmetry::kQuarterTurn}},
                      "Only boards unchanged by a half-turn or quarter-turn");
    const auto add_place = [this](const std::string& value) {
      const auto [row, column] = ReadPair("--place", value, ",", "ROW,COLUMN", queens::kMaxSize);
      question_.given.push_back({row - 1, column - 1});
    };
    options.AddRepeatable("--place ROW,COLUMN", add_place,
                          "Require a piece here (1,1 is top left); repeatable");
    options.Excludes("--unique", {"--symmetry", "--place"});
  }

  void SetShard(const std::string& value) {
    constexpr int kMaxShards = 1'000'000;
    const auto [index, count] = ReadPair("--shard", value, "/", "I/M", kMaxShards);
    if (index > count) {
      throw std::invalid_argument("--shard " + value +
                                  " is past the last shard; I runs from 1 to M");
    }
    shard_ = {static_cast<uint32_t>(index), static_cast<uint32_t>(count)};
  }

  void ReadSizeAndCheck(Invocation& invocation) {
    const std::string& size = invocation.operands().front();
    question_.size =
        static_cast<int>(one_ ? ReadNumber("N", size, 1, queens::kMaxSizeForOne)
                              : ReadNumber("N (but for --one)", size, 1, queens::kMaxSize));
    queens::Check(question_);
    if (invocation.picture() != nullptr && question_.size > queens::drawing::kLargestPicture) {
      throw std::invalid_argument("--svg draws boards up to N = " +
                                  std::to_string(queens::drawing::kLargestPicture));
    }
    // Counts take a few megabytes at any size. One placement takes this much a row, with its
    // output.
    invocation.RequireMemory(static_cast<size_t>(question_.size) *
                             (invocation.shared().json ? 48 : 6));

    const bool has_method = method_.split != queens::Method().split || !method_.isa.empty();
    if (has_method && (question_.pieces.value_or(question_.size) != question_.size ||
                       question_.symmetry != queens::Symmetry::kNone)) {
      invocation.console().Note("--split and --isa have no effect with --pieces or --symmetry");
    }
  }

  void RunCount(Invocation& invocation) const {
    const Stopwatch stopwatch;
    const CountOptions options = OptionsForCount(invocation, shard_.value_or(Shard()));
    if (double_check_) {
      const queens::CheckedCount count =
          queens::CountPlacementsTwice(question_, method_.isa, options);
      queens::Route route = count.routes.front();
      if (count.routes.size() > 1) {
        route = {route.split + '+' + count.routes[1].split, route.isa + '+' + count.routes[1].isa};
      }
      ReportCount(invocation, question_, count, route, shard_, stopwatch.Elapsed());
      return;
    }
    const CountResult count = queens::CountPlacements(question_, method_, options);
    // A checkpoint's work may have been done on other kernels than this run's.
    const queens::Route route{queens::RouteFor(question_, method_).split,
                              text::Join(count.methods, "+")};
    ReportCount(invocation, question_, count, route, shard_, stopwatch.Elapsed());
  }

  queens::Question question_{.piece = kPiece};
  queens::Method method_;
  bool list_ = false;
  std::optional<uint64_t> limit_;
  bool one_ = false;
  bool double_check_ = false;
  bool estimate_ = false;
  std::optional<Shard> shard_;
};

}  // namespace

const CommandInfo kSuperqueens{
    .name = "superqueens",
    .operands = "N",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Count or list placements of superqueens (queen + knight)",
    .examples = R"(
  fanout superqueens 18                   The count
  fanout superqueens 5 --pieces 4 --unique --list
  fanout superqueens 27 --estimate        What it would take
  fanout superqueens 25 --shard 2/8 --checkpoint 25-2.checkpoint
)",
    .make = Make<QueensCommand<queens::Piece::kSuperqueen>>};

const CommandInfo kQueens{.name = "queens",
                          .operands = "N",
                          .least_operands = 1,
                          .most_operands = 1,
                          .summary = "Count or list placements of plain queens",
                          .examples = R"(
  fanout queens 16                        The count
  fanout queens 8 --place 1,1 --list
  fanout queens 1000000 --one
)",
                          .make = Make<QueensCommand<queens::Piece::kQueen>>};

}  // namespace fanout::cli

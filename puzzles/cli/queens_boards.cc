// Boards of queens and superqueens: lists, single placements and pictures.
#include "cli/queens_reports.h"
#include "cli/values.h"
#include "queens/draw.h"
#include "queens/question.h"

namespace fanout::cli {
namespace {

using queens::Placement;
using queens::internal::Describe;

constexpr size_t kLargestDrawnBoard = 40;
constexpr uint64_t kMostPanels = 100;

Record RecordFor(const Invocation& invocation, Placement columns, Seconds time) {
  Record record = invocation.NewRecord(time);
  for (int32_t& column : columns) ++column;
  record.Text("status", "solved").Integers("columns", columns);
  return record;
}

void PrintPlacement(Invocation& invocation, const Placement& placement, Seconds time) {
  Console& console = invocation.console();
  if (invocation.arguments().json) {
    console.Print(RecordFor(invocation, placement, time).Line());
  } else if (placement.size() <= kLargestDrawnBoard) {
    console.Print(queens::internal::DrawBoard(placement));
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
    queens::internal::DrawPicture(placement.value_or(empty), Describe(question) + ": " + remark,
                                  *picture);
  }
}

// Says that there is no placement, or that a limit came first.
std::string RecordNoPlacement(Invocation& invocation, bool was_stopped, Record& record) {
  if (was_stopped) return invocation.RecordStop(invocation.ReasonToStop().value(), record);
  record.Text("status", "unsolvable").Text("reason", "exhausted");
  return "no solution";
}

}  // namespace

void ReportList(Invocation& invocation, const queens::Question& question) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.limit == 0) return;
  Console& console = invocation.console();
  const internal::Stopwatch stopwatch;
  Seconds last_flush{};
  uint64_t listed = 0;
  const auto print = [&](const Placement& placement) {
    const Seconds now = stopwatch.Elapsed();
    if (listed++ > 0 && !arguments.json) console.Print("\n");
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
    return listed != arguments.limit;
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
  const internal::Stopwatch stopwatch;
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

void DrawExample(Invocation& invocation, const queens::Question& question,
                 const std::string& answer, bool has_boards) {
  if (invocation.picture() == nullptr) return;
  invocation.console().Flush();
  const auto example =
      has_boards ? queens::FindPlacement(question, invocation.StopInTime()) : std::nullopt;
  Draw(invocation, question, example, example ? answer + ", such as" : answer);
}

}  // namespace fanout::cli

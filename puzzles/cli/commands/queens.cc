// fanout superqueens, and fanout queens
#include "fanout/queens.h"

#include <filesystem>

#include "cli/command.h"
#include "queens/draw.h"

namespace fanout::cli {
namespace {

using queens::Placement;

constexpr size_t kLargestDrawnBoard = 40;
constexpr int64_t kMostPanels = 100;

class QueensCommand final : public Command {
 public:
  explicit QueensCommand(queens::Piece piece) : question_{.piece = piece} {}

  void AddOptions(Options& options) override {
    AddQuestionOptions(options);
    options.AddChoice("--split NAME", method_.split,
                      {{"centre", queens::Split::kCentre},
                       {"first-row", queens::Split::kFirstRow},
                       {"join", queens::Split::kJoin}},
                      "centre, first-row or join (default: the fastest)");
    options.AddText("--isa NAME", method_.isa, "An instruction set from `fanout info`");
    options.AddText("--checkpoint FILE", checkpoint_, "Save progress here, and resume from it");
    options.AddValue("--shard I/M", "Do only part I of M; see `fanout merge`")
        ->each([this](const std::string& value) { SetShard(value); });
    options
        .AddText("--from FILE", cut_from_, "Start with the work of a shard that contains this one")
        ->needs("--checkpoint");
    options.add_flag("--double-check", double_check_, "Count twice, by independent routes")
        ->excludes("--split", "--checkpoint", "--shard");
    AddSvgOption(options);
    options.add_flag("--estimate", estimate_, "Estimate the count and its cost, in seconds")
        ->excludes("--double-check", "--checkpoint", "--shard", "--svg");
    options.add_flag("--one", one_, "Print one placement: N up to 10 million, or 32 with --place")
        ->excludes("--estimate", "--double-check", "--checkpoint", "--shard", "--split", "--isa");
    options.add_flag("--list", list_, "Print the boards, in order")
        ->excludes("--estimate", "--double-check", "--checkpoint", "--shard", "--split", "--isa",
                   "--one");
    options.AddNumber<int64_t>("--limit M", limit_, 0, INT64_MAX, "List at most M boards")
        ->needs("--list");
    AddLongWorkOptions(options);
  }

  void Run() override {
    ReadSizeAndCheck();
    if (!list_ && !one_ && !estimate_) {
      while (RunCount() && question_.size < last_size_) ++question_.size;
    }
    if (!IsFirstRank()) return;
    if (list_) ReportList();
    if (one_) ReportOne();
    if (estimate_) ReportEstimate();
  }

 private:
  void AddQuestionOptions(Options& options) {
    options.AddNumber("--pieces K", question_.pieces, 0, queens::kMaxSizeForOne,
                      "Place K pieces rather than N");
    options.AddChoice("--symmetry TURN", question_.symmetry,
                      {{"half-turn", queens::Symmetry::kHalfTurn},
                       {"quarter-turn", queens::Symmetry::kQuarterTurn}},
                      "Only boards unchanged by a half-turn or quarter-turn");
    const auto add_place = [this](const std::string& value) {
      const auto [row, column] = ReadPair("--place", value, ",", "ROW,COLUMN", queens::kMaxSize);
      question_.given.push_back({row - 1, column - 1});
    };
    options.AddValue("--place ROW,COLUMN", "Require a piece here (1,1 is top left); repeatable")
        ->take_all()
        ->each(add_place);
    options.add_flag("--unique", question_.unique, "Count rotations and reflections once")
        ->excludes("--symmetry", "--place");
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

  void ReadSizeRange(const std::string& range) {
    const auto read = [](const std::string& name, const std::string& value, int least) {
      return static_cast<int>(ReadNumber(name + " in A..B", value, least, queens::kMaxSize));
    };
    const size_t dots = range.find("..");
    question_.size = read("A", range.substr(0, dots), 1);
    last_size_ = read("B", range.substr(dots + 2), question_.size);
    for (const auto& [is_given, name] : {std::pair{list_, "--list"},
                                         {one_, "--one"},
                                         {estimate_, "--estimate"},
                                         {!checkpoint_.empty(), "--checkpoint"},
                                         {shard_.has_value(), "--shard"}}) {
      if (is_given)
        throw std::invalid_argument(std::string(name) + " needs one size, not " + range);
    }
  }

  void ReadSizeAndCheck() {
    const std::string& size = operands_.front();
    if (size.find("..") != std::string::npos) {
      ReadSizeRange(size);
    } else {
      question_.size =
          static_cast<int>(one_ ? ReadNumber("N", size, 1, queens::kMaxSizeForOne)
                                : ReadNumber("N (but for --one)", size, 1, queens::kMaxSize));
    }
    queens::Check(question_);
    method_.memory_limit = memory_limit_;
    if (picture() != nullptr && question_.size > queens::drawing::kLargestPicture) {
      throw std::invalid_argument("--svg draws boards up to N = " +
                                  std::to_string(queens::drawing::kLargestPicture));
    }
    // Counts see to their own memory. One placement takes this much a row, with output.
    RequireMemory(static_cast<size_t>(question_.size) * (json_ ? 48 : 6));

    const bool has_method = method_.split != queens::Method().split || !method_.isa.empty();
    if (has_method && (question_.pieces.value_or(question_.size) != question_.size ||
                       question_.symmetry != queens::Symmetry::kNone)) {
      console().Note("--split and --isa have no effect with --pieces or --symmetry");
    } else if (method_.split == queens::Split::kJoin && !question_.given.empty()) {
      console().Note("--split join has no effect with --place");
    }
  }

  // Returns whether it finished.
  bool RunCount() {
    const Stopwatch stopwatch;
    const CountOptions options = OptionsForCount();
    if (double_check_) {
      const queens::CheckedCount count =
          queens::CountPlacementsTwice(question_, method_.isa, options, memory_limit_);
      queens::Route route = count.routes.front();
      if (count.routes.size() > 1) {
        route = {route.split + '+' + count.routes[1].split, route.isa + '+' + count.routes[1].isa};
      }
      ReportCount(count, route, stopwatch.Elapsed());
      if (count.first_count && !count.count) {
        console().Note("that is the second count; the first gave " + ToDecimal(*count.first_count));
      }
      return count.count.has_value();
    }
    std::error_code ignored;
    const bool is_cutting = !cut_from_.empty() && !std::filesystem::exists(checkpoint_, ignored);
    if (!cut_from_.empty() && !is_cutting) {
      console().Note(checkpoint_ + " exists already, so --from is not read");
    }
    const queens::Method method = queens::ChooseMethod(question_, method_, options);
    const CountResult count = queens::CountPlacements(question_, method, options);
    if (count.threads > 0 && count.threads < threads_) {
      console().Note(absl::StrFormat("the join had memory for %s, not %d",
                                     text::Counted(count.threads, "thread"), threads_));
      threads_ = count.threads;
    }
    // A checkpoint's work may have been done on other kernels than this run's.
    queens::Route route = queens::RouteFor(question_, method);
    if (!count.methods.empty()) route.isa = absl::StrJoin(count.methods, "+");
    ReportCount(count, route, stopwatch.Elapsed());
    if (count.was_already_finished) {
      console().Note((is_cutting ? cut_from_ : checkpoint_) +
                     " was finished already, so nothing was counted");
    }
    if (count.outcome == Outcome::kMemoryLimit && method.split == queens::Split::kJoin) {
      console().Note("the join needs at least 64 MiB; --split centre needs next to none");
    }
    return count.count.has_value();
  }

  void PrintPlacement(const Placement& placement, Seconds time) {
    if (json_) {
      Record record = NewRecord(time);
      record["status"] = "solved";
      for (Record& column : record["columns"] = placement) column = column.get<int>() + 1;
      Answer(record, "");
    } else if (placement.size() <= kLargestDrawnBoard) {
      console().Print(queens::drawing::DrawBoard(placement));
    } else {
      for (size_t row = 0; row < placement.size(); ++row) {
        console().Print(std::to_string(placement[row] + 1) +
                        (row + 1 < placement.size() ? ' ' : '\n'));
      }
    }
  }

  void Draw(const std::optional<Placement>& placement, const std::string& remark) {
    if (picture() != nullptr) {
      const Placement empty(static_cast<size_t>(question_.size), queens::kEmptyRow);
      queens::drawing::DrawPicture(question_, placement.value_or(empty), remark, *picture());
    }
  }

  // Says that there is no placement, or that a limit came first.
  std::string RecordNoPlacement(bool was_stopped, Record& record) {
    if (was_stopped) return RecordStop(ReasonToStop().value(), record);
    record["status"] = "unsolvable";
    record["reason"] = "exhausted";
    return "no solution";
  }

  void ReportList() {
    if (limit_ == 0) return;
    const Stopwatch stopwatch;
    Seconds last_flush{};
    int64_t listed = 0;
    const auto print = [&](const Placement& placement) {
      const Seconds now = stopwatch.Elapsed();
      if (listed++ > 0 && !json_) console().Print("\n");
      PrintPlacement(placement, now);
      if (listed <= kMostPanels) {
        Draw(placement, "board " + std::to_string(listed));
      }
      // Boards can be seconds apart or come by the million, so flush only when that is cheap.
      if (listed < 1000 || now - last_flush > Seconds(0.02)) {
        console().Flush();
        console().ShowProgress([&] { return text::Counted(listed, "board"); });
        last_flush = now;
      }
      return listed != limit_;
    };
    const bool was_stopped = !queens::ListPlacements(question_, print, StopInTime());

    if (was_stopped || listed == 0) {
      Record record = NewRecord(stopwatch.Elapsed());
      const std::string ending = RecordNoPlacement(was_stopped, record);
      Answer(record, "");
      was_stopped ? console().Tell("fanout: " + ending + "; the list is not complete")
                  : console().Note(ending);
      if (listed == 0) Draw(std::nullopt, ending);
    }
    if (listed > kMostPanels && picture() != nullptr) {
      console().Note("the picture has only the first " + text::Counted(kMostPanels, "board"));
    }
    ReportStats(text::Counted(listed, "board"), stopwatch.Elapsed());
  }

  void ReportOne() {
    const Stopwatch stopwatch;
    const std::stop_token stop = StopInTime();
    const std::optional<Placement> placement = queens::FindPlacement(question_, stop);
    const Seconds time = stopwatch.Elapsed();
    std::string remark = "one placement";
    if (placement) {
      PrintPlacement(*placement, time);
    } else {
      Record record = NewRecord(time);
      remark = RecordNoPlacement(stop.stop_requested(), record);
      Answer(record, remark + '\n');
    }
    Draw(placement, remark);
    ReportStats(remark, time);
  }

  // If a picture is wanted, draws one of the boards that were counted.
  void DrawExample(const std::string& answer, bool has_boards) {
    if (picture() == nullptr) return;
    const auto example = has_boards ? queens::FindPlacement(question_, StopInTime()) : std::nullopt;
    Draw(example, example ? answer + ", such as" : answer);
  }

  CountOptions OptionsForCount() {
    return {.threads = threads_,
            .time_limit = TimeLeft(),
            .stop = Stop(),
            .progress = CountProgressShower(),
            .checkpoint = checkpoint_,
            .shard = shard_.value_or(Shard()),
            .cluster = cluster_,
            .cut_from = cut_from_};
  }

  std::string CountText(const CountResult& result, Record& record) {
    std::string figure = ToDecimal(result.count.value_or(result.subtotal));
    if (result.count) record.update({{"status", "complete"}, {"count", figure}});
    if (result.count && !shard_) return figure;

    record["subtotal"] = figure;
    record["fraction_done"] = result.fraction_done;
    const std::string label =
        shard_ ? absl::StrFormat("Shard %d/%d: ", shard_->index, shard_->count) : "";
    if (result.outcome == Outcome::kExhausted && !result.count) record["status"] = "partial";
    if (result.outcome == Outcome::kExhausted) return label + figure;
    return label + RecordStop(result.outcome, record) + ": " + FormatPercent(result.fraction_done) +
           " done, subtotal so far " + figure;
  }

  void ReportCount(const CountResult& result, const queens::Route& route, Seconds time) {
    Record record = NewRecord(time);
    const std::string answer = CountText(result, record);
    record["core_seconds"] = result.core_time.count();
    record["split"] = route.split;
    record["isa"] = route.isa;
    if (result.was_already_finished) record["already_finished"] = true;
    if (last_size_ > 0) record["size"] = question_.size;
    // A b-file's readers skip a line that starts with #.
    const std::string size = absl::StrFormat("%s%d ", result.count ? "" : "# ", question_.size);
    Answer(record, (last_size_ > 0 ? size : "") + answer + '\n');
    console().Flush();

    if (question_.unique && !result.count) {
      console().Note("with --unique, subtotals add up to eight times the count");
    }
    if (result.outcome != Outcome::kExhausted && result.threads > 0 && !checkpoint_.empty()) {
      console().Note("saved in " + checkpoint_ + "; the same command goes on from there");
    }
    const auto boards = static_cast<double>(result.count.value_or(result.subtotal));
    ReportStats(
        absl::StrFormat("%s boards (%s boards/s a core) in %s of core time; %s split, %s kernel%s",
                        FormatAmount(boards),
                        FormatAmount(boards / std::max(result.core_time.count(), 1e-6)),
                        FormatDuration(result.core_time), route.split, route.isa,
                        result.was_already_finished ? "; finished already" : ""),
        time);
    DrawExample(answer, result.outcome == Outcome::kExhausted && result.subtotal > 0);
  }

  void ReportEstimate() {
    const Stopwatch stopwatch;
    const auto show_progress = [&](uint64_t samples) {
      console().ShowProgress([&] { return text::Counted(samples, "sample"); });
    };
    const queens::Method method = queens::ChooseMethodToEstimate(question_, method_, threads_);
    const Estimate estimate = queens::EstimatePlacements(
        question_, method, {threads_, TimeLeft(), Stop(), show_progress});
    const Seconds time = stopwatch.Elapsed();

    Record record = NewRecord(time);
    const queens::Route route = queens::RouteFor(question_, method);
    record["split"] = route.split;
    record["isa"] = route.isa;
    if (estimate.outcome != Outcome::kExhausted) {
      const std::string stopped = RecordStop(estimate.outcome, record);
      Answer(record, stopped + ": there is no estimate yet\n");
      return;
    }
    record["status"] = "complete";
    record["estimated_count"] = estimate.count;
    record["estimated_count_error"] = estimate.count_error;
    record["estimated_core_seconds"] = estimate.core_seconds;
    record["estimated_core_seconds_error"] = estimate.core_seconds_error;
    Answer(record,
           absl::StrFormat("Estimated count: %.4g +/- %.2g (95%%)\n"
                           "Estimated core-seconds: %.4g +/- %.2g (95%%), or %s on one core\n",
                           estimate.count, estimate.count_error, estimate.core_seconds,
                           estimate.core_seconds_error,
                           FormatDuration(Seconds(estimate.core_seconds))));
    if (method.split != queens::ChooseMethod(question_, method_, {.threads = threads_}).split) {
      console().Note(
          "that is the cost by the centre split; the count would use the faster join, which "
          "--split join estimates in minutes or more");
    }
    constexpr uint64_t kFewHits = 100;
    if (estimate.hits < kFewHits) {
      console().Note(absl::StrFormat(
          "only %d of %d samples met a solution, so the error bars cannot be trusted",
          estimate.hits, estimate.samples));
    }
    ReportStats(text::Counted(estimate.samples, "sample"), time);
  }

  queens::Question question_;
  int last_size_ = 0;  // For A..B.
  queens::Method method_;
  bool list_ = false;
  std::optional<int64_t> limit_;
  bool one_ = false;
  bool double_check_ = false;
  bool estimate_ = false;
  std::optional<Shard> shard_;
};

}  // namespace

const CommandInfo kSuperqueens{"superqueens", "N", Make<QueensCommand, queens::Piece::kSuperqueen>,
                               "Count or list placements of superqueens (queen + knight)", R"(
  fanout superqueens 18                   The count
  fanout superqueens 1..18                A line for each size, as in an OEIS b-file
  fanout superqueens 5 --pieces 4 --unique --list
  fanout superqueens 27 --estimate        What it would take
  fanout superqueens 25 --shard 2/8 --checkpoint 25-2.checkpoint
)"};

const CommandInfo kQueens{"queens", "N", Make<QueensCommand, queens::Piece::kQueen>,
                          "Count or list placements of plain queens", R"(
  fanout queens 16                        The count
  fanout queens 8 --place 1,1 --list
  fanout queens 1000000 --one
)"};

}  // namespace fanout::cli

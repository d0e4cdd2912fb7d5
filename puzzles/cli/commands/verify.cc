// fanout verify
#include "cli/command.h"
#include "fanout/queens.h"

namespace fanout::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void AddOptions(Options& options) override {
    options.AddValue("--sample SHARE", "How much to count again (default: 1%)")
        ->each([this](const std::string& value) { sample_ = ReadShare("--sample", value); });
    options.AddText("--isa NAME", isa_, "Count on this one (default: one that did none of it)");
    AddLongWorkOptions(options);
  }

  void Run() override {
    if (!IsFirstRank()) return;
    const Stopwatch stopwatch;
    const Verification checked = queens::Verify(
        {operands_.begin(), operands_.end()}, {.isa = isa_, .memory_limit = memory_limit_},
        {sample_, threads(), TimeLeft(), Stop(), CountProgressShower()});
    const std::string isa = absl::StrJoin(checked.methods, "+");
    const std::string ranges = text::Counted(checked.ranges_checked, "range");
    std::string answer = "nothing was checked";
    if (checked.ranges_checked > 0) {
      answer = absl::StrFormat("%s of the finished work agrees: %s, counted again on %s",
                               FormatPercent(checked.fraction_checked), ranges, isa);
    }
    Record record = NewRecord(stopwatch.Elapsed());
    record["status"] = "complete";
    record["fraction_checked"] = checked.fraction_checked;
    if (!isa.empty()) record["isa"] = isa;
    if (checked.outcome != Outcome::kExhausted) {
      answer = RecordStop(checked.outcome, record) + ": " + answer;
    } else if (checked.ranges_checked == 0) {
      answer += ", since no work is finished yet";
    }
    Answer(record, answer + '\n');
    ReportStats(ranges, stopwatch.Elapsed());
  }

 private:
  double sample_ = VerifyOptions().sample;
  std::string isa_;
};

}  // namespace

const CommandInfo kVerify{"verify", "FILE...", Make<VerifyCommand>,
                          "Count a random part of some checkpoints again", R"(
  fanout verify 27-*.checkpoint           A hundredth of each, on another kernel
  fanout verify 27-42.checkpoint --sample 100%
)"};

}  // namespace fanout::cli

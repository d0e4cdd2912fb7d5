// fanout merge
#include "cli/command.h"
#include "fanout/count.h"

namespace fanout::cli {
namespace {

class MergeCommand final : public Command {
 public:
  void AddOptions(Options& options) override {
    AddBasicOptions(options);
    AddStatsOption(options);
  }

  void Run() override {
    if (!IsFirstRank()) return;
    const Stopwatch stopwatch;
    const MergedCount merged = MergeCheckpoints({operands_.begin(), operands_.end()});
    const std::string count = ToDecimal(merged.count);
    Record record = NewRecord(stopwatch.Elapsed());
    record["status"] = "complete";
    record["question"] = merged.question;
    record["count"] = count;
    record["core_seconds"] = merged.core_time.count();
    Answer(record, count + '\n');
    ReportStats(merged.question + ": " + FormatDuration(merged.core_time) + " of core time in " +
                    text::Counted(operands_.size(), "file"),
                stopwatch.Elapsed());
  }
};

}  // namespace

const CommandInfo kMerge{"merge", "FILE...", Make<MergeCommand>,
                         "Add up the checkpoints of a count's shards", R"(
  fanout merge 25-*.checkpoint            The total, or the shards that are lacking
)"};

}  // namespace fanout::cli

// fanout merge
#include <limits>

#include "cli/command.h"
#include "cli/format.h"
#include "common/text.h"
#include "fanout/count.h"

namespace fanout::cli {
namespace {

class MergeCommand final : public Command {
 public:
  void AddOptions(Options& options, SharedOptions& shared) override {
    shared.AddBasics(options);
    shared.AddStats(options);
  }

  void Run(Invocation& invocation) override {
    if (!invocation.IsFirstRank()) return;
    const std::vector<std::string>& files = invocation.operands();
    const Stopwatch stopwatch;
    const MergedCount merged = MergeCheckpoints({files.begin(), files.end()});
    const std::string count = ToDecimal(merged.count);
    Record record = invocation.NewRecord(stopwatch.Elapsed());
    record["status"] = "complete";
    record["question"] = merged.question;
    record["count"] = count;
    record["core_seconds"] = merged.core_time.count();
    invocation.Answer(record, count + '\n');
    invocation.ReportStats(merged.question + ": " + FormatDuration(merged.core_time) +
                               " of core time in " + text::Counted(files.size(), "file"),
                           stopwatch.Elapsed());
  }
};

}  // namespace

const CommandInfo kMerge{.name = "merge",
                         .operands = "FILE...",
                         .least_operands = 1,
                         .most_operands = std::numeric_limits<size_t>::max(),
                         .summary = "Add up the checkpoints of a count's shards",
                         .examples = R"(
  fanout merge 25-*.checkpoint            The total, or the shards that are lacking
)",
                         .make = Make<MergeCommand>};

}  // namespace fanout::cli

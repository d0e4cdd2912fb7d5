// fanout merge
#include <limits>

#include "cli/commands.h"
#include "cli/invocation.h"
#include "cli/values.h"
#include "fanout/count.h"

namespace fanout::cli {
namespace {

void RunMerge(Invocation& invocation) {
  if (!invocation.IsFirstRank()) return;
  const std::vector<std::string>& files = invocation.arguments().operands;
  const internal::Stopwatch stopwatch;
  const MergedCount merged = MergeCheckpoints({files.begin(), files.end()});
  const std::string count = ToDecimal(merged.count);
  Record record = invocation.NewRecord(stopwatch.Elapsed());
  record.Text("status", "complete")
      .Text("question", merged.question)
      .Text("count", count)
      .Real("core_seconds", merged.core_time.count());
  invocation.Answer(record, count + '\n');
  invocation.ReportStats(merged.question + ": " + FormatDuration(merged.core_time) +
                             " of core time in " + text::Counted(files.size(), "file"),
                         stopwatch.Elapsed());
}

}  // namespace

const Command kMerge{"merge",
                     "FILE...",
                     1,
                     std::numeric_limits<size_t>::max(),
                     "Add up the checkpoints of a count's shards",
                     {"--threads --json --stats --quiet"},
                     R"(
  fanout merge 25-*.checkpoint            The total, or the shards that are lacking
)",
                     RunMerge};

}  // namespace fanout::cli

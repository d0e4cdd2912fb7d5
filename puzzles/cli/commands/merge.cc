// fanout merge
#include "cli/command.h"
#include "fanout/count.h"
#include "fanout/queens.h"

namespace fanout::cli {
namespace {

class MergeCommand final : public Command {
 public:
  void AddOptions(Options& options) override {
    options.add_flag("--unique", unique_, "Go on to count rotations and reflections once");
    AddLongWorkOptions(options);
  }

  void Run() override {
    if (!IsFirstRank()) return;
    const Stopwatch stopwatch;
    const MergedCount merged = MergeCheckpoints({operands_.begin(), operands_.end()});
    const bool adds_unique = unique_ && !merged.question.ends_with(" --unique");
    CountResult answer{.count = merged.count};
    if (adds_unique) {
      answer =
          queens::CountUniqueFrom(merged, {threads(), TimeLeft(), Stop(), CountProgressShower()});
    }

    Record record = NewRecord(stopwatch.Elapsed());
    record["status"] = "complete";
    record["question"] = merged.question + (adds_unique ? " --unique" : "");
    if (answer.count) record["count"] = ToDecimal(*answer.count);
    if (adds_unique) record["total"] = ToDecimal(merged.count);
    record["core_seconds"] = (merged.core_time + answer.core_time).count();
    record["numbering"] = merged.split;
    for (const Contribution& part : merged.contributions)
      record["contributions"].push_back(RecordOf(part));
    if (!merged.left_out.empty()) record["left_out"] = merged.left_out;
    const std::string line = answer.count ? ToDecimal(*answer.count)
                                          : RecordStop(answer.outcome, record) + ": the total is " +
                                                ToDecimal(merged.count);
    Answer(record, line + '\n');

    for (const std::string& file : merged.left_out) console().Note(file);
    for (const Contribution& part : merged.contributions) {
      if (stats_) console().Tell(LineOf(part));
    }
    ReportStats(
        absl::StrFormat("%s by %s: %s of core time in %s", merged.question, merged.split,
                        FormatDuration(merged.core_time), text::Counted(operands_.size(), "file")),
        stopwatch.Elapsed());
  }

 private:
  static std::vector<std::string> ShardNames(const Contribution& part) {
    std::vector<std::string> names;
    names.reserve(part.shards.size());
    for (const Shard shard : part.shards)
      names.push_back(absl::StrFormat("%d/%d", shard.index, shard.count));
    return names;
  }

  static Record RecordOf(const Contribution& part) {
    return {{"host", part.host},
            {"version", part.version},
            {"isa", part.method},
            {"shards", ShardNames(part)},
            {"core_seconds", part.core_time.count()}};
  }

  static std::string LineOf(const Contribution& part) {
    constexpr size_t kMostNamed = 6;
    std::vector<std::string> names = ShardNames(part);
    if (names.size() > kMostNamed + 1) {
      names.resize(kMostNamed);
      names.push_back(absl::StrFormat("and %d more", part.shards.size() - kMostNamed));
    }
    return absl::StrFormat("%s, fanout %s, %s kernel: %s of core time on %s",
                           part.host == "-" ? "an unknown host" : part.host, part.version,
                           part.method, FormatDuration(part.core_time), absl::StrJoin(names, ", "));
  }

  bool unique_ = false;
};

}  // namespace

const CommandInfo kMerge{"merge", "FILE...", Make<MergeCommand>,
                         "Add up the checkpoints of a count's shards", R"(
  fanout merge 25-*.checkpoint            The total, or the shards that are lacking
  fanout merge 25-*.checkpoint --stats    And who counted what
)"};

}  // namespace fanout::cli

// fanout status
#include "cli/command.h"
#include "fanout/queens.h"

namespace fanout::cli {
namespace {

class StatusCommand final : public Command {
 public:
  void AddOptions(Options& options) override { AddBasicOptions(options); }

  void Run() override {
    if (!IsFirstRank()) return;
    const Stopwatch stopwatch;
    const CountStatus status = queens::StatusOf({operands_.begin(), operands_.end()});
    Record record = NewRecord(stopwatch.Elapsed());
    record["status"] = status.count ? "complete" : "partial";
    record["question"] = status.question;
    record["fraction_done"] = status.fraction_done;
    record["subtotal"] = ToDecimal(status.subtotal);
    record["core_seconds"] = status.core_time.count();
    if (status.remaining_core_time)
      record["remaining_core_seconds"] = status.remaining_core_time->count();
    if (status.count) record["count"] = ToDecimal(*status.count);
    record["lacking"] = status.lacking;
    Answer(record, text::Printable(TextOf(status)));
  }

 private:
  static std::string TextOf(const CountStatus& status) {
    const std::string spent = FormatDuration(status.core_time);
    if (status.count) {
      return absl::StrFormat("%s: finished, with the count %s\nCore time: %s\n", status.question,
                             ToDecimal(*status.count), spent);
    }
    const std::optional<Seconds> left = status.remaining_core_time;
    return absl::StrFormat("%s: %s done, subtotal so far %s\nCore time: %s so far, %s left\n  %s\n",
                           status.question, FormatPercent(status.fraction_done),
                           ToDecimal(status.subtotal), spent,
                           left ? "about " + FormatDuration(*left) : "an unknown time",
                           absl::StrJoin(status.lacking, "\n  "));
  }
};

}  // namespace

const CommandInfo kStatus{"status", "FILE...", Make<StatusCommand>,
                          "Say how far a count is, from its checkpoints", R"(
  fanout status 27-*.checkpoint           The share that is done, and the core time left
)"};

}  // namespace fanout::cli

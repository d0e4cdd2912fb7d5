// fanout profile
#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_split.h>

#include "cli/profile_row.h"
#include "fanout/thread_team.h"

namespace fanout::cli {
namespace {

class ProfileCommand final : public Command {
 public:
  void AddOptions(Options& options) override {
    options.AddValue("-t,--threads LIST", "Such as 1,8,64 (default: 1, 2, 4... up to the cores)")
        ->each([this](const std::string& list) { ReadThreadCounts(list); });
    options.AddText("--svg FILE", svg_, "Draw a chart of the rows");
    options.AddValue("--time-limit TIME", "Stop each row after 90s, 30m...")
        ->each([this](const std::string& value) {
          row_time_limit_ = ReadDuration("--time-limit", value);
        });
    AddMemoryAndLogOptions(options);
    AddOutputOptions(options);
  }

  void Run() override {
    console().TellEachLineOnce();
    if (thread_counts_.empty()) UseDefaultThreadCounts();
    Stop();  // From here on, a signal still leaves the rows so far.
    if (operands_.front() == "--" && operands_.size() > 1) operands_.erase(operands_.begin());
    const Invocation asked = ReadCommandLine(operands_);
    const std::vector<Words> methods = asked.command->MethodsToProfile();
    if (methods.empty()) {
      throw std::invalid_argument(std::string(asked.info->name) +
                                  " has no search or count to profile");
    }
    rows_in_all_ = methods.size() * thread_counts_.size();
    std::vector<std::string> refusals;
    for (const Words& method : methods) {
      try {
        RunRowsOf(method);
      } catch (const std::invalid_argument& refusal) {
        // A method may be too small for the question; if all refuse it, the question is at fault.
        refusals.emplace_back(refusal.what());
      }
    }
    if (refusals.size() == methods.size()) throw std::invalid_argument(refusals.back());
    if (!json_) console().Print(ProfileTable(rows_));
    for (const std::string& refusal : refusals) console().Note("left out: " + refusal);
    if (picture() != nullptr) DrawProfile(rows_, *picture());
  }

 private:
  void ReadThreadCounts(const std::string& list) {
    thread_counts_.clear();
    threads_ = 1;  // Its own, which only the default list depends on.
    for (const absl::string_view count : absl::StrSplit(list, ',')) {
      thread_counts_.push_back(static_cast<int>(
          ReadNumber("each of --threads", std::string(count), 1, ThreadTeam::kMaxThreads)));
    }
  }

  // Every rank must run the same rows.
  int FirstRanks(int own) const {
    return cluster_ != nullptr ? std::stoi(cluster_->Broadcast(std::to_string(own))) : own;
  }

  void UseDefaultThreadCounts() {
    const int most = FirstRanks(threads());
    for (int count = 1; count < most; count *= 2) thread_counts_.push_back(count);
    thread_counts_.push_back(most);
  }

  void RunRowsOf(const Words& method) {
    for (const int threads : thread_counts_) {
      if (exit_code_ >= kSignalled) return;
      console().set_progress_label(absl::StrFormat("row %d of %d: ", ++rows_begun_, rows_in_all_));
      Words words = operands_;
      words.insert(std::ranges::find(words, "--"), method.begin(), method.end());
      const Invocation row = ReadCommandLine(words);
      is_peak_known_ = ResetPeakResidentBytes();
      const auto take = [&](Record record) {
        // A row that is stopped before it has begun its work does not say what it was.
        if (!method.empty()) record.emplace(method[0].substr(2), method[1]);
        Take(std::move(record));
      };
      const int exit_code = row.command->ExecuteAsRow(row.info->name, row.operands,
                                                      {*this, threads, row_time_limit_, take});
      exit_code_ = std::max(exit_code_, FirstRanks(exit_code));
    }
  }

  void Take(Record record) {
    if (!is_peak_known_) record.erase("peak_bytes");
    // The other ranks have the rest of the store.
    if (cluster_ != nullptr && cluster_->size() > 1) record.erase("store_bytes");
    // Without a limit of the user's, bits that do not fit are a store that cannot answer.
    if (memory_limit_ == 0 && record.value("reason", "") == "memory" &&
        record.value("store", "") == "bits" && record["layers"].empty() &&
        rows_in_all_ > thread_counts_.size()) {
      throw std::invalid_argument("the bits store does not fit in memory");
    }
    if (json_) Answer(record, "");
    console().Flush();
    if (record.value("case", 1) == 1) {
      rows_.emplace_back(record);
      since_last_case_ = {};
      return;
    }
    // Cases run side by side, so their times do not add up.
    rows_.back().AddCase(record);
    rows_.back().time += std::exchange(since_last_case_, {}).Elapsed();
  }

  std::vector<int> thread_counts_;
  Seconds row_time_limit_ = kNoTimeLimit;

  std::vector<ProfileRow> rows_;
  Stopwatch since_last_case_;
  size_t rows_begun_ = 0;
  size_t rows_in_all_ = 0;
  bool is_peak_known_ = false;
};

}  // namespace

const CommandInfo kProfile{"profile", "COMMAND...", Make<ProfileCommand>,
                           "Time another command by each encoding, store or split", R"(
  fanout profile rtg input.txt            Each encoding, on 1, 2, 4... threads
  fanout profile --threads 1,8 tiles 4x4 --max-depth 24
  fanout profile --svg splits.svg --time-limit 1m superqueens 19
)"};

}  // namespace fanout::cli

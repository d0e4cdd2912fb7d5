#include "duel.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "process.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {

void Duel(const std::string& name, const std::string& label, const Measure& baseline,
          const Measure& ours, Pace pace, Compare compare) {
  const auto both = [=] {
    Measurement theirs = baseline();
    Measurement own = ours();
    const double work_ratio =
        compare == Compare::kRates ? own.counters["items"] / theirs.counters["items"] : 1;
    own.counters["baseline_seconds"] = theirs.seconds;
    own.counters["ratio"] = work_ratio * theirs.seconds / own.seconds;
    if (own.counters.contains("peak_bytes") && theirs.counters.contains("peak_bytes")) {
      own.counters["memory_share"] = own.counters["peak_bytes"] / theirs.counters["peak_bytes"];
    }
    return own;
  };
  Register("versus/" + name, both, pace, label);
}

Measure Timed(const std::function<double()>& work) {
  return [=] { return Time(work); };
}

Measurement TimeProcess(const Words& words, const std::string& answer, const std::string& input) {
  const Finished finished = RunProcess(words, input);
  Check(finished.output.find(answer) != std::string::npos);
  Measurement measurement{finished.seconds};
  for (const auto& [key, counter] :
       {std::pair("peak_bytes", "peak_bytes"), {"states", "items"}, {"disk_bytes", "disk_bytes"}}) {
    const double value = SumOf(key, finished.output.substr(0, finished.output.find('\n')));
    if (value > 0) measurement.counters[counter] = value;
  }
  return measurement;
}

double SumOf(const std::string& key, const std::string& records) {
  const std::string mark = '"' + key + "\":";
  double sum = 0;
  for (size_t at = records.find(mark); at < records.size(); at = records.find(mark, at + 1)) {
    sum += std::stod(records.substr(at + mark.size(), 24));
  }
  return sum;
}

Words WordsOf(Words launcher, const std::string& arguments) {
  for (const auto word : absl::StrSplit(arguments, ' ', absl::SkipEmpty()))
    launcher.emplace_back(word);
  return launcher;
}

Measure Command(Words launcher, const std::string& arguments, const std::string& answer) {
  return
      [=, words = WordsOf(std::move(launcher), arguments)] { return TimeProcess(words, answer); };
}

Measure Fanout(const std::string& arguments, const std::string& answer) {
  return Command({Sibling("fanout")}, arguments + " --json", answer);
}

std::string LayersInJson(const std::vector<uint64_t>& layers) {
  return '[' + absl::StrJoin(layers, ",") + ']';
}

Job FifteenPuzzleJob(int depth, const std::string& store) {
  return {absl::StrFormat("15-puzzle to depth %d, %s store", depth, store),
          absl::StrFormat("tiles 4x4 --max-depth %d --store %s", depth, store),
          LayersInJson(FifteenPuzzleLayers(depth))};
}

Job PancakesJob(int count) {
  return {absl::StrFormat("%d pancakes, bits store", count),
          absl::StrFormat("pancake %d --store bits", count),
          LayersInJson(published::Pancakes(count))};
}

Job SuperqueensJob(int size) {
  return {absl::StrFormat("Superqueens %d", size), absl::StrFormat("superqueens %d", size),
          absl::StrFormat("\"%d\"", published::kSuperqueens.at(static_cast<size_t>(size)))};
}

Measure OnThreads(int threads, const Job& job) {
  return Fanout(job.arguments + " -t " + std::to_string(threads), job.answer);
}

}  // namespace fanout::bench

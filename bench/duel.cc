#include "duel.h"

#include <filesystem>

#include <absl/strings/str_split.h>

#include "process.h"

namespace fanout::bench {

void Duel(const std::string& name, const std::string& label, const Measure& baseline,
          const Measure& ours, Pace pace) {
  const auto both = [=] {
    const Measurement theirs = baseline();
    Measurement own = ours();
    own.counters["baseline_seconds"] = theirs.seconds;
    for (const auto& [key, value] : theirs.counters) own.counters["baseline_" + key] = value;
    return own;
  };
  Register("versus/" + name, both, pace, label);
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

Words CommandLine(const std::string& program, const std::string& arguments, const Words& more) {
  Words words{std::filesystem::read_symlink("/proc/self/exe").replace_filename(program).string()};
  for (const auto word : absl::StrSplit(arguments, ' ')) words.emplace_back(word);
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Measure Process(const Words& words, const std::string& answer) {
  return [=] { return TimeProcess(words, answer); };
}

Measure Fanout(const std::string& arguments, const std::string& answer) {
  return Process(CommandLine("fanout", arguments + " --json"), answer);
}

Measure OnThreads(int threads, const Job& job) {
  return Fanout(job.arguments + " -t " + std::to_string(threads), job.answer);
}

}  // namespace fanout::bench

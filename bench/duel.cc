#include "duel.h"

#include "common/text.h"
#include "process.h"

namespace fanout::bench {

void Duel(const std::string& name, const std::string& label, Goals goals, const Measure& baseline,
          const Measure& ours, Pace pace) {
  const auto both = [=] {
    Measurement theirs = baseline();
    Measurement own = ours();
    const double work_ratio =
        goals.is_per_state ? own.counters["items"] / theirs.counters["items"] : 1;
    own.counters.insert({{"baseline_seconds", theirs.seconds},
                         {"ratio", work_ratio * theirs.seconds / own.seconds},
                         {"goal", goals.ratio}});
    if (goals.bytes_per_state > 0) own.counters["goal_bytes_per_state"] = goals.bytes_per_state;
    if (goals.disk_bytes_per_state > 0)
      own.counters["goal_disk_bytes_per_state"] = goals.disk_bytes_per_state;
    if (goals.memory_share > 0) own.counters["goal_memory_share"] = goals.memory_share;
    if (own.counters.contains("peak_bytes") && theirs.counters.contains("peak_bytes")) {
      own.counters["memory_share"] = own.counters["peak_bytes"] / theirs.counters["peak_bytes"];
    }
    return own;
  };
  Register("target/" + name, both, pace, label);
}

Measure Timed(const std::function<double()>& work) {
  return [=] { return Time(work); };
}

Measurement TimeProcess(const Words& words, const std::string& answer, const std::string& input) {
  const Finished finished = RunProcess(words, input);
  Check(finished.output.find(answer) != std::string::npos);
  Measurement measurement{finished.seconds, {{"core_seconds", finished.core_seconds}}};
  for (const auto& [key, counter] :
       {std::pair("peak_bytes", "peak_bytes"), {"states", "items"}, {"disk_bytes", "disk_bytes"}}) {
    const double value = SumOf(key, finished.output.substr(0, finished.output.find('\n')));
    if (value > 0) measurement.counters[counter] = value;
  }
  if (measurement.counters.contains("items")) {
    measurement.counters["bytes_per_state"] =
        measurement.counters["peak_bytes"] / measurement.counters["items"];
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

std::string LayersInJson(const std::vector<uint64_t>& layers) {
  std::string json;
  for (const uint64_t size : layers) json += (json.empty() ? '[' : ',') + std::to_string(size);
  return json + ']';
}

Words WordsOf(Words launcher, const std::string& arguments) {
  for (const std::string_view word : text::Split(arguments, ' ')) launcher.emplace_back(word);
  return launcher;
}

Measure Command(Words launcher, const std::string& arguments, const std::string& answer) {
  return
      [=, words = WordsOf(std::move(launcher), arguments)] { return TimeProcess(words, answer); };
}

Measure Fanout(const std::string& arguments, const std::string& answer) {
  return Command({Sibling("fanout")}, arguments + " --json", answer);
}

}  // namespace fanout::bench

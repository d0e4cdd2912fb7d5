// Times a baseline and then fanout in each repetition, and records their ratio, so that both meet
// the same noise.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "harness.h"

namespace fanout::bench {

using Words = std::vector<std::string>;

struct Goals {
  double ratio = 0;  // None: it is there to compare like with like.
  double bytes_per_state = 0;
  bool is_per_state = false;  // The two do different amounts of work.
  double memory_share = 0;    // The most, of the baseline's.
  double disk_bytes_per_state = 0;
};

// Registers target/NAME.
void Duel(const std::string& name, const std::string& label, Goals goals, const Measure& baseline,
          const Measure& ours, Pace pace = Pace::kSlow);

Measure Timed(const std::function<double()>& work);

// A whole process, whose output must have `answer` in it. With --json, it also gives its memory.
Measurement TimeProcess(const Words& words, const std::string& answer,
                        const std::string& input = "");

// The sum of a key's values in a command's JSON.
double SumOf(const std::string& key, const std::string& records);

std::string LayersInJson(const std::vector<uint64_t>& layers);

// For all three, `arguments` are parted by spaces.
Words WordsOf(Words launcher, const std::string& arguments);
Measure Command(Words launcher, const std::string& arguments, const std::string& answer);
Measure Fanout(const std::string& arguments, const std::string& answer);

}  // namespace fanout::bench

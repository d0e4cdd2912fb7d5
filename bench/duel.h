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

// Rates are of states a second, for two jobs of different sizes.
enum class Compare { kTimes, kRates };

// Registers versus/NAME.
void Duel(const std::string& name, const std::string& label, const Measure& baseline,
          const Measure& ours, Pace pace = Pace::kSlow, Compare compare = Compare::kTimes);

Measure Timed(const std::function<double()>& work);

// A whole process, whose output must have `answer` in it. With --json, it also gives its memory.
Measurement TimeProcess(const Words& words, const std::string& answer,
                        const std::string& input = "");

// The sum of a key's values in a command's JSON.
double SumOf(const std::string& key, const std::string& records);

// For all three, `arguments` are parted by spaces.
Words WordsOf(Words launcher, const std::string& arguments);
Measure Command(Words launcher, const std::string& arguments, const std::string& answer);
Measure Fanout(const std::string& arguments, const std::string& answer);

// A question for the command, with its published answer as --json prints it.
struct Job {
  std::string title;
  std::string arguments;
  std::string answer;
};

std::string LayersInJson(const std::vector<uint64_t>& layers);
Job FifteenPuzzleJob(int depth, const std::string& store);
Job PancakesJob(int count);
Job SuperqueensJob(int size);

Measure OnThreads(int threads, const Job& job);

}  // namespace fanout::bench

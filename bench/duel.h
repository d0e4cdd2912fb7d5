// Times a baseline and then fanout in each repetition, so that both meet the same noise.
#pragma once

#include <string>
#include <vector>

#include "harness.h"
#include "workloads.h"

namespace fanout::bench {

using Words = std::vector<std::string>;

// Registers versus/NAME. The baseline's figures are recorded as baseline_seconds, and so on.
void Duel(const std::string& name, const std::string& label, const Measure& baseline,
          const Measure& ours, Pace pace = Pace::kSlow);

// A whole process, whose output must have `answer` in it. With --json, it also gives its memory.
Measurement TimeProcess(const Words& words, const std::string& answer,
                        const std::string& input = "");

// The sum of a key's values in a command's JSON.
double SumOf(const std::string& key, const std::string& records);

// Here and below, `arguments` are parted by spaces, and `program` was built beside this one.
Words CommandLine(const std::string& program, const std::string& arguments, const Words& more = {});

Measure Process(const Words& words, const std::string& answer);
Measure Fanout(const std::string& arguments, const std::string& answer);

// The job as a whole process.
Measure OnThreads(int threads, const Job& job);

}  // namespace fanout::bench

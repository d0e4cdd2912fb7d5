// Times whole processes.
#pragma once

#include <string>
#include <vector>

namespace fanout::bench {

struct Finished {
  std::string output;
  double seconds;
};

// Throws unless it exits with 0.
Finished RunProcess(std::vector<std::string> words, const std::string& input = "");

}  // namespace fanout::bench

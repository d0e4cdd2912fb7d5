// The baselines as a program, for timing whole processes.
#include <iostream>
#include <string>
#include <vector>

#include "baselines/baselines.h"

int main(int argc, char** argv) {
  namespace baselines = fanout::baselines;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string name = words.empty() ? "" : words.front();
  if (name == "rtg_textbook") {
    for (size_t i = 1; i < words.size(); ++i) {
      std::cout << "Part " << i << ": " << baselines::RtgTextbook(words[i]) << '\n';
    }
  } else if (name == "robots_textbook") {
    baselines::RobotsTextbook(std::cin, std::cout);
  } else if (name == "tiles_ida" || name == "pancake_ida") {
    (name == "tiles_ida" ? baselines::TilesIda : baselines::PancakeIda)(std::cin, std::cout);
  } else if ((name == "tiles_serial" || name == "pancake_blocks") && words.size() == 2) {
    const auto layers = name == "tiles_serial" ? baselines::TilesSerial : baselines::PancakeBlocks;
    int depth = 0;
    for (const uint64_t size : layers(std::stoi(words[1]))) {
      std::cout << depth++ << '\t' << size << '\n';
    }
  } else {
    std::cerr << "usage: baseline rtg_textbook STATE... | robots_textbook | tiles_serial DEPTH | "
                 "pancake_blocks N | tiles_ida | pancake_ida\n";
    return 2;
  }
  return 0;
}

// A user's program that saves its search: saved_switches FOLDER MAX_DEPTH [NAME]
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>

#include <fanout/search.h>

namespace {

struct Switches {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  void Successors(State state, auto&& visit) const {
    for (int at = 0; at < count; ++at) visit(state ^ (1U << at));
  }

  int count = 10;
};

}  // namespace

int main(int argc, char** argv) try {
  const auto found = fanout::ShortestPath(Switches{}, 0, 0x3ff,
                                          {.max_depth = std::stoi(argv[2]),
                                           .checkpoint = argv[1],
                                           .checkpoint_name = argc > 3 ? argv[3] : ""});
  std::cout << found.moves.value_or(-1) << (found.cost.resumed_states > 0 ? " resumed\n" : "\n");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

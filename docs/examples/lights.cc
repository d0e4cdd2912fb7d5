#include <cstdint>
#include <iostream>
#include <vector>

#include <fanout/search.h>

// Lights Out on 5 x 5. A state has a bit for each light, and a press toggles a cross of them.
struct Lights {
  using State = uint32_t;
  static constexpr bool kReversible = true;

  static void Successors(State lights, auto&& visit) {
    for (int light = 0; light < 25; ++light) {
      const State row = 0b11111U << (light / 5 * 5);
      const State press = 1U << light;
      const State cross =
          press | (((press << 1) | (press >> 1)) & row) | (press << 5) | (press >> 5);
      visit(lights ^ (cross % (1U << 25)));
    }
  }

  static uint64_t RankCount() { return 1U << 25; }
  static uint64_t Rank(State lights) { return lights; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  // A block is 64 ranks, so the first six lights are the place, and the others are the block.
  struct Blocks {
    std::vector<State> crosses;

    // Shuffle s toggles those of the first six lights that are in s.
    static std::vector<fanout::Shuffle> Shuffles() {
      std::vector<fanout::Shuffle> shuffles(64);
      for (unsigned toggled = 0; toggled < 64; ++toggled) {
        for (int place = 0; place < 64; ++place)
          shuffles[toggled].push_back(place ^ static_cast<int>(toggled));
      }
      return shuffles;
    }

    void Moves(uint64_t block, auto&& visit) const {
      for (const State cross : crosses) visit(block ^ (cross / 64), cross % 64);
    }
  };

  static Blocks RankBlocks() {
    Blocks blocks;
    Successors(0, [&](State cross) { blocks.crosses.push_back(cross); });
    return blocks;
  }
};

int main() {
  const auto table = fanout::Explore(Lights{}, 0, {.time_phases = true});
  std::cout << table.states << " positions, " << table.layers.size() - 1 << " presses at most\n";
  const fanout::SearchCost& cost = table.cost;
  std::cout << cost.time.count() << " s, " << cost.peak_bytes << " bytes\n";
  if (cost.phases) std::cout << cost.phases->generate.count() << " s generating\n";
}

// Random graphs whose edges come in blocks, as puzzles with RankBlocks.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "reference/graph.h"

namespace fanout::reference {

struct BlockGraph {
  std::vector<Shuffle> Shuffles() const { return shuffles; }

  void Moves(uint64_t block, auto&& visit) const {
    for (const auto& [next, shuffle] : moves[block]) visit(next, shuffle);
  }

  void AddMove(size_t from, size_t to, size_t shuffle) {
    moves[from].emplace_back(to, shuffle);
    const size_t size = shuffles[shuffle].size();
    for (size_t place = 0; place < size; ++place) {
      const int image = shuffles[shuffle][place];
      if (image == kNoPlace) continue;
      graph.AddEdge(static_cast<Vertex>((from * size) + place),
                    static_cast<Vertex>(to * size) + static_cast<Vertex>(image));
    }
  }

  Graph graph;
  std::vector<Shuffle>
      shuffles{};  // Each at an odd index undoes the one before, if that can be done.
  std::vector<std::vector<std::pair<size_t, size_t>>> moves{};
};

// The first shuffle keeps every place. The others leave some out; and unless the graph is to be
// reversible, they take some places to the same one.
inline BlockGraph RandomBlockGraph(std::mt19937& random, size_t blocks, size_t size,
                                   bool is_reversible) {
  BlockGraph made{{std::vector<std::vector<Vertex>>(blocks * size),
                   std::vector<std::vector<Vertex>>(blocks * size)}};
  Shuffle order(size);
  std::iota(order.begin(), order.end(), 0);
  for (size_t pair = 0; pair < 4; ++pair, std::ranges::shuffle(order, random)) {
    Shuffle shuffle = order;
    Shuffle inverse(size, kNoPlace);
    for (size_t place = 0; place < size; ++place) {
      if (pair > 0 && random() % 5 == 0)
        shuffle[place] = is_reversible || place % 2 == 0 ? kNoPlace : order[0];
      if (shuffle[place] != kNoPlace)
        inverse[static_cast<size_t>(shuffle[place])] = static_cast<int>(place);
    }
    made.shuffles.insert(made.shuffles.end(), {shuffle, inverse});
  }
  made.moves.resize(blocks);
  for (size_t move = 0; move < 3 * blocks; ++move) {
    const size_t from = random() % blocks;
    const size_t to = random() % blocks;
    const size_t shuffle = 2 * (random() % 4);
    made.AddMove(from, to, shuffle);
    if (is_reversible) made.AddMove(to, from, shuffle + 1);
  }
  return made;
}

template <typename Base>
struct WithBlocks : Base {
  explicit WithBlocks(const BlockGraph& made) : Base{{&made.graph}}, blocks(&made) {}

  BlockGraph RankBlocks() const { return *blocks; }

  const BlockGraph* blocks;
};

}  // namespace fanout::reference

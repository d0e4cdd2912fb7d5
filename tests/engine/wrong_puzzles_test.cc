// Puzzles that promise what is not true are caught, rather than given a wrong answer.
#include <gtest/gtest.h>

#include "fanout/search.h"
#include "reference/graph.h"
#include "support/helpers.h"

namespace fanout {
namespace {

// From vertex `first_one_way` on, its moves go only forwards.
reference::Graph Ring(reference::Vertex size, reference::Vertex first_one_way) {
  reference::Graph ring;
  ring.out.resize(size);
  ring.in.resize(size);
  for (reference::Vertex from = 0; from < size; ++from) {
    ring.AddEdge(from, (from + 1) % size);
    if (from < first_one_way) ring.AddEdge(from + 1, from);
  }
  return ring;
}

TEST(FalseReversible, IsCaughtWhereItWouldNeverEnd) {
  for (const auto& [size, first_one_way] : {std::pair(3U, 0U), {1000, 0}, {1000, 500}, {99, 98}}) {
    const reference::Graph ring = Ring(size, first_one_way);
    const reference::Reversible puzzle{{&ring}};
    EXPECT_TRUE(test::Throws<std::logic_error>(
        [&] { Explore(puzzle, 0, {.store = Store::kFrontier}); }, {"kReversible"}))
        << size << ' ' << first_one_way;
    EXPECT_EQ(Explore(puzzle, 0, {.store = Store::kHash}).states, size);
  }
  const reference::Graph ring = Ring(100000, 0);
  EXPECT_TRUE(test::Throws<std::logic_error>([&] { Explore(reference::Reversible{{&ring}}, 0); },
                                             {"kReversible"}));
}

struct Line {
  using State = int;
  static constexpr bool kReversible = true;

  static void Successors(int place, auto&& visit) {
    if (place > 0) visit(place - 1);
    if (place < 30) visit(place + 1);
  }

  int LowerBound(int from, int to) const {
    return (factor * std::abs(from - to)) + (from == bad_place ? 3 : 0);
  }

  int factor = 1;
  int bad_place = -1;
};

TEST(BoundThatIsTooHigh, IsCaughtOnThePathThatIsFound) {
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kBidirectional}) {
    const SearchOptions options{.algorithm = algorithm};
    EXPECT_EQ(ShortestPath(Line(), 0, 20, options).moves, 20);
    for (const Line& line : {Line{.factor = 2}, Line{.bad_place = 0}, Line{.bad_place = 7}}) {
      EXPECT_TRUE(test::Throws<std::logic_error>([&] { ShortestPath(line, 0, 20, options); },
                                                 {"LowerBound() is too high"}));
    }
  }
}

}  // namespace
}  // namespace fanout

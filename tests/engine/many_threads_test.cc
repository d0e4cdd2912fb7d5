// What lets many workers share a search or a count, and each store on 64 of them.
#include <algorithm>
#include <atomic>
#include <set>

#include <gtest/gtest.h>

#include "counting/run/unit_dealer.h"
#include "level/memory_pools.h"
#include "reference/blocks.h"
#include "support/expect_layers.h"
#include "support/helpers.h"
#include "system/numa.h"
#include "system/tasks.h"

namespace fanout::internal {
namespace {

constexpr int kManyThreads = 64;

TEST(ManyThreads, FindTheLayersWithEveryStore) {
  std::mt19937 random(1);
  const auto made = reference::RandomBlockGraph(random, 80, 120, true);
  const test::Setups many{{kManyThreads, toys::kAlwaysParallel}};
  for (const StoreInfo& info : Stores()) {
    SCOPED_TRACE(info.name);
    test::ExpectRightLayers(reference::Reversible{{&made.graph}}, info.store, 1, many);
  }
  test::ExpectRightLayers(reference::WithBlocks<reference::Reversible>(made), Store::kBits, 1,
                          many);
}

TEST(ManyThreads, FindThePathThatOneFinds) {
  const std::vector<uint64_t> start{0};
  const uint64_t goal = 0xFFF;
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kBidirectional}) {
    EXPECT_EQ(
        FindPath(toys::Cube{12}, std::span(start), {RunOf(goal)},
                 {.algorithm = algorithm, .threads = kManyThreads}, toys::kAlwaysParallel)
            .path,
        ShortestPath(toys::Cube{12}, start, goal, {.algorithm = algorithm, .threads = 1}).path);
  }
}

TEST(ManyThreads, PassOnAnException) {
  const auto fail = [](uint64_t state) {
    if (state == 0b11111) throw std::domain_error("from the puzzle");
  };
  const std::vector<uint64_t> start{0};
  const test::TempFolder folder;
  for (const StoreInfo& info : Stores()) {
    const SearchOptions options = folder.ForStore({.store = info.store, .threads = kManyThreads});
    EXPECT_THROW(
        FindLayers(toys::Cube{12, fail}, std::span(start), options, {}, toys::kAlwaysParallel),
        std::domain_error);
  }
}

TEST(ManyThreads, CountEachUnitOnceThroughStopsAndRestarts) {
  const test::TempFolder folder;
  CountResult result;
  while (!result.count)
    result = toys::CountSome(1500, {.threads = kManyThreads, .checkpoint = folder / "c"});
  EXPECT_EQ(result.count, toys::Strings().Total());
}

TEST(ThreadTeam, CallsEveryWorkerOnceWhenThereAreMoreThanItStartsThreads) {
  ThreadTeam team(300);
  std::vector<int> calls(team.size());
  team.Run([&](size_t worker) { ++calls[worker]; });
  EXPECT_EQ(calls, std::vector(300, 1));
}

TEST(ItemDealer, GivesEachWorkerItsOwnStretchFirstAndThenTheOthers) {
  ItemDealer dealer(10, 4);
  for (const size_t item : {0U, 3U, 5U, 8U})
    EXPECT_EQ(dealer.Next(ItemDealer::OwnerOf(item, 10, 4)), item);
  std::vector<size_t> rest;
  while (!dealer.IsDone()) rest.push_back(dealer.Next(2).value_or(10));
  EXPECT_EQ(rest, (std::vector<size_t>{6, 7, 9, 1, 2, 4}));
  EXPECT_EQ(dealer.Next(0), std::nullopt);
}

TEST(UnitDealer, CoversTheGapsOnceAndLeavesNoWorkerIdleBeforeTheEnd) {
  const TreeAdapter<toys::Strings> tree;
  const UnitNumbering numbering(tree, {});
  UnitDealer dealer(numbering, {{10, 4000}, {9000, 9001}}, 7);
  std::vector<int> times_dealt(9001);
  std::mt19937 random(1);
  while (const std::optional<UnitRange> range = dealer.NextRange(random() % 7, 3)) {
    for (UnitNumber unit = range->begin; unit < range->end; ++unit)
      ++times_dealt.at(static_cast<size_t>(unit));
  }
  for (size_t unit = 0; unit < times_dealt.size(); ++unit) {
    ASSERT_EQ(times_dealt[unit], (unit >= 10 && unit < 4000) || unit == 9000 ? 1 : 0) << unit;
  }
}

TEST(ChunkPool, LendsOneWorkersSparesToAnotherBeforeItGrows) {
  MemoryAccount account(0);
  ChunkPool pool(account, 64);
  pool.AllowWorkers(3);
  std::vector<std::byte*> chunks(1000);
  std::ranges::generate(chunks, [&] { return pool.Take(0); });
  const size_t bytes = account.slab_bytes();
  pool.Give(chunks, 1);
  std::ranges::generate(chunks, [&] { return pool.Take(2); });
  EXPECT_EQ(account.slab_bytes(), bytes);
  EXPECT_EQ(std::set(chunks.begin(), chunks.end()).size(), chunks.size());
}

TEST(NodeLayout, SpreadsATeamThatFillsTheMachineByEachNodesCores) {
  const test::TempFolder root;
  const std::filesystem::path nodes = root / "sys/devices/system/node";
  test::Write(nodes / "online", "0,2-3\n");
  test::Write(nodes / "node0/cpulist", "0-1,6-7\n");
  test::Write(nodes / "node2/cpulist", "\n");  // Memory alone.
  test::Write(nodes / "node3/cpulist", "2-5\n");
  const std::vector<int> allowed{1, 1, 1, 1, 0, 0, 1, 1};
  const auto nodes_of = [&](size_t workers) {
    const NodeLayout layout(workers, allowed, root / "");
    std::string digits;
    for (size_t worker = 0; worker < workers; ++worker)
      digits += std::to_string(layout.NodeOf(worker));
    return digits;
  };
  EXPECT_EQ(nodes_of(6), "000011");
  EXPECT_EQ(nodes_of(12), "000000001111");
  EXPECT_EQ(nodes_of(5), "00000");
  EXPECT_EQ(NodeLayout(8, allowed, root / "none").nodes(), 1);
}

TEST(NodeLayout, KeepsAThreadOnItsNodesCores) {
  const std::vector<int> allowed = CoreMask();
  if (AllowedCores() < 2) GTEST_SKIP() << "it takes two cores to stand for two nodes";
  const size_t last = allowed.size() - 1;
  const test::TempFolder root;
  test::Write(root / "sys/devices/system/node/online", "0-1\n");
  test::Write(root / "sys/devices/system/node/node0/cpulist", "0-" + std::to_string(last - 1));
  test::Write(root / "sys/devices/system/node/node1/cpulist", std::to_string(last));
  const auto workers = static_cast<size_t>(AllowedCores());
  const std::jthread bound([&] {
    NodeLayout(workers, allowed, root / "").BindThisThread(workers - 1);
    EXPECT_EQ(AllowedCores(), 1);
    EXPECT_EQ(CoreMask().size(), allowed.size());
  });
}

}  // namespace
}  // namespace fanout::internal

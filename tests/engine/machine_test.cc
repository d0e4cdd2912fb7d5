// What the engine may take of a machine: its memory, its cores and its threads.

#include "system/machine.h"

#include <atomic>
#include <cstring>
#include <latch>
#include <limits>
#include <list>

#include <absl/strings/str_format.h>
#include <gtest/gtest.h>

#include "fanout/internal/system/files.h"
#include "fanout/internal/system/memory.h"
#include "fanout/thread_team.h"
#include "level/memory_pools.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace fanout::internal {
namespace {

TEST(AvailableMemory, IsTheLeastOfTheMachineAndItsControlGroups) {
  const test::TempFolder root;
  test::Write(root / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    5000 kB\n");
  EXPECT_EQ(FreeBytes(root / ""), 5000 * 1024);

  test::Write(root / "proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
  test::Write(root / "sys/fs/cgroup/job/step/memory.max", "max\n");
  test::Write(root / "sys/fs/cgroup/job/memory.max", "900000\n");
  test::Write(root / "sys/fs/cgroup/job/memory.current", "500000\n");
  test::Write(root / "sys/fs/cgroup/job/memory.stat", "anon 1\ninactive_file 200000\n");
  EXPECT_EQ(FreeBytes(root / ""), 600000);

  test::Write(root / "sys/fs/cgroup/job/memory.high", "800000\n");
  EXPECT_EQ(FreeBytes(root / ""), 500000);

  test::Write(root / "sys/fs/cgroup/job/memory.stat", "inactive_file 200000\nactive_file 30000\n");
  EXPECT_EQ(FreeBytes(root / ""), 530000);

  test::Write(root / "sys/fs/cgroup/memory/old/memory.limit_in_bytes", "70000\n");
  EXPECT_EQ(FreeBytes(root / ""), 70000);

  test::Write(root / "sys/fs/cgroup/memory/old/memory.usage_in_bytes", "50000\n");
  test::Write(root / "sys/fs/cgroup/memory/old/memory.stat",
              "active_file 1\ntotal_inactive_file 2000\ntotal_active_file 300\n");
  EXPECT_EQ(FreeBytes(root / ""), 22300);
}

TEST(Slabs, ThatAreMadeInTurnShareAMapping) {
  MemoryAccount budget(std::numeric_limits<size_t>::max());
  std::list<Slab> slabs;
  while (slabs.size() < 200) slabs.emplace_back(budget, kHugePage);
  const std::string maps = test::Read("/proc/self/maps");
  const auto starts_mapping = [&](const Slab& slab) {
    const auto address = reinterpret_cast<uintptr_t>(slab.data());
    return maps.find(absl::StrFormat("\n%x-", address)) != std::string::npos;
  };
  EXPECT_LT(std::ranges::count_if(slabs, starts_mapping), 50);
}

TEST(Slabs, AreFarFewerThanLinuxAllowsMappingsAtAnySize) {
  for (const size_t workers : {size_t{1}, size_t{256}, size_t{ThreadTeam::kMaxThreads}}) {
    size_t slabs = 0;
    for (size_t bytes = kHugePage; bytes < size_t{16} << 40; ++slabs)
      bytes += ChunkSlabBytes(bytes, workers);
    EXPECT_LT(slabs, 65530 / 5);
  }
}

TEST(Files, AWriteThatFailsOnlyAtTheCloseIsAnError) {
  File file = OpenFile("/dev/full", "we");
  ASSERT_GE(std::fputs("still in the buffer", file.get()), 0);
  EXPECT_TRUE(test::Throws<std::system_error>(
      [&] { CloseWrittenFile(std::move(file), "1.scratch"); }, {"cannot write 1.scratch"}));
}

TEST(MemoryAccount, NeverGivesTwoThreadsTheSameRoom) {
  constexpr size_t kThreads = 6;
  constexpr size_t kSlabBytes = size_t{256} << 20;  // Never touched.
  // There would be room for two, if this were mistaken for a part of the first.
  MemoryAccount other(0);
  const Slab resident(other, kSlabBytes * 5 / 8);
  std::memset(resident.data(), 1, resident.size());
  for (int round = 0; round < 30; ++round) {
    MemoryAccount budget(ResidentBytes() + (kSlabBytes * 3 / 2));
    std::vector<std::list<Slab>> taken(kThreads);
    std::atomic<size_t> refusals = 0;
    std::latch start(kThreads);
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (std::list<Slab>& own : taken) {
      threads.emplace_back([&] {
        start.arrive_and_wait();
        try {
          own.emplace_back(budget, kSlabBytes);
        } catch (const std::bad_alloc&) {
          ++refusals;
        }
      });
    }
    threads.clear();
    ASSERT_EQ(refusals, kThreads - 1);
  }
}

TEST(Cores, AQuotaIsTheLeastOfTheControlGroupsRoundedUp) {
  const test::TempFolder root;
  test::Write(root / "proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/old\n0::/job/step\n");
  test::Write(root / "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  test::Write(root / "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "-1\n");
  test::Write(root / "sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(CoreQuota(root / ""), std::numeric_limits<int>::max());

  test::Write(root / "sys/fs/cgroup/job/cpu.max", "350000 100000\n");
  EXPECT_EQ(CoreQuota(root / ""), 4);

  test::Write(root / "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(CoreQuota(root / ""), 2);
}

TEST(Cores, AreSharedByTheProcessesThatMayRunOnThem) {
  EXPECT_EQ(ShareOfCores({1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1, 1}), 4);  // Bound to half a machine.
  EXPECT_EQ(ShareOfCores({1, 1, 1, 1, 1, 1}, {3, 3, 3, 3, 3, 3}), 2);  // Three that are not bound.
  EXPECT_EQ(ShareOfCores({0, 0, 1, 1}, {1, 1, 2, 2}), 1);
  EXPECT_EQ(ShareOfCores({1}, {5}), 1);
}

TEST(ThreadTeam, RunsMoreThreadsThanCoresAtOnceEveryTime) {
  for (const int extra : {1, 6, 3}) {
    const int threads = AvailableCores() + extra;
    std::atomic<int> arrived = 0;
    std::atomic<int> met_everyone = 0;
    ThreadTeam(threads).Run([&](size_t /*worker*/) {
      ++arrived;
      met_everyone += toys::WaitUntil([&] { return arrived == threads; }) ? 1 : 0;
    });
    EXPECT_EQ(met_everyone, threads);
  }
}

TEST(ThreadTeam, OutlivesTheThreadThatFirstRanIt) {
  ThreadTeam team(3);
  std::atomic<int> calls = 0;
  const auto run = [&] { team.Run([&](size_t /*worker*/) { ++calls; }); };
  std::thread(run).join();
  run();
  EXPECT_EQ(calls, 6);
}

TEST(ThreadTeam, LeavesNothingBehind) {
#ifdef FANOUT_IS_SANITIZED
  GTEST_SKIP() << "a sanitizer holds on to freed memory";
#endif
  const auto resident_after = [](int teams) {
    for (int team = 0; team < teams; ++team) ThreadTeam(AvailableCores() + 2).Run([](size_t) {});
    return ResidentBytes();
  };
  const size_t warmed_up = resident_after(20);
  EXPECT_LT(resident_after(200), warmed_up + (size_t{8} << 20));
}

}  // namespace
}  // namespace fanout::internal

// limit/...: how fast this machine's memory is, and how near each store comes to that.
#include <atomic>
#include <numeric>
#include <span>

#include "fanout/internal/system/memory.h"
#include "fanout/internal/system/mix.h"
#include "fanout/thread_team.h"
#include "harness.h"
#include "reference/published.h"
#include "workloads.h"

namespace fanout::bench {
namespace {

// Runs `read(words, part)` on all threads, over words that are each 1, so it must return how many
// it read.
Measurement TimeReads(size_t reads_per_part,
                      uint64_t (*read)(std::span<const uint64_t>, size_t, size_t)) {
  constexpr size_t kParts = 256;
  internal::MemoryAccount memory(0);
  const internal::Slab slab(memory, size_t{1} << BySize(24, 29, 30, 33));
  const std::span words(reinterpret_cast<uint64_t*>(slab.data()), slab.size() / sizeof(uint64_t));
  const size_t part_size = words.size() / kParts;
  const size_t reads = std::min(reads_per_part, part_size);
  ThreadTeam workers(MostThreads());
  workers.ForEach(kParts, [&](size_t part, size_t /*worker*/) {
    std::ranges::fill(words.subspan(part * part_size, part_size), 1);
  });
  return Time([&] {
    std::atomic<uint64_t> sum = 0;
    workers.ForEach(kParts,
                    [&](size_t part, size_t /*worker*/) { sum += read(words, part, reads); });
    Check(sum == kParts * reads);
    return static_cast<double>(sum);
  });
}

// No address depends on a load, so the misses overlap as much as the machine allows.
uint64_t ReadAtRandom(std::span<const uint64_t> words, size_t part, size_t reads) {
  uint64_t sum = 0;
  for (size_t i = part * reads; i < (part + 1) * reads; ++i) {
    sum += words[internal::Mix(i) & (words.size() - 1)];
  }
  return sum;
}

uint64_t ReadInOrder(std::span<const uint64_t> words, size_t part, size_t reads) {
  const auto own = words.subspan(part * reads, reads);
  return std::reduce(own.begin(), own.end());
}

}  // namespace

void RegisterMemoryLimit() {
  Register(
      "limit/random-reads",
      [] { return TimeReads(BySize<size_t>(1 << 10, 1 << 16, 1 << 17, 1 << 21), ReadAtRandom); },
      Pace::kSlow);
  Register("limit/streaming-reads", [] { return TimeReads(SIZE_MAX, ReadInOrder); }, Pace::kSlow);

  // The bits store moves blocks, and looks up no successors to compare with these.
  const int count = BySize(7, 10, 11, 12);
  const int depth = count - 2;
  const published::Layers layers = published::Pancakes(count);
  const auto probes =
      static_cast<double>(std::reduce(layers.begin(), layers.begin() + depth)) * (count - 1);
  for (const auto& store : {std::pair("hash", Store::kHash), {"frontier", Store::kFrontier}}) {
    const auto explore = [=] {
      ExplorePancakes(count, store.second, MostThreads(), depth);
      return probes;
    };
    Register(std::string("limit/") + store.first + "-store", Timed(explore), Pace::kSlow);
  }
}

}  // namespace fanout::bench

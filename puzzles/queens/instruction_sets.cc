#include "queens/instruction_sets.h"

#include <stdexcept>
#include <string>
#include <vector>

#include <absl/strings/str_join.h>

namespace fanout::queens {
namespace internal {
namespace {

// Asks the compiler's runtime, since loading Highway's library takes longer than a small count.
std::vector<Kernels> RunnableKernels() {
  std::vector<Kernels> kernels;
  const PairKernel portable_pairs{kPortable, CountPairsPortably};
#ifdef FANOUT_HAS_X86_KERNELS
  const PairKernel sse4_pairs{"sse4", CountPairsWithSse4};
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                        __builtin_cpu_supports("fma");
  // Highway calls the AVX-512 of Skylake AVX3, and that of Ice Lake, Zen 4 and later AVX3_DL.
  if (has_avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl")) {
    const bool is_later =
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
        __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
    const PairKernel pairs{"avx512", CountPairsWithAvx512};
    if (is_later)
      kernels.push_back({"avx512", CountWithAvx512, pairs, JoinWithAvx512, ColoursWithAvx512});
    kernels.push_back(
        {"avx512bw", CountWithAvx512bw, sse4_pairs, JoinWithAvx512bw, ColoursWithAvx512bw});
  }
  if (has_avx2)
    kernels.push_back({"avx2", CountWithAvx2, sse4_pairs, JoinWithAvx2, ColoursWithAvx2});
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) {
    kernels.push_back({"sse4", CountWithSse4, sse4_pairs, JoinWithSse4, ColoursWithSse4});
  }
#endif
#ifdef FANOUT_HAS_NEON_KERNELS  // Every arm64 processor has it.
  kernels.push_back({"neon", CountWithNeon, portable_pairs, JoinWithNeon, ColoursWithNeon});
#endif
#ifdef FANOUT_HAS_HIGHWAY
  kernels.push_back({kPortable, CountPortably, portable_pairs, JoinPortably, ColoursPortably});
#else
  kernels.push_back({kPortable, CountPortably, portable_pairs});
#endif
  return kernels;
}

}  // namespace

Kernels KernelsFor(std::string_view isa) {
  for (const Kernels& kernel : RunnableKernels()) {
    if (isa.empty() || isa == kernel.isa) return kernel;
  }
  throw std::invalid_argument("there is no instruction set \"" + std::string(isa) +
                              "\" here; this machine has " +
                              absl::StrJoin(InstructionSets(), ", "));
}

}  // namespace internal

std::vector<std::string> InstructionSets() {
  std::vector<std::string> names;
  for (const internal::Kernels& kernel : internal::RunnableKernels())
    names.emplace_back(kernel.isa);
  return names;
}

}  // namespace fanout::queens

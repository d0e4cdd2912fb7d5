#include "queens/lines/kernels/kernel.h"

#include <stdexcept>
#include <string>
#include <vector>

#include <absl/strings/str_join.h>

namespace fanout::queens {
namespace internal {
namespace {

// Asks the compiler's runtime, since loading Highway's library takes longer than a small count.
std::vector<Kernel> RunnableKernels() {
  std::vector<Kernel> kernels;
#ifdef FANOUT_KERNEL_AVX3_DL  // Highway's name for the AVX-512 of Ice Lake, Zen 4 and later.
  if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq")) {
    kernels.push_back({"avx512", CountWithAvx512});
  }
#endif
#ifdef FANOUT_KERNEL_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma")) {
    kernels.push_back({"avx2", CountWithAvx2});
  }
#endif
#ifdef FANOUT_KERNEL_SSE4
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) {
    kernels.push_back({"sse4", CountWithSse4});
  }
#endif
  kernels.push_back({kPortable, CountPortably});
  return kernels;
}

}  // namespace

Kernel KernelFor(std::string_view isa) {
  for (const Kernel& kernel : RunnableKernels()) {
    if (isa.empty() || isa == kernel.isa) return kernel;
  }
  throw std::invalid_argument("there is no instruction set \"" + std::string(isa) +
                              "\" here; this machine has " +
                              absl::StrJoin(InstructionSets(), ", "));
}

}  // namespace internal

std::vector<std::string> InstructionSets() {
  std::vector<std::string> names;
  for (const internal::Kernel& kernel : internal::RunnableKernels()) names.emplace_back(kernel.isa);
  return names;
}

}  // namespace fanout::queens

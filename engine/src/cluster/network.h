// Messages between the processes of a cluster, and the protocol that keeps a failure from hanging
// them.
//
// Every exchange opens with SwapStatus(), in which each process sends one number to each. A process
// that fails unwinds to Together(), which sends its failure in the next of those. Whatever exchange
// the others have reached, they hear it there and throw too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/cluster.h"

namespace fanout::internal {

template <typename T>
  requires std::is_trivially_copyable_v<T>
std::string_view BytesOf(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename T>
  requires std::is_trivially_copyable_v<T>
std::vector<T> ValuesOf(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
  return values;
}

class Network {
 public:
  // How this process shares its machine.
  struct Machine {
    size_t processes;
    int own_cores;
  };

  Network(size_t process, size_t processes, Machine machine)
      : process_(process), processes_(processes), machine_(machine) {}
  virtual ~Network() = default;

  size_t process() const { return process_; }
  size_t processes() const { return processes_; }
  const Machine& machine() const { return machine_; }

  // Runs `work` on this process. If it throws on any process, this throws on all of them.
  void Together(absl::FunctionRef<void()> work);

  // Sends `outgoing[r]` to each process r. Fills `incoming[r]` with what r sent here.
  void Exchange(std::span<const std::string_view> outgoing, std::vector<std::string>& incoming);

  // What each process passed.
  std::vector<std::string> Gather(std::string_view own);

  // What the first process passed.
  std::string Broadcast(std::string_view own);

  uint64_t Sum(uint64_t own);
  uint64_t Min(uint64_t own);

 protected:
  // Sends word r to process r and returns the word from each process. The wait may be long.
  virtual std::vector<uint64_t> SwapWords(std::span<const uint64_t> outgoing) = 0;

  // As Exchange(), with `incoming` already sized and every process ready.
  virtual void SwapBytes(std::span<const std::string_view> outgoing,
                         std::span<std::string> incoming) = 0;

 private:
  std::vector<uint64_t> SwapStatus(std::span<const uint64_t> outgoing);
  std::vector<uint64_t> SwapStatus(uint64_t own);
  [[noreturn]] void ThrowGravest(std::span<const uint64_t> answers, std::string_view own_message);

  size_t process_;
  size_t processes_;
  Machine machine_;
  std::exception_ptr shared_failure_;  // The last one that every process has heard of.
};

}  // namespace fanout::internal

// Messages between the ranks of a cluster, and the protocol that keeps a failure from hanging them.
//
// Every exchange opens with a roll call. A rank that fails unwinds to Together(), which answers the
// next roll call with its failure. Whatever exchange the others have reached, they hear it there
// and throw too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <absl/functional/function_ref.h>

#include "fanout/outcome.h"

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
  // How this rank shares its machine.
  struct Machine {
    size_t ranks;
    int own_cores;
  };

  Network(size_t rank, size_t size, Machine machine)
      : rank_(rank), size_(size), machine_(machine) {}
  virtual ~Network() = default;

  size_t rank() const { return rank_; }
  size_t size() const { return size_; }
  size_t ranks_on_machine() const { return machine_.ranks; }
  int own_cores() const { return machine_.own_cores; }

  // Runs `work` on this rank. If it throws on any rank, this throws on all of them.
  void Together(absl::FunctionRef<void()> work);

  // Sends `outgoing[r]` to each rank r. Fills `incoming[r]` with what r sent here.
  void Exchange(std::span<const std::string_view> outgoing, std::vector<std::string>& incoming);

  // What each rank passed.
  std::vector<std::string> Gather(std::string_view own);

  // What rank 0 passed.
  std::string Broadcast(std::string_view own);

  uint64_t Sum(uint64_t own);
  uint64_t Min(uint64_t own);

 protected:
  // Sends word r to rank r and returns the word from each rank. The wait may be long.
  virtual std::vector<uint64_t> SwapWords(std::span<const uint64_t> outgoing) = 0;

  // As Exchange(), with `incoming` already sized and every rank ready.
  virtual void SwapBytes(std::span<const std::string_view> outgoing,
                         std::span<std::string> incoming) = 0;

 private:
  std::vector<uint64_t> RollCall(std::span<const uint64_t> outgoing);
  std::vector<uint64_t> RollCall(uint64_t own);
  [[noreturn]] void ThrowGravest(std::span<const uint64_t> answers, std::string_view own_message);

  size_t rank_;
  size_t size_;
  Machine machine_;
  std::exception_ptr shared_failure_;  // The last one that every rank has heard of.
};

// Runs `work`, on all ranks together if there is a network. Returns the limit that stopped it, on
// this rank or another, if one did.
std::optional<Outcome> RunUntilLimit(Network* network, absl::FunctionRef<void()> work);

}  // namespace fanout::internal

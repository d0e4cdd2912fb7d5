// The engine's only door to MPI.
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include "cluster/network.h"
#include "fanout/mpi.h"
#include "system/machine.h"

namespace fanout {
namespace {

// MPI counts in `int`, so a large message goes in pieces.
constexpr size_t kMaxPieceBytes = size_t{1} << 30;

size_t Ask(int (*query)(MPI_Comm, int*), MPI_Comm communicator) {
  int answer = 0;
  query(communicator, &answer);
  return static_cast<size_t>(answer);
}

// Each core is shared by the processes that may run on it, and a quota by all that are on the
// machine.
internal::Network::Machine ShareOutMachine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const size_t processes = Ask(MPI_Comm_size, machine);
  const std::vector<int> allowed = internal::CoreMask();
  int cores = static_cast<int>(allowed.size());
  MPI_Allreduce(MPI_IN_PLACE, &cores, 1, MPI_INT, MPI_MAX, machine);
  std::vector<int> users = allowed;
  users.resize(static_cast<size_t>(cores));
  MPI_Allreduce(MPI_IN_PLACE, users.data(), cores, MPI_INT, MPI_SUM, machine);
  MPI_Comm_free(&machine);
  const int quota = std::max(internal::CoreQuota() / static_cast<int>(processes), 1);
  return {processes, std::min(internal::ShareOfCores(allowed, users), quota)};
}

bool HasMpiEnded() {
  int has_ended = 0;
  MPI_Finalized(&has_ended);
  return has_ended != 0;
}

// Starts MPI unless the program has, and ends it if it started it.
class MpiLifetime {
 public:
  MpiLifetime() {
    int level = 0;
    MPI_Initialized(&was_started_);
    if (was_started_ == 0) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  }
  ~MpiLifetime() {
    if (was_started_ == 0 && !HasMpiEnded()) MPI_Finalize();
  }

 private:
  int was_started_ = 0;
};

// MPI_Wait spins, which would take a core from the workers. This naps, and the longer it has waited
// the longer, so that it wakes late by only a fraction of the wait.
void WaitPolitely(std::vector<MPI_Request>& requests) {
  constexpr Seconds kLongestSpin{20e-6};
  constexpr Seconds kLongestSleep{0.002};
  const Stopwatch waiting;
  while (true) {
    int done = 0;
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
    if (done != 0) return;
    if (waiting.Elapsed() > kLongestSpin) {
      std::this_thread::sleep_for(std::min(waiting.Elapsed() / 8, kLongestSleep));
    }
  }
}

class MpiNetwork final : public internal::Network {
 public:
  explicit MpiNetwork(std::shared_ptr<const MpiLifetime> lifetime)
      : Network(Ask(MPI_Comm_rank, MPI_COMM_WORLD), Ask(MPI_Comm_size, MPI_COMM_WORLD),
                ShareOutMachine()),
        lifetime_(std::move(lifetime)) {
    MPI_Comm_dup(MPI_COMM_WORLD,
                 &communicator_);  // So that our messages never meet the program's own.
  }

  ~MpiNetwork() override {
    if (!HasMpiEnded()) MPI_Comm_free(&communicator_);
  }

 private:
  std::vector<uint64_t> SwapWords(std::span<const uint64_t> outgoing) override {
    std::vector<uint64_t> incoming(processes());
    std::vector<MPI_Request> request(1);
    MPI_Ialltoall(outgoing.data(), 1, MPI_UINT64_T, incoming.data(), 1, MPI_UINT64_T, communicator_,
                  request.data());
    WaitPolitely(request);
    return incoming;
  }

  void SwapBytes(std::span<const std::string_view> outgoing,
                 std::span<std::string> incoming) override {
    std::vector<MPI_Request> requests;
    size_t bytes = 0;
    const auto in_pieces = [&](auto start, auto& message, size_t process) {
      for (size_t offset = 0; offset < message.size(); offset += kMaxPieceBytes) {
        const auto length = static_cast<int>(std::min(kMaxPieceBytes, message.size() - offset));
        start(message.data() + offset, length, MPI_BYTE, static_cast<int>(process), 0,
              communicator_, &requests.emplace_back());
      }
      bytes += message.size();
    };
    for (size_t process = 0; process < processes(); ++process)
      in_pieces(MPI_Irecv, incoming[process], process);
    for (size_t process = 0; process < processes(); ++process)
      in_pieces(MPI_Isend, outgoing[process], process);
    // Bulk data moves only while MPI is being called, and the workers are waiting for it anyway.
    constexpr size_t kBulkBytes = size_t{1} << 16;
    if (bytes < kBulkBytes) {
      WaitPolitely(requests);
    } else {
      MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    }
  }

  std::shared_ptr<const MpiLifetime> lifetime_;
  MPI_Comm communicator_ = MPI_COMM_NULL;
};

}  // namespace

Cluster JoinMpiCluster() {
  if (HasMpiEnded()) throw std::runtime_error("MPI has been finalized, and cannot start again");
  // MPI can start only once, so it lasts until the program and every cluster have ended. A process
  // that calls exit() with a cluster alive does not end it, which would wait for the other
  // processes.
  static const auto kLifetime = std::make_shared<const MpiLifetime>();
  // One thread at a time calls MPI, but a count's supervisor is not the main thread.
  int level = MPI_THREAD_SINGLE;
  MPI_Query_thread(&level);
  if (level < MPI_THREAD_SERIALIZED) {
    throw std::runtime_error("fanout needs MPI to be started with at least MPI_THREAD_SERIALIZED");
  }
  return Cluster(std::make_shared<MpiNetwork>(kLifetime));
}

}  // namespace fanout

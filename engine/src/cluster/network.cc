#include "cluster/network.h"

#include <algorithm>
#include <new>
#include <numeric>
#include <stdexcept>

namespace fanout {
namespace internal {
namespace {

// An answer in SwapStatus() is a plain number, or a failure above every number. Graver failures
// are larger: kFailed + an Outcome for a limit, then bad input, then any other error.
constexpr uint64_t kFailed = uint64_t{1} << 63;
constexpr uint64_t kBadInput = kFailed + 100;
constexpr uint64_t kError = kFailed + 101;

// Failures are told with messages of one size, so that no process needs to learn a length first.
constexpr size_t kMessageBytes = 1024;

struct Failure {
  uint64_t answer;
  std::string message;
};

Failure CurrentFailure() {
  try {
    throw;
  } catch (const StoppedAtLimit& stopped) {
    return {kFailed + static_cast<uint64_t>(stopped.outcome()), ""};
  } catch (const std::bad_alloc&) {
    return {kFailed + static_cast<uint64_t>(Outcome::kMemoryLimit), ""};
  } catch (const std::invalid_argument& error) {
    return {kBadInput, error.what()};
  } catch (const std::exception& error) {
    return {kError, error.what()};
  } catch (...) {
    return {kError, "an unknown exception"};
  }
}

std::exception_ptr ExceptionFor(const Failure& failure) {
  if (failure.answer == kError) return std::make_exception_ptr(std::runtime_error(failure.message));
  if (failure.answer == kBadInput) {
    return std::make_exception_ptr(std::invalid_argument(failure.message));
  }
  return std::make_exception_ptr(StoppedAtLimit(static_cast<Outcome>(failure.answer - kFailed)));
}

}  // namespace

void Network::Together(absl::FunctionRef<void()> work) {
  try {
    work();
    SwapStatus(0);
  } catch (...) {
    if (std::current_exception() == shared_failure_) throw;
    const Failure own = CurrentFailure();
    ThrowGravest(SwapWords(std::vector(processes_, own.answer)), own.message);
  }
}

void Network::ThrowGravest(std::span<const uint64_t> answers, std::string_view own_message) {
  std::string padded(own_message);
  padded.resize(kMessageBytes);
  std::vector messages(processes_, padded);
  SwapBytes(std::vector<std::string_view>(processes_, padded), messages);

  const auto teller = static_cast<size_t>(std::ranges::max_element(answers) - answers.begin());
  const std::string& message = messages[teller];
  shared_failure_ = teller == process_
                        ? std::current_exception()
                        : ExceptionFor({answers[teller], message.substr(0, message.find('\0'))});
  std::rethrow_exception(shared_failure_);
}

std::vector<uint64_t> Network::SwapStatus(std::span<const uint64_t> outgoing) {
  std::vector<uint64_t> answers = SwapWords(outgoing);
  if (std::ranges::max(answers) >= kFailed) ThrowGravest(answers, "");
  return answers;
}

std::vector<uint64_t> Network::SwapStatus(uint64_t own) {
  return SwapStatus(std::vector(processes_, own));
}

void Network::Exchange(std::span<const std::string_view> outgoing,
                       std::vector<std::string>& incoming) {
  std::vector<uint64_t> sizes(processes_);
  std::ranges::transform(outgoing, sizes.begin(), &std::string_view::size);
  sizes = SwapStatus(sizes);
  incoming.resize(processes_);
  for (size_t process = 0; process < processes_; ++process)
    incoming[process].resize(sizes[process]);
  SwapStatus(0);  // Making room may have failed somewhere.
  SwapBytes(outgoing, incoming);
}

std::vector<std::string> Network::Gather(std::string_view own) {
  std::vector<std::string> all;
  Exchange(std::vector(processes_, own), all);
  return all;
}

std::string Network::Broadcast(std::string_view own) {
  return std::move(Gather(process_ == 0 ? own : std::string_view()).front());
}

uint64_t Network::Sum(uint64_t own) {
  const std::vector<uint64_t> all = SwapStatus(own);
  return std::reduce(all.begin(), all.end());
}

uint64_t Network::Min(uint64_t own) { return std::ranges::min(SwapStatus(own)); }

}  // namespace internal

int Cluster::rank() const { return static_cast<int>(network_->process()); }
int Cluster::size() const { return static_cast<int>(network_->processes()); }
int Cluster::ranks_on_machine() const { return static_cast<int>(network_->machine().processes); }
int Cluster::cores() const { return network_->machine().own_cores; }
std::string Cluster::Broadcast(std::string_view bytes) const { return network_->Broadcast(bytes); }

internal::Network* internal::NetworkOf(const Cluster* cluster) {
  return cluster == nullptr ? nullptr : cluster->network_.get();
}

bool IsTrueOnAllRanks(const Cluster* cluster, bool own) {
  return cluster == nullptr ? own : internal::NetworkOf(cluster)->Min(own ? 1 : 0) == 1;
}

std::optional<Outcome> RunUntilLimit(const Cluster* cluster, absl::FunctionRef<void()> work) {
  try {
    cluster != nullptr ? internal::NetworkOf(cluster)->Together(work) : work();
    return std::nullopt;
  } catch (const StoppedAtLimit& stopped) {
    return stopped.outcome();
  } catch (const std::bad_alloc&) {
    return Outcome::kMemoryLimit;
  }
}

}  // namespace fanout

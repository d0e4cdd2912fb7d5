#include "cli/interrupt.h"

#include <fcntl.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>

namespace fanout::cli {
namespace {

// A handler may do next to nothing. It posts the semaphore, and a thread does the rest.
sem_t wake_up;
std::atomic<int> caught_signal = 0;

void Catch(int signal) {
  caught_signal = signal;
  sem_post(&wake_up);
}

void Handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

timespec After(Seconds wait) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  constexpr int64_t kBillion = 1'000'000'000;
  const auto nanoseconds =
      now.tv_nsec + static_cast<int64_t>(std::clamp(wait.count(), 0.0, 1e9) * 1e9);
  return {now.tv_sec + (nanoseconds / kBillion), nanoseconds % kBillion};
}

}  // namespace

Interrupt::Interrupt(Seconds time_limit) {
  sem_init(&wake_up, 0, 0);
  waiter_ = std::thread([this, deadline = After(time_limit)] {
    while (sem_clockwait(&wake_up, CLOCK_MONOTONIC, &deadline) != 0 && errno == EINTR) {
    }
    source_.request_stop();
  });
  for (const int signal : {SIGINT, SIGTERM}) Handle(signal, Catch);
}

Interrupt::~Interrupt() {
  sem_post(&wake_up);
  waiter_.join();
}

int Interrupt::caught() { return caught_signal; }

void PrepareProcess() {
  Handle(SIGPIPE, SIG_DFL);
  Handle(SIGXFSZ, SIG_IGN);  // The write then fails, and is reported.
  // Or the next file to be opened, perhaps a checkpoint, would be written to as that stream.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace fanout::cli

// Turns SIGINT and SIGTERM into a stop token, so that work ends cleanly and saves its checkpoint.
#pragma once

#include <stop_token>
#include <thread>

#include "fanout/outcome.h"

namespace fanout::cli {

// There is at most one at a time. Until it exists, signals end the process as usual.
class Interrupt {
 public:
  // The token also stops after `time_limit`.
  explicit Interrupt(Seconds time_limit);
  ~Interrupt();

  std::stop_token token() const { return source_.get_token(); }

  // The signal that was caught, or 0.
  static int caught();

 private:
  std::stop_source source_;
  std::thread waiter_;
};

// Settles what a closed pipe, a file-size limit and a closed standard stream will do.
void PrepareProcess();

}  // namespace fanout::cli

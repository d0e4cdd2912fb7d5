// The input that a user names or pipes in. A fault in reading it is std::invalid_argument.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <absl/functional/function_ref.h>

namespace fanout::cli {

// "-" is standard input. Calls `check_limits(bytes so far)` often, even while nothing comes.
std::string ReadInputFile(const std::string& path, size_t limit,
                          absl::FunctionRef<void(size_t)> check_limits);

// If standard input is a terminal, says what is `expected` instead of waiting for it.
void RequirePipedInput(std::string_view expected);

// Whether a file or a pipe on standard input has bytes to read. It reads none.
bool HasPipedInput();

}  // namespace fanout::cli

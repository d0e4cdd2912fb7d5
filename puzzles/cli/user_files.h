// The files that a user names. A fault in an input is std::invalid_argument, and one in an output
// is std::system_error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fanout::cli {

// "-" is standard input.
std::string ReadInputFile(const std::string& path, size_t limit);

// Standard input; but at a terminal, it says what is `expected` instead of waiting.
std::string ReadPipedInput(size_t limit, std::string_view expected);

// Finds, before any work is done, an output that is one of the inputs or that has no folder.
void CheckOutputFile(const std::string& path, const std::vector<std::string>& inputs);

// If this fails, a plain file keeps what it held.
void WriteOutputFile(const std::string& path, std::string_view bytes);

}  // namespace fanout::cli

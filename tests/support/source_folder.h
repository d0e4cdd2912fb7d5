// Where the examples and the fixtures are.
#pragma once

#include <filesystem>

namespace fanout::test {

// It is compiled apart, so that no other object differs from one clone to the next.
std::filesystem::path SourceFolder();

}  // namespace fanout::test

// What many tests need.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "fanout/search_options.h"

namespace fanout::test {

// A search takes ten times as long unoptimised or under a sanitizer, so there the sweeps take a
// sample.
#ifdef FANOUT_IS_SLOW_BUILD
inline constexpr size_t kSweepStep = 7;
#else
inline constexpr size_t kSweepStep = 1;
#endif

class TempFolder {
 public:
  // In memory if it can be, since the tests of checkpoints would wait for a disk many thousands of
  // times.
  TempFolder() {
    const std::filesystem::path home =
        access("/dev/shm", W_OK) == 0 ? "/dev/shm" : std::filesystem::temp_directory_path();
    std::string pattern = (home / "fanout-test-XXXXXX").string();
    path_ = mkdtemp(pattern.data());
  }
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  // The options, with a new checkpoint if their store needs one.
  SearchOptions ForStore(SearchOptions options) const {
    std::filesystem::remove_all(path_ / "layers");
    if (options.store == Store::kDisk) {
      options.checkpoint = path_ / "layers";
      options.checkpoint_data = "";  // Nothing goes on from it.
    }
    return options;
  }

 private:
  std::filesystem::path path_;
};

inline std::string Read(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

inline void Write(const std::filesystem::path& path, const std::string& bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

// Passes if `work` throws an Error whose message has each of the parts in it.
template <typename Error>
::testing::AssertionResult Throws(const std::function<void()>& work,
                                  const std::vector<std::string>& parts) {
  try {
    work();
  } catch (const Error& error) {
    const std::string message = error.what();
    for (const std::string& part : parts) {
      if (message.find(part) == std::string::npos) {
        return ::testing::AssertionFailure() << "no '" << part << "' in: " << message;
      }
    }
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace fanout::test

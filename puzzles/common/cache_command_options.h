// The options that say where tables are kept between runs.
#pragma once

#include <string>

#include "app/options.h"
#include "fanout/table_cache.h"

namespace fanout::app {

class CacheOptions {
 public:
  void AddTo(Options& options) {
    options.AddText("--cache DIR", folder_, "Keep large tables here (default: ~/.cache/fanout)");
    options.AddRead("--cache-limit SIZE", cache_.most_bytes, ReadBytes,
                    "The most that they may take (default: 4G)");
    options.AddFlag("--no-cache", is_off_, "Neither read nor keep any tables")
        .Excludes({"--cache", "--cache-limit"});
  }

  TableCache Cache() {
    if (!is_off_ && cache_.folder.empty())
      cache_.folder = folder_.empty() ? TableCache::UsersFolder() : std::filesystem::path(folder_);
    return cache_;
  }

 private:
  std::string folder_;
  bool is_off_ = false;
  TableCache cache_;
};

}  // namespace fanout::app

// Keeps tables between runs, in the folder that SearchOptions::cache names:
//
//   fanout::TableWork work(options);
//   if (!options.cache.Load(rules, table.bytes(), work)) {
//     Build(table, work);
//     options.cache.Save(rules, table.bytes(), work);
//   }
//
// `rules` is a text that decides every byte of the table, and is compared in full. A table can
// always be built again, so no fault of a file or of the folder is an error. Any number of
// processes may share a folder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace fanout {

class TableWork;

struct TableCache {
  struct Usage {
    size_t tables = 0;
    uint64_t bytes = 0;
  };

  // $XDG_CACHE_HOME/fanout, or ~/.cache/fanout; or empty, for a user with no home.
  static std::filesystem::path UsersFolder();

  // Whether Load() is likely to succeed.
  bool Has(std::string_view rules) const;

  // If it returns false, it may have overwritten the table. These two throw StoppedAtLimit.
  bool Load(std::string_view rules, std::span<std::byte> table, TableWork& work) const;
  // It makes room by removing the tables that were used least recently.
  void Save(std::string_view rules, std::span<const std::byte> table, TableWork& work) const;

  Usage usage() const;

  std::filesystem::path folder{};  // With none, nothing is kept.
  uint64_t most_bytes = uint64_t{4} << 30;
};

}  // namespace fanout

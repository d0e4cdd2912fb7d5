// fanout info
#include "app/command.h"
#include "common/cache_command_options.h"
#include "fanout/machine.h"
#include "fanout/queens.h"
#include "fanout/version.h"

namespace fanout::app {
namespace {

class InfoCommand final : public Command {
 public:
  void AddOptions(Options& options) override {
    AddBasicOptions(options);
    cache_options_.AddTo(options);
  }

  void Run() override {
    const size_t memory = AvailableBytes();
    const std::vector<std::string> instruction_sets = queens::InstructionSets();
    const TableCache cache = cache_options_.Cache();
    const TableCache::Usage usage = cache.usage();
    const std::string folder = text::Printable(cache.folder.string());
    const std::string cached =
        folder.empty() ? "none"
                       : absl::StrFormat("%s, with %s in %s of %s", folder,
                                         text::Counted(usage.tables, "table"),
                                         FormatBytes(usage.bytes), FormatBytes(cache.most_bytes));
    const Record record{{"version", kVersion},
                        {"threads", limits().threads()},
                        {"available_bytes", memory},
                        {"instruction_sets", instruction_sets},
                        {"cache_folder", folder.empty() ? Record() : Record(folder)},
                        {"cache_tables", usage.tables},
                        {"cache_bytes", usage.bytes},
                        {"cache_limit_bytes", cache.most_bytes}};
    answers().Take(
        {record,
         absl::StrFormat(
             "version: %s\nthreads: %d\nmemory: %s available\ninstruction sets: %s\ncache: %s\n",
             kVersion, limits().threads(), FormatBytes(memory),
             absl::StrJoin(instruction_sets, " "), cached)});
  }

 private:
  CacheOptions cache_options_;
};

}  // namespace

CommandInfo Info() {
  return {"info", "", Make<InfoCommand>,
          "Show the version, threads, memory, instruction sets and cache",
          R"(
info)"};
}

}  // namespace fanout::app

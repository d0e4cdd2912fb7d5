#include "saving/manifest.h"

#include <set>
#include <stdexcept>
#include <utility>

#include <absl/strings/str_format.h>

#include "system/checked_text.h"

namespace fanout::internal {
namespace {

constexpr const char* kManifestFormat = "fanout-search";
constexpr uint64_t kManifestVersion = 2;
constexpr std::array kSideKeys{"forward", "backward"};

// The first layer is the question's own, and only a table drops others: the oldest, and never one
// of the last two while it can go on.
void CheckFiles(const Manifest& manifest) {
  std::set<uint64_t> files;
  for (const std::vector<LayerEntry>& layers : manifest.sides) {
    for (size_t depth = 0; depth < layers.size(); ++depth) {
      const uint64_t file = layers[depth].file;
      const bool may_be_dropped = manifest.question.kind == "table" && files.empty() &&
                                  (depth + 2 < layers.size() || layers.back().states == 0);
      const bool is_possible =
          file == 0 ? depth == 0 || may_be_dropped
                    : depth > 0 && file <= manifest.files_made && files.insert(file).second;
      if (!is_possible) throw std::runtime_error("a layer's file is impossible");
    }
  }
}

}  // namespace

std::string FormatManifest(const Manifest& manifest) {
  const SearchQuestion& question = manifest.question;
  const RuleHashes rules = question.rules.value_or(RuleHashes());
  const PassState& pass = manifest.pass;
  std::string text = absl::StrFormat(
      "%s %d\nkind %s\nname %s\nfingerprint %d\ndata %d\nprogram %d\nranks %d\nstore %s\nfiles "
      "%d\n",
      kManifestFormat, kManifestVersion, question.kind, question.name, question.fingerprint,
      rules.data, rules.program, question.processes, manifest.store, manifest.files_made);
  absl::StrAppendFormat(&text, "pass %d %d %d %d %d %d\n", pass.threshold, pass.wanted_threshold,
                        pass.last_threshold, pass.last_states, pass.states_in_failed_passes,
                        pass.moves_at_least);
  for (size_t side = 0; side < kSideKeys.size(); ++side) {
    for (const auto [states, file, checksum] : manifest.sides[side])
      absl::StrAppendFormat(&text, "%s %d %d %d\n", kSideKeys[side], states, file, checksum);
  }
  return WithChecksum(std::move(text));
}

Manifest ParseManifest(std::string_view text, const std::string& file_name) {
  Manifest manifest;
  const auto read = [&](Lines& lines, uint64_t version) {
    lines.Read("kind", ' ', manifest.question.kind);
    lines.Read("name", ' ', manifest.question.name);
    lines.Read("fingerprint", ' ', manifest.question.fingerprint);
    if (version >= 2) {
      RuleHashes& rules = manifest.question.rules.emplace();
      lines.Read("data", ' ', rules.data);
      lines.Read("program", ' ', rules.program);
    }
    lines.Read("ranks", ' ', manifest.question.processes);
    lines.Read("store", ' ', manifest.store);
    lines.Read("files", ' ', manifest.files_made);
    PassState& pass = manifest.pass;
    lines.Read("pass", ' ', pass.threshold, pass.wanted_threshold, pass.last_threshold,
               pass.last_states, pass.states_in_failed_passes, pass.moves_at_least);
    for (size_t side = 0; side < kSideKeys.size(); ++side) {
      while (lines.NextIs(kSideKeys[side])) {
        auto& [states, file, checksum] = manifest.sides[side].emplace_back();
        lines.Read(kSideKeys[side], ' ', states, file, checksum);
      }
    }
    if (!lines.AtEnd()) throw std::runtime_error("a line is out of place");
    CheckFiles(manifest);
  };
  ReadCheckedText(text, file_name, kManifestFormat, kManifestVersion, read);
  return manifest;
}

}  // namespace fanout::internal

#include "cli/profile_row.h"

#include <algorithm>
#include <array>

namespace fanout::cli {
namespace {

std::string AnswerIn(const Record& record) {
  if (record["status"] == "stopped") {
    const std::string reason = record["reason"];
    return "stopped (" + reason + ')';
  }
  if (record.contains("paths")) return record["paths"];
  if (record.contains("moves")) return text::Counted(record["moves"].get<int>(), "move");
  if (record.contains("layers")) return text::Counted(record["layers"].size(), "layer");
  return record.value("count", record.value("subtotal", "no solution"));
}

std::optional<PhaseTimes> PhasesIn(const Record& record) {
  if (!record.contains("probe_seconds")) return std::nullopt;
  return PhaseTimes{Seconds(record["generate_seconds"]), Seconds(record["canonicalise_seconds"]),
                    Seconds(record["probe_seconds"])};
}

using Cells = std::vector<std::string>;

// Against the same method's first row, if both finished.
std::string SpeedUp(const std::vector<ProfileRow>& rows, const ProfileRow& row) {
  const ProfileRow& first = *std::ranges::find_if(rows, [&](const ProfileRow& other) {
    return other.question == row.question && other.method == row.method;
  });
  return first.is_stopped || row.is_stopped ? "-" : absl::StrFormat("%.2f", first.time / row.time);
}

Cells CellsOf(const std::vector<ProfileRow>& rows, const ProfileRow& row, bool is_search) {
  Cells cells{row.question,
              row.method,
              row.answer,
              std::to_string(row.threads),
              FormatDuration(row.time),
              SpeedUp(rows, row),
              row.peak_bytes ? FormatBytes(*row.peak_bytes) : "-"};
  if (!is_search) {
    cells.push_back(FormatDuration(row.core_time));
    return cells;
  }
  cells.push_back(std::to_string(row.states));
  const std::optional<double> each = row.BytesPerState();
  cells.push_back(each ? FormatAmount(*each) : "-");
  const PhaseTimes phases = row.phases.value_or(PhaseTimes());
  for (const Seconds time : {phases.generate, phases.canonicalise, phases.probe}) {
    cells.push_back(time == Seconds(0) ? "-" : FormatDuration(time));
  }
  return cells;
}

}  // namespace

ProfileRow::ProfileRow(const Record& record)
    : threads(record["threads"]),
      answer(AnswerIn(record)),
      is_stopped(record["status"] == "stopped"),
      time(record["seconds"]),
      phases(PhasesIn(record)),
      states(record.value("states", uint64_t{0})),
      store_bytes(record.value("store_bytes", size_t{0})),
      core_time(record.value("core_seconds", 0.0)) {
  if (record.contains("part")) question = "Part " + record["part"].dump();
  if (record.contains("size")) question = "N = " + record["size"].dump();
  if (record.contains("peak_bytes")) peak_bytes = record["peak_bytes"];
  for (const auto& [key, kind] :
       {std::pair("store", "Store"), {"encoding", "Encoding"}, {"split", "Split"}}) {
    if (!record.contains(key)) continue;
    method_kind = kind;
    method = record[key];
  }
  if (record.contains("algorithm") && !record.contains("layers") && !record.contains("encoding")) {
    method_kind = "Algorithm";
    method = record["algorithm"];
  }
}

void ProfileRow::AddCase(const Record& record) {
  const ProfileRow other(record);
  ++cases;
  if (!is_stopped) answer = other.is_stopped ? other.answer : text::Counted(cases, "case");
  is_stopped = is_stopped || other.is_stopped;
  peak_bytes = other.peak_bytes;
  states += other.states;
  store_bytes += other.store_bytes;
  if (!phases || !other.phases) return;
  phases->generate += other.phases->generate;
  phases->canonicalise += other.phases->canonicalise;
  phases->probe += other.phases->probe;
}

std::optional<double> ProfileRow::BytesPerState() const {
  if (is_stopped || states == 0 || store_bytes == 0) return std::nullopt;
  return static_cast<double>(store_bytes) / static_cast<double>(states);
}

std::string ProfileTable(const std::vector<ProfileRow>& rows) {
  if (rows.empty()) return "";
  constexpr size_t kTextColumns = 3;
  const bool is_search = rows.front().method_kind != "Split";
  Cells header{"", rows.front().method_kind, "Answer", "Threads", "Time", "Speed-up", "Peak"};
  for (const char* name :
       is_search ? std::vector{"States", "Bytes/state", "Generate", "Canonicalise", "Probe"}
                 : std::vector{"Core time"}) {
    header.emplace_back(name);
  }
  std::vector<Cells> lines{header};
  for (const ProfileRow& row : rows) lines.push_back(CellsOf(rows, row, is_search));

  std::vector<int> widths(header.size());
  for (const Cells& line : lines) {
    for (size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
  }
  std::string table;
  for (const Cells& line : lines) {
    for (size_t i = widths.front() == 0 ? 1 : 0; i < line.size(); ++i) {
      absl::StrAppendFormat(&table, "%*s%s", i < kTextColumns ? -widths[i] : widths[i], line[i],
                            i + 1 < line.size() ? "  " : "\n");
    }
  }
  return table;
}

}  // namespace fanout::cli

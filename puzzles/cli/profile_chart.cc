// The chart of fanout profile: bars for each row's time, phases and memory.
#include <algorithm>
#include <array>

#include "cli/profile_row.h"

namespace fanout::cli {
namespace {

constexpr double kLabelWidth = 210;
constexpr double kBarsWidth = 360;
constexpr double kValueWidth = 210;
constexpr double kRowHeight = 20;
constexpr size_t kPlainColour = 7;

struct Bar {
  double length;
  std::string value;
  std::vector<double> shares{};  // Of the length, for each phase.
};

std::string LabelOf(const ProfileRow& row) {
  return (row.question.empty() ? "" : row.question + ", ") + row.method + ", " +
         text::Counted(row.threads, "thread");
}

void DrawBars(const std::string& caption, const std::vector<ProfileRow>& rows,
              const std::vector<Bar>& bars, size_t spare_rows, svg::Picture& picture) {
  picture.BeginPanel(caption, kLabelWidth + kBarsWidth + kValueWidth,
                     kRowHeight * static_cast<double>(rows.size() + spare_rows));
  const double longest = std::ranges::max(bars, {}, &Bar::length).length;
  for (size_t i = 0; i < rows.size(); ++i) {
    const double top = kRowHeight * static_cast<double>(i);
    const double width = longest > 0 ? kBarsWidth * bars[i].length / longest : 0;
    picture.AddText({kLabelWidth - 8, top + 12}, LabelOf(rows[i]), {{"text-anchor", "end"}});
    picture.AddRectangle({kLabelWidth, top}, {width, kRowHeight - 4}, svg::Colour(kPlainColour));
    double left = kLabelWidth;
    for (size_t phase = 0; phase < bars[i].shares.size(); ++phase) {
      picture.AddRectangle({left, top}, {width * bars[i].shares[phase], kRowHeight - 4},
                           svg::Colour(phase));
      left += width * bars[i].shares[phase];
    }
    picture.AddText({kLabelWidth + width + 6, top + 12},
                    bars[i].value + (rows[i].is_stopped ? ", " + rows[i].answer : ""));
  }
}

// All are of one length: times can differ a thousandfold, and a short bar would hide its phases.
Bar PhaseBar(const ProfileRow& row) {
  const auto [generate, canonicalise, probe] = row.phases.value_or(PhaseTimes());
  const Seconds all = generate + canonicalise + probe;
  if (all == Seconds(0)) return {0, "-"};
  return {1, FormatDuration(all), {generate / all, canonicalise / all, probe / all}};
}

Bar MemoryBar(const ProfileRow& row, bool is_search) {
  if (!is_search)
    return {static_cast<double>(row.peak_bytes.value_or(0)),
            row.peak_bytes ? FormatBytes(*row.peak_bytes) : "-"};
  const std::optional<double> each = row.BytesPerState();
  if (!each) return {0, "-"};
  return {*each, FormatAmount(*each) + " (" + FormatBytes(row.store_bytes) + ')'};
}

void DrawKey(double top, svg::Picture& picture) {
  double left = kLabelWidth;
  size_t phase = 0;
  for (const char* name : {"generate", "canonicalise", "probe"}) {
    picture.AddRectangle({left, top + 6}, {12, 12}, svg::Colour(phase++));
    picture.AddText({left + 17, top + 16}, name);
    left += kBarsWidth / 3;
  }
}

}  // namespace

void DrawProfile(const std::vector<ProfileRow>& rows, svg::Picture& picture) {
  if (rows.empty()) return;
  const bool is_search = rows.front().method_kind != "Split";
  std::vector<Bar> times;
  std::vector<Bar> phases;
  std::vector<Bar> memories;
  for (const ProfileRow& row : rows) {
    times.push_back({row.time.count(), FormatDuration(row.time)});
    phases.push_back(PhaseBar(row));
    memories.push_back(MemoryBar(row, is_search));
  }
  DrawBars("Time, in one run of each", rows, times, 0, picture);
  if (is_search) {
    DrawBars("The phases' shares, over all threads", rows, phases, 1, picture);
    DrawKey(kRowHeight * static_cast<double>(rows.size()), picture);
  }
  DrawBars(is_search ? "Bytes a state" : "Peak memory", rows, memories, 0, picture);
}

}  // namespace fanout::cli

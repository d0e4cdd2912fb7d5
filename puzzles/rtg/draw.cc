#include "rtg/draw.h"

#include <algorithm>
#include <set>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "common/text.h"

namespace fanout::rtg::drawing {
namespace {

std::string DescribeLoad(const Trip& trip, const std::vector<std::string>& elements) {
  return absl::StrJoin(trip.items, ", ", [&](std::string* text, Item item) {
    text->append(elements[item.pair]).append(item.is_chip ? " microchip" : " generator");
  });
}

constexpr double kLabelWidth = 56;
constexpr double kStepWidth = 18;
constexpr double kItemPitch = 7;

// Each floor is a band, and each item keeps its own track within whichever band it is in.
struct Chart {
  double BandHeight() const { return kItemPitch * static_cast<double>((2 * pairs) + 2); }
  double BandTop(int floor) const { return (floors - floor) * BandHeight(); }
  double TrackY(int floor, size_t item) const {
    return BandTop(floor) + (kItemPitch * (static_cast<double>(item) + 1.5));
  }
  static double StepX(size_t step) {
    return kLabelWidth + (kStepWidth * (static_cast<double>(step) + 0.5));
  }

  int floors;
  size_t pairs;
};

void DrawItem(const Chart& chart, const std::vector<Layout>& path, size_t item,
              svg::Picture& picture) {
  const bool is_chip = item % 2 == 1;
  std::vector<svg::Point> points;
  for (size_t step = 0; step < path.size(); ++step) {
    const Pair pair = path[step].pairs[item / 2];
    const double y = chart.TrackY(is_chip ? pair.chip : pair.generator, item);
    points.push_back({Chart::StepX(step) - 4, y});
    points.push_back({Chart::StepX(step) + 4, y});
  }
  picture.AddPath(points, svg::Colour(item / 2), is_chip ? 1.2 : 3);
}

}  // namespace

std::vector<std::string> NamesFor(const Input& input, size_t pairs) {
  std::vector<std::string> names = input.elements;
  std::set<std::string> taken;
  for (const std::string& name : names) taken.insert(text::FoldCase(name));
  const size_t given = input.facility.start.pairs.size();
  for (size_t number = 1; names.size() < given; ++number) {
    names.push_back("pair" + std::to_string(number));
  }
  for (size_t number = 1; names.size() < pairs; ++number) {
    const std::string name = "extra" + std::to_string(number);
    if (!taken.contains(name)) names.push_back(name);
  }
  return names;
}

std::string DescribeTrips(const std::vector<Trip>& trips,
                          const std::vector<std::string>& elements) {
  return absl::StrJoin(trips, "; ", [&](std::string* text, const Trip& trip) {
    text->append(trip.is_up ? "up " : "down ").append(DescribeLoad(trip, elements));
  });
}

std::string DrawStep(const Solution& solution, size_t step, int floors,
                     const std::vector<std::string>& elements) {
  const Layout& layout = solution.path[step];
  std::string drawing = "Start";
  if (step > 0) {
    const Trip& trip = solution.trips[step - 1];
    drawing = absl::StrFormat("Move %d: %s to floor %d with %s", step, trip.is_up ? "up" : "down",
                              layout.elevator, DescribeLoad(trip, elements));
  }
  for (int floor = floors; floor >= 1; --floor) {
    drawing += "\nF" + std::to_string(floor) + (layout.elevator == floor ? " E" : " .");
    for (size_t i = 0; i < elements.size(); ++i) {
      const bool has_generator = layout.pairs[i].generator == floor;
      const bool has_chip = layout.pairs[i].chip == floor;
      drawing += "  ";
      drawing += has_generator || has_chip
                     ? elements[i] + ':'
                     : std::string(text::CharacterCount(elements[i]) + 1, ' ');
      drawing += has_generator ? 'G' : '.';
      drawing += has_chip ? 'M' : '.';
    }
  }
  return drawing + "\n\n";
}

void DrawChart(const std::vector<Layout>& path, int floors,
               const std::vector<std::string>& elements, const std::string& caption,
               svg::Picture& picture) {
  constexpr double kLegendPitch = 18;
  const Chart chart{floors, elements.size()};
  const double right = Chart::StepX(path.size()) - (kStepWidth / 2);
  const double bottom = chart.BandTop(0);
  size_t longest_name = 20;
  for (const std::string& name : elements) {
    longest_name = std::max(longest_name, text::CharacterCount(name) + 3);
  }
  picture.BeginPanel(
      caption, right + 20 + (7.5 * static_cast<double>(longest_name)),
      std::max(bottom + 36, kLegendPitch * static_cast<double>(elements.size() + 5)));

  for (int floor = 1; floor <= floors; ++floor) {
    picture.AddRectangle({kLabelWidth, chart.BandTop(floor)},
                         {right - kLabelWidth, chart.BandHeight()},
                         floor % 2 == 0 ? "#eeeeee" : "#fafafa");
    picture.AddText({0, chart.BandTop(floor) + (chart.BandHeight() / 2) + 4},
                    "Floor " + std::to_string(floor));
  }
  const svg::Attribute centred("text-anchor", "middle");
  for (size_t step = 0; step < path.size(); ++step) {
    const double x = Chart::StepX(step);
    picture.AddRectangle({x - 6, chart.BandTop(path[step].elevator) + 2},
                         {12, chart.BandHeight() - 4}, "#ffe9a8", {{"rx", 3}});
    if (step % 5 == 0) picture.AddText({x, bottom + 15}, std::to_string(step), {centred});
  }
  picture.AddText({(kLabelWidth + right) / 2, bottom + 32}, "moves", {centred});
  for (size_t item = 0; item < 2 * elements.size(); ++item) DrawItem(chart, path, item, picture);

  double y = 0;
  for (size_t i = 0; i < elements.size(); ++i) {
    picture.AddText({right + 14, y += kLegendPitch}, elements[i],
                    {{"fill", svg::Colour(i)}, {"font-weight", "bold"}});
  }
  y += kLegendPitch / 2;
  for (const char* key : {"thick line: generator", "thin line: microchip", "yellow: elevator"}) {
    picture.AddText({right + 14, y += kLegendPitch}, key);
  }
}

}  // namespace fanout::rtg::drawing

#include "queens/draw.h"

#include <algorithm>

#include "queens/question.h"

namespace fanout::queens::drawing {

std::string DrawBoard(const Placement& placement) {
  const size_t stride = placement.size() + 1;
  std::string drawing(placement.size() * stride, '.');
  for (size_t row = 0; row < placement.size(); ++row) {
    if (placement[row] != kEmptyRow) {
      drawing[(row * stride) + static_cast<size_t>(placement[row])] = 'Q';
    }
    drawing[(row * stride) + placement.size()] = '\n';
  }
  return drawing;
}

void DrawPicture(const Question& question, const Placement& placement, const std::string& remark,
                 svg::Picture& picture) {
  const auto size = static_cast<double>(placement.size());
  const double square = std::min(36.0, 1000 / size);
  const double side = size * square;
  const bool shows_squares = square >= 8;
  picture.BeginPanel(internal::Describe(question) + ": " + remark, side, side);
  picture.AddRectangle({}, {side, side}, "#f3ead8", {{"stroke", "#444444"}});
  for (size_t row = 0; row < placement.size(); ++row) {
    const double y = (static_cast<double>(row) + 0.5) * square;
    if (shows_squares) {  // A row's dark squares are one dashed line.
      picture.Add("line", {{"x1", row % 2 == 0 ? square : 0}, {"y1", y}, {"x2", side}, {"y2", y}},
                  {{"stroke", "#cdb78f"}, {"stroke-width", square}, {"stroke-dasharray", square}});
    }
    if (placement[row] == kEmptyRow) continue;
    picture.AddCircle({(placement[row] + 0.5) * square, y}, std::max(0.34 * square, 1.0),
                      svg::Colour(0));
  }
}

}  // namespace fanout::queens::drawing

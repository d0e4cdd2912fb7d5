// Shows a Going Together solution, as text or as a picture.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/svg.h"
#include "fanout/robots.h"

namespace fanout::robots::drawing {

// Writes the maze at the start and after each command, until `write` returns false. A robot on an
// exit is a small letter.
void DrawSteps(const Maze& maze, std::string_view commands,
               const std::function<bool(std::string_view)>& write);

void DrawTrails(const Maze& maze, std::string_view commands, const std::string& caption,
                svg::Picture& picture);

}  // namespace fanout::robots::drawing

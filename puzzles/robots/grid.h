// A maze with its open cells numbered in reading order, and the rules of movement on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "fanout/robots.h"

namespace fanout::robots::internal {

inline constexpr size_t kMaxRobots = 8;
inline constexpr size_t kMaxSide = 255;

// A command is an index into this.
inline constexpr std::string_view kCommands = "NESW";
constexpr size_t Opposite(size_t command) { return command ^ 2; }

using Cell = uint16_t;

// Where the robots stand. Places past the last robot hold 0.
using Cells = std::array<Cell, kMaxRobots>;

struct Fault {
  size_t row;
  std::string cause;
  bool is_of_whole_maze = false;
};

std::optional<Fault> FindFault(const Maze& maze, size_t width);

class Grid {
 public:
  struct Place {
    uint8_t row;
    uint8_t column;
  };

  // Throws std::invalid_argument if the maze has a fault.
  explicit Grid(const Maze& maze);

  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  size_t cell_count() const { return places_.size(); }
  size_t robots() const { return names_.size(); }
  const std::string& names() const { return names_; }  // In the order of start().
  const Cells& start() const { return start_; }
  const Cells& exits() const { return exits_; }
  Place PlaceOf(Cell cell) const { return places_[cell]; }

  // The cell itself, if a wall or the edge is in the way.
  Cell Next(Cell cell, size_t command) const { return next_[cell][command]; }

  // Each robot keeps its index.
  Cells Step(const Cells& from, size_t command) const {
    Cells to{};
    for (size_t i = 0; i < robots(); ++i) to[i] = Next(from[i], command);
    // Two can meet only where one has stayed put. Then so does the other, which may stop a third.
    for (bool stopped_one = true; stopped_one;) {
      stopped_one = false;
      for (size_t i = 1; i < robots(); ++i) {
        for (size_t j = 0; j < i; ++j) {
          if (to[i] != to[j]) continue;
          to[i] = from[i];
          to[j] = from[j];
          stopped_one = true;
        }
      }
    }
    return to;
  }

  // Visits every position from which the command leads to `to`. Each robot either came from the
  // cell behind it or stayed; and one that stayed was blocked then, so it is blocked now too.
  template <typename Visit>
  void StepBack(const Cells& to, size_t command, Visit visit) const {
    const Cells again = Step(to, command);
    unsigned may_stay = 0;
    for (size_t i = 0; i < robots(); ++i) may_stay |= again[i] == to[i] ? 1U << i : 0;
    for (unsigned stay = may_stay;; stay = (stay - 1) & may_stay) {
      if (const std::optional<Cells> from = Origin(to, command, stay)) visit(*from);
      if (stay == 0) break;
    }
  }

  Cells Sorted(Cells cells) const {
    for (size_t i = 1; i < robots(); ++i) {
      for (size_t j = i; j > 0; --j) {
        std::tie(cells[j - 1], cells[j]) = std::minmax({cells[j - 1], cells[j]});
      }
    }
    return cells;
  }

  // No robot moves more than a cell at a time. So the greatest distance of a robot from its nearest
  // exit changes by at most one with each command, and so does that from its nearest starting cell.
  int LowerBound(const Cells& from, const Cells& to) const {
    return std::max(std::abs(Furthest(from, to_exit_) - Furthest(to, to_exit_)),
                    std::abs(Furthest(from, to_start_) - Furthest(to, to_start_)));
  }

  // Robots never leave their room, so there is no solution unless each room has an exit for each.
  bool RoomsHaveEnoughExits() const;

 private:
  using Distances = std::vector<uint16_t>;

  Distances DistancesFrom(const Cells& sources, size_t count) const;

  int Furthest(const Cells& cells, const Distances& distances) const {
    int furthest = 0;
    for (size_t i = 0; i < robots(); ++i) furthest = std::max<int>(furthest, distances[cells[i]]);
    return furthest;
  }

  // Where the robots were, if just those in the mask `stay` stayed put, and if that can be.
  std::optional<Cells> Origin(const Cells& to, size_t command, unsigned stay) const {
    const auto stays = [stay](size_t robot) { return ((stay >> robot) & 1) != 0; };
    Cells from{};
    for (size_t i = 0; i < robots(); ++i) {
      from[i] = stays(i) ? to[i] : Next(to[i], Opposite(command));
      if (!stays(i) && from[i] == to[i]) return std::nullopt;
      for (size_t ahead = 0; stays(i) && ahead < robots(); ++ahead) {
        if (to[ahead] == Next(to[i], command) && !stays(ahead)) return std::nullopt;
      }
    }
    return from;
  }

  size_t rows_;
  size_t columns_;
  std::vector<Place> places_;
  std::vector<std::array<Cell, 4>> next_;
  std::string names_;
  Cells start_{};
  Cells exits_{};
  Distances to_exit_;
  Distances to_start_;
};

}  // namespace fanout::robots::internal

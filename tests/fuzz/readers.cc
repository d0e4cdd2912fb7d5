// libFuzzer's entry. A reader must refuse its input with its own kind of error, or accept it and
// give something that is valid and survives a round trip.
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/permutation.h"
#include "counting/checkpoint/checkpoint.h"
#include "fanout/pancake.h"
#include "fanout/text.h"
#include "fanout/tiles.h"
#include "fanout/twisty.h"
#include "robots/grid.h"
#include "rtg/check.h"
#include "rtg/rules.h"
#include "saving/manifest.h"
#include "system/checked_text.h"
#include "twisty/command/kpuzzle.h"

namespace fanout {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

// Runs `check` on what `read` returns, unless that throws an Error.
template <typename Error>
void IfAccepted(auto read, auto check) {
  decltype(read()) result;
  try {
    result = read();
  } catch (const Error&) {
    return;
  }
  check(result);
}

void FuzzRtg(std::string_view bytes) {
  IfAccepted<InputError>([&] { return rtg::Parse(bytes); },
                         [](const rtg::Input& input) {
                           rtg::internal::CheckFacility(input.facility);
                           Require(rtg::Parse(rtg::ToDigits(input.facility.start)).facility.start ==
                                   input.facility.start);
                           for (const std::string& name : input.elements) {
                             Require(!name.empty() && text::Normalise(name) == name + '\n');
                           }
                         });
}

// Legal moves can be undone, so they must lead to layouts that can be solved.
void FuzzRtgMoves(std::string_view bytes) {
  const rtg::Facility facility = rtg::Parse("21,31").facility;
  const auto solve = [](const rtg::Facility& later) {
    rtg::Solution solution = rtg::FindTrips(later);
    Require(solution.moves.has_value());
    return solution;
  };
  IfAccepted<InputError>(
      [&] { return rtg::checking::Judge(facility, {"neon", "boron"}, bytes, 1, solve); },
      [](const rtg::checking::Judgement& judgement) {
        Require(judgement.move.value_or(0) <= judgement.legal_moves + 1);
      });
}

void FuzzRobots(std::string_view bytes) {
  IfAccepted<InputError>([&] { return robots::Parse(bytes); },
                         [](const robots::Input& input) {
                           for (const robots::Maze& maze : input.mazes) {
                             Require(robots::internal::Grid(maze).robots() > 0);
                             std::string bare;
                             for (const std::string& row : maze.rows) bare += row + '\n';
                             Require(robots::Parse(bare).mazes.front() == maze);
                           }
                         });
}

// Tiles and pancakes. The first byte gives the size.
void FuzzNumbers(std::string_view bytes) {
  if (bytes.empty()) return;
  const int shape = static_cast<unsigned char>(bytes.front());
  const auto check = [](int first, auto read) {
    IfAccepted<std::invalid_argument>(read, [&](const std::vector<std::vector<int>>& lists) {
      Require(!lists.empty());
      for (const auto& values : lists)
        Require(!permutation::FindFault(values, values.size(), first));
    });
  };
  check(0,
        [&] { return tiles::ParseMany(bytes.substr(1), {1 + (shape % 5), 1 + (shape / 5 % 5)}); });
  check(1, [&] { return pancake::ParseMany(bytes.substr(1), 1 + (shape % 12)); });
  check(1, [&] { return pancake::ParseMany(bytes.substr(1)); });
}

// Scrambles may follow the puzzle, from its first "Scramble" on.
void FuzzTwisty(std::string_view bytes) {
  const size_t end = std::min(bytes.find("Scramble"), bytes.size());
  const auto check = [&](const std::optional<twisty::Puzzle>& puzzle) {
    const SearchOptions glance{.max_depth = 1, .threads = 1};
    IfAccepted<std::invalid_argument>(
        [&] { return CountLayers(*puzzle, {.quarter_turns = true}, glance); },
        [](const ExploreResult& table) { Require(table.layers.at(0) == 1); });
    IfAccepted<InputError>([&] { return puzzle->ParseScrambles(bytes.substr(end)); },
                           [&](const std::vector<twisty::Scramble>& scrambles) {
                             for (const auto& [name, position] : scrambles) {
                               const std::string block =
                                   "Scramble\n" + puzzle->Write(position) + "End";
                               Require(puzzle->ParseScrambles(block).front().position == position);
                             }
                           });
  };
  IfAccepted<std::invalid_argument>(
      [&] { return std::optional(app::ReadTwistyPuzzle(bytes.substr(0, end), {})); }, check);
}

// Also with a right checksum, which the fuzzer would never hit on by itself.
void FuzzCheckpoint(std::string_view bytes) {
  const std::string body(bytes.substr(0, bytes.rfind("crc32 ")));
  for (const std::string& text : {std::string(bytes), internal::WithChecksum(body)}) {
    IfAccepted<std::exception>(
        [&] { return internal::ParseCheckpoint(text, "c"); },
        [](const internal::Checkpoint& checkpoint) {
          Require(internal::ParseCheckpoint(FormatCheckpoint(checkpoint), "c") == checkpoint);
        });
    IfAccepted<std::exception>(
        [&] { return FormatManifest(internal::ParseManifest(text, "m")); },
        [](const std::string& written) {
          Require(FormatManifest(internal::ParseManifest(written, "m")) == written);
        });
  }
}

}  // namespace
}  // namespace fanout

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto kTarget = [] {
    const std::map<std::string, void (*)(std::string_view)> targets{
        {"rtg", fanout::FuzzRtg},       {"rtg-moves", fanout::FuzzRtgMoves},
        {"robots", fanout::FuzzRobots}, {"numbers", fanout::FuzzNumbers},
        {"twisty", fanout::FuzzTwisty}, {"checkpoint", fanout::FuzzCheckpoint}};
    const char* name = std::getenv("FANOUT_FUZZ_TARGET");
    return targets.at(name != nullptr ? name : "rtg");
  }();
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}

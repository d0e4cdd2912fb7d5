// Queens, and superqueens, which attack as a queen and as a knight: count, list or find the ways to
// place them so that none attacks another. Everything here throws std::invalid_argument for a
// question that makes no sense or is past a limit.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "fanout/count_options.h"
#include "fanout/saved_count.h"

namespace fanout::queens {

inline constexpr int kMaxSize = 32;
// For boards with at most so many pieces, and for those with Symmetry::kQuarterTurn.
inline constexpr int kMaxWideSize = 64;
inline constexpr int kMostPiecesOnWideBoard = 10;
inline constexpr int kMaxSizeForOne = 10'000'000;

enum class Piece { kSuperqueen, kQueen };
enum class Symmetry { kNone, kHalfTurn, kQuarterTurn };
enum class Split { kAuto, kCentre, kFirstRow, kJoin, kColours };

// From 0, 0 at the top left.
struct Square {
  int row = 0;
  int column = 0;

  auto operator<=>(const Square&) const = default;
};

struct Question {
  int size = 8;
  Piece piece = Piece::kSuperqueen;
  std::optional<int> pieces{};          // By default, one for each row.
  bool unique = false;                  // Rotations and reflections of a board count once.
  Symmetry symmetry = Symmetry::kNone;  // Only boards that this turn leaves unchanged.
  std::vector<Square> given{};          // Only boards with pieces here.
};

// How to count. It never changes the answer.
struct Method {
  Split split = Split::kAuto;  // For boards with a piece on every row. See ChooseMethod().
  std::string isa{};           // One of InstructionSets(); by default, the fastest.
  size_t memory_limit = 0;     // For the whole process, in bytes; by default, most of what is free.
  std::string numbering{};     // From NumberingOf(); by default, that of this release.
};

// How a count is made, in the words of reports: such as "centre" and "avx2".
struct Route {
  std::string split{};
  std::string isa{};
};

// The result of the last count that was begun, with the core time of both.
struct CheckedCount : CountResult {
  std::vector<Route> routes{};         // One for each count that was begun.
  std::optional<Count> first_count{};  // Once the second has begun.
};

// Classes of boards that are rotations or reflections of each other.
struct Classes {
  Count doubly_symmetric = 0;  // Unchanged by a quarter-turn.
  Count singly_symmetric = 0;  // By a half-turn, but not by a quarter-turn.
  Count asymmetric = 0;        // By neither.

  bool operator==(const Classes&) const = default;
};

struct ClassCount {
  Outcome outcome = Outcome::kExhausted;
  std::optional<Classes> classes{};  // Unless a limit came first.
  Seconds core_time{};
};

// Each row's column, from 0; or kEmptyRow.
using Placement = std::vector<int32_t>;
inline constexpr int32_t kEmptyRow = -1;

// The instruction sets that this machine can count with, fastest first.
std::vector<std::string> InstructionSets();

// These only check. The first allows sizes up to kMaxSizeForOne, and the second only those that can
// be counted and listed.
void Check(const Question& question);
void CheckToCount(const Question& question);

// Replaces Split::kAuto as counts and estimates do: by the split that the checkpoint names, if
// there is one, and otherwise by the fastest that fits in memory. Memory has no say in a shard's.
// It also takes the checkpoint's numbering.
Method ChooseMethod(const Question& question, Method method, const CountOptions& options = {});

// The route that CountPlacements() and EstimatePlacements() take.
Route RouteFor(const Question& question, const Method& method = {});

CountResult CountPlacements(const Question& question, const Method& method = {},
                            const CountOptions& options = {});

// Counts by two routes that share neither split nor kernel, and throws std::runtime_error if they
// disagree. The time limit is for both. It chooses the splits, and takes no checkpoint and no
// shard.
CheckedCount CountPlacementsTwice(const Question& question, const Method& method = {},
                                  const CountOptions& options = {});

Estimate EstimatePlacements(const Question& question, const Method& method = {},
                            const EstimateOptions& options = {});

// How a checkpoint divides the question, such as "join/1", for shards that must fit with it.
std::string NumberingOf(const std::filesystem::path& checkpoint, const Question& question);

// StatusOfCheckpoints(), with these puzzles' trees at hand.
CountStatus StatusOf(const std::vector<std::filesystem::path>& files);

// VerifyCheckpoints(), by default on the fastest instruction set whose kernel did none of the work.
// The method's split is not used.
Verification Verify(const std::vector<std::filesystem::path>& files, const Method& method = {},
                    const VerifyOptions& options = {});

// The count with `unique`, from a finished count without it. Only symmetric boards are counted.
CountResult CountUniqueFrom(const MergedCount& total, const CountOptions& options = {});

// The classes by symmetry, from the question's count, with or without `unique`; or from a finished
// count's. Only symmetric boards are counted: with `twice`, as by CountPlacementsTwice().
ClassCount CountClasses(const Question& question, Count count, const CountOptions& options = {},
                        bool twice = false);
ClassCount CountClassesFrom(const MergedCount& total, const CountOptions& options = {});

// Visits placements, ascending by their squares, until `visit` returns false. With `unique`, it
// visits the first of each class. Returns false if the stop token ended it.
bool ListPlacements(const Question& question, const std::function<bool(const Placement&)>& visit,
                    const std::stop_token& stop = {});

// One placement, always the same; or nothing if there is none, or if the stop token ended the
// search. Past the sizes that can be counted, only a size and a piece may be asked for.
std::optional<Placement> FindPlacement(const Question& question, const std::stop_token& stop = {});

}  // namespace fanout::queens

#include "queens/routes.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <absl/strings/str_split.h>

#include "fanout/cluster.h"
#include "fanout/saved_count.h"
#include "fanout/text.h"
#include "queens/instruction_sets.h"

namespace fanout::queens {
namespace internal {
namespace {

std::unique_ptr<AnyTree> Assemble(const Question& question, const MakeTree& make) {
  CheckToCount(question);
  return question.unique ? MakeClassTree(question, make) : make(InvarianceOf(question));
}

bool Names(std::string_view numbering, std::string_view split) {
  return numbering.find(split) != std::string_view::npos;
}

// Whether a tree may be used: any may, unless the count must be numbered as a checkpoint is.
bool Allows(const Method& method, std::string_view split) {
  return method.numbering.empty() || Names(method.numbering, split);
}

// For the boards that have a piece on every row.
std::unique_ptr<AnyTree> MakeFullTree(const Question& question, const Method& method, Grain grain,
                                      Workers workers) {
  if (!IsBulk(method.split)) return MakeLineTree(question, method, grain);
  if (!IsFullAndFree(question)) return MakeLineTree(question, {Split::kCentre, method.isa}, grain);
  const bool joins = method.split == Split::kJoin;
  const std::string name = joins ? "the join split" : "the colours split";
  text::RequireRange("with " + name + ", the board's size", question.size, 1,
                     joins ? kMaxJoinSize : kMaxColourSize);
  if (!CountsInBulk(question, method.split))
    throw std::invalid_argument(name + " needs a fanout that was built with Highway");
  if (!joins) return MakeColourTree(question, method.isa, workers.bytes_each, grain);
  const Middles middles = Allows(method, kJoinSplit) ? Middles::kAll : Middles::kOne;
  return MakeJoinTree(question, method.isa, workers.bytes_each, middles, grain);
}

bool LeavesLinesEmpty(const Question& question, Invariance invariance) {
  return invariance == kAnyBoard && PiecesOf(question) < question.size;
}

bool CanSpace(const Question& question) {
  return question.size <= kMaxSize && PiecesOf(question) > 0;
}

// The fastest split for boards with empty lines. The spacings are too many, and each has too few
// boards, unless most lines get a piece. Given pieces spoil their symmetry, and leave many dead
// ends, which only the orbit search sees early.
std::string_view SplitForEmptyLines(const Question& question) {
  const auto given = static_cast<int>(RequiredSquares(question, kAnyBoard).size());
  const int lines = question.size - given;
  const int empty_lines = question.size - PiecesOf(question);
  if (CanSpace(question) && (given == 0 ? 3 : 6) * empty_lines < lines) return kSpacingsSplit;
  return given == 0 || 2 * empty_lines >= lines ? kPairsSplit : kOrbitsSplit;
}

// For the boards that one transform leaves unchanged.
std::unique_ptr<AnyTree> MakeTermTree(const Question& question, Invariance invariance,
                                      const Method& method, Grain grain, Workers workers) {
  if (FillsEveryRowFreely(question, invariance))
    return MakeFullTree(question, method, grain, workers);
  if (LeavesLinesEmpty(question, invariance)) {
    const std::string split =
        method.numbering.empty() ? std::string(SplitForEmptyLines(question)) : method.numbering;
    if (Names(split, kSpacingsSplit) && CanSpace(question))
      return MakeSpacingTree(question, method.isa, grain);
    if (Names(split, kPairsSplit)) return MakePairTree(question, method.isa, grain);
  }
  if (PiecesOf(question) == question.size) {
    if (invariance == kHalfTurn && Allows(method, kHalfTurnSplit))
      return MakeHalfTurnTree(question, method.isa);
    if (invariance == kQuarterTurn && question.given.empty() && Allows(method, kQuarterTurnSplit))
      return MakeQuarterTurnTree(question, grain);
  }
  return MakeOrbitTree(question, invariance, grain);
}

Split BulkSplitFor(Piece piece) { return piece == Piece::kQueen ? Split::kColours : Split::kJoin; }

// How many backtracking threads one in bulk is worth, at least; or 0 on a small board, where
// listing costs more than it saves.
size_t LeadOfBulk(const Question& question) {
  constexpr int kLeastQueens = 16;
  constexpr int kLeastSuperqueens = 22;
  if (question.piece != Piece::kQueen) return question.size >= kLeastSuperqueens ? 1 : 0;
  return question.size >= kLeastQueens ? size_t{1} << ((question.size - kLeastQueens) / 3) : 0;
}

Method With(Split split, Method method) {
  method.split = split;
  return method;
}

// A fault in the file is left for the count to report, once it holds the file's lock.
std::string NumberingSavedIn(const std::filesystem::path& checkpoint) try {
  return checkpoint.empty() ? "" : LabelOfCheckpoint(checkpoint).split;
} catch (const std::exception&) {
  return "";
}

Split SplitFor(const Question& question, const Method& method, const CountOptions& options) {
  if (!method.numbering.empty()) {
    const Split saved = SplitOf({.split = method.numbering});
    if (!IsBulk(saved) || CountsInBulk(question, saved)) return saved;
  }
  const Split bulk = BulkSplitFor(question.piece);
  if (!SuitsBulk(question, bulk) || LeadOfBulk(question) == 0) return Split::kCentre;
  // Shards must fit together, so theirs depends on neither the machine nor the build.
  if (options.shard.count > 1) return bulk;
  return FitsInBulk(question, With(bulk, method), options, LeadOfBulk(question)) ? bulk
                                                                                 : Split::kCentre;
}

// The ranks of a cluster may differ in their memory and in the files that they see.
Method OfFirstRank(Method own, const Cluster* cluster) {
  if (cluster == nullptr) return own;
  const std::string first = cluster->Broadcast(static_cast<char>(own.split) + own.numbering);
  own.split = static_cast<Split>(first.front());
  own.numbering = first.substr(1);
  return own;
}

}  // namespace

std::unique_ptr<AnyTree> TreeFor(const Question& question, const Method& method, Grain grain,
                                 Workers workers) {
  KernelsFor(method.isa);  // An unknown name is refused even where it would not be used.
  if (method.split == Split::kColours && question.piece != Piece::kQueen) {
    throw std::invalid_argument(
        "the colours split is only for queens: a knight's move changes colour, so superqueens on "
        "black squares attack those on white ones");
  }
  return Assemble(question, [&](Invariance invariance) {
    return MakeTermTree(question, invariance, method, grain, workers);
  });
}

std::array<std::unique_ptr<AnyTree>, 2> IndependentTreesFor(const Question& question,
                                                            const Method& method,
                                                            const CountOptions& options) {
  Method first{Split::kCentre, method.isa};
  Method second = With(BulkSplitFor(question.piece), method);
  if (!FitsInBulk(question, second, options)) second.split = Split::kCentre;
  second = OfFirstRank(second, options.cluster);
  if (!IsBulk(second.split) && KernelsFor(method.isa).isa != kPortable) {
    // The slower split gets the faster kernel, so that neither count is very slow.
    first.split = Split::kFirstRow;
    second.isa = kPortable;
  }
  const Workers workers = WorkersFor(question, second, options.threads, options.cluster);
  const auto make_second = [&](Invariance invariance) {
    if (LeavesLinesEmpty(question, invariance) && CanSpace(question) && question.given.empty()) {
      const auto make =
          SplitForEmptyLines(question) == kSpacingsSplit ? MakePairTree : MakeSpacingTree;
      return make(question, method.isa, Grain::kUnit);
    }
    if (!FillsEveryRowFreely(question, invariance)) return MakePlainTree(question, invariance);
    return second.split != first.split ? MakeFullTree(question, second, Grain::kUnit, workers)
                                       : MakeOrbitTree(question, invariance, Grain::kUnit);
  };
  return {TreeFor(question, first), Assemble(question, make_second)};
}

std::unique_ptr<AnyTree> SymmetricTreeFor(const Question& question, Invariance invariance) {
  return MakeTermTree(question, invariance, {}, Grain::kUnit, {});
}

Route RouteThrough(const TreeLabel& label) {
  // In a sum of trees, such as "burnside/1 pairs/1 orbits/1", the second name is the main one.
  const std::vector<std::string> names = absl::StrSplit(label.split, ' ');
  const std::string& main = names[names.size() > 1 ? 1 : 0];
  return {main.substr(0, main.find('/')), label.method};
}

Split SplitOf(const TreeLabel& label) {
  const std::string name = RouteThrough(label).split;
  if (name == "colours") return Split::kColours;
  if (name == "join") return Split::kJoin;
  return name == "first-row" ? Split::kFirstRow : Split::kCentre;
}

}  // namespace internal

Method ChooseMethod(const Question& question, Method method, const CountOptions& options) {
  for (const std::filesystem::path& checkpoint : {options.checkpoint, options.cut_from}) {
    if (method.numbering.empty()) method.numbering = internal::NumberingSavedIn(checkpoint);
  }
  if (method.split == Split::kAuto) method.split = internal::SplitFor(question, method, options);
  return internal::OfFirstRank(method, options.cluster);
}

Route RouteFor(const Question& question, const Method& method) {
  const Method chosen = ChooseMethod(question, method);
  return internal::RouteThrough(internal::TreeFor(question, chosen)->Label());
}

}  // namespace fanout::queens

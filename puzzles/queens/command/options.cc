// fanout superqueens, and fanout queens: their options.
#include "queens/command/queens_command.h"
#include "queens/draw.h"

namespace fanout::app {

void QueensCommand::AddOptions(Options& options) {
  AddQuestionOptions(options);
  options.AddChoice("--split NAME", method_.split,
                    {{"centre", queens::Split::kCentre},
                     {"colors", queens::Split::kColours},
                     {"colours", queens::Split::kColours},
                     {"first-row", queens::Split::kFirstRow},
                     {"join", queens::Split::kJoin}},
                    IsOfQueens() ? "centre, colours, first-row or join (default: the fastest)"
                                 : "centre, first-row or join (default: the fastest)");
  options.AddText("--split-of FILE", split_of_, "Divide the count as this checkpoint does")
      .Excludes({"--split"});
  options.AddText("--isa NAME", method_.isa, "An instruction set from `fanout info`");
  AddCountOptions(options);
  options.AddFlag("--double-check", double_check_, "Count twice, by independent routes")
      .Excludes({"--split", "--split-of", "--checkpoint", "--shard"});
  AddSvgOption(options);
  options.Named("--estimate").Excludes({"--double-check", "--svg"});
  options.AddFlag("--one", one_, "Print one placement; by itself, for N up to 10 million")
      .Excludes({"--estimate", "--double-check", "--checkpoint", "--shard", "--split", "--split-of",
                 "--isa"});
  options.AddFlag("--list", list_, "Print the boards, in order")
      .Excludes({"--estimate", "--double-check", "--checkpoint", "--shard", "--split", "--split-of",
                 "--isa", "--one"});
  options
      .AddFlag("--classes", classes_, "Count doubly symmetric, singly symmetric and other classes")
      .Excludes({"--unique", "--symmetry", "--place", "--estimate", "--shard", "--one", "--list"});
  options.AddNumber<int64_t>("--limit M", limit_, 0, INT64_MAX, "List at most M boards")
      .Needs("--list");
  AddLongWorkOptions(options);
}

std::vector<Method> QueensCommand::MethodsToProfile() const {
  RefuseToProfile(list_, "--list");
  RefuseToProfile(one_, "--one");
  RefuseToProfile(double_check_, "--double-check");
  RefuseToProfileParts();
  Words splits{"centre", "first-row"};
  if (question_.given.empty()) splits.emplace_back("join");
  if (question_.given.empty() && IsOfQueens()) splits.emplace_back("colours");
  const bool has_own_method = question_.pieces || question_.symmetry != queens::Symmetry::kNone;
  if (method_.split != queens::Split::kAuto || !split_of_.empty() || has_own_method)
    return {{"--split", ""}};
  return EachChoice("--split", splits, "");
}

void QueensCommand::Run() {
  ReadSizeAndCheck();
  if (!list_ && !one_ && !estimate_) RunCounts();
  if (!IsFirstRank()) return;
  if (list_) ReportList();
  if (one_) ReportOne();
  if (estimate_) RunEstimate();
}

void QueensCommand::AddQuestionOptions(Options& options) {
  options.AddValue("--pieces K", "Place K pieces rather than N; or each of A..B",
                   [this](auto& name, auto& value) {
                     question_.pieces =
                         ReadNumberOrRange(name, value, true, queens::kMaxSizeForOne);
                   });
  options.AddChoice("--symmetry TURN", question_.symmetry,
                    {{"half-turn", queens::Symmetry::kHalfTurn},
                     {"quarter-turn", queens::Symmetry::kQuarterTurn}},
                    "Only boards unchanged by a half-turn or quarter-turn");
  const auto add_place = [this](const std::string& name, const std::string& value) {
    const auto [row, column] = ReadPair(name, value, ",", "ROW,COLUMN", queens::kMaxWideSize);
    question_.given.push_back({row - 1, column - 1});
  };
  options
      .AddValue("--place ROW,COLUMN", "Require a piece here (1,1 is top left); repeatable",
                add_place)
      .MayRepeat();
  options.AddFlag("--unique", question_.unique, "Count rotations and reflections once")
      .Excludes({"--symmetry", "--place"});
}

// Of a range, it returns the first number.
int QueensCommand::ReadNumberOrRange(const std::string& name, const std::string& value,
                                     bool is_of_pieces, int most) {
  const int least = is_of_pieces ? 0 : 1;
  const size_t dots = value.find("..");
  if (dots == std::string::npos) return static_cast<int>(ReadNumber(name, value, least, most));
  if (range_ && range_->is_of_pieces != is_of_pieces)
    throw std::invalid_argument("--pieces " + range_->as_typed + " needs one size, not " + value);
  const auto read = [&](const std::string& end, const std::string& number, int from) {
    const std::string whole = is_of_pieces ? " in --pieces A..B" : " in A..B";
    return static_cast<int>(ReadNumber(end + whole, number, from, queens::kMaxWideSize));
  };
  const int first = read("A", value.substr(0, dots), least);
  range_ = {value, is_of_pieces, first, read("B", value.substr(dots + 2), first)};
  return first;
}

// Before anything is counted, so that its last question is not refused an hour later.
void QueensCommand::CheckRange(const Range& range) const {
  for (const auto& [is_given, name] : {std::pair{list_, "--list"},
                                       {one_, "--one"},
                                       {estimate_, "--estimate"},
                                       {!checkpoint_.empty(), "--checkpoint"},
                                       {!split_of_.empty(), "--split-of"},
                                       {shard_.has_value(), "--shard"}}) {
    if (!is_given) continue;
    throw std::invalid_argument(absl::StrFormat("%s needs one %s, not %s", name,
                                                range.is_of_pieces ? "number of pieces" : "size",
                                                range.as_typed));
  }
  queens::CheckToCount(range.With(range.last, question_));
}

void QueensCommand::ReadSizeAndCheck() {
  question_.size = ReadNumberOrRange("N", operands().front(), false, queens::kMaxSizeForOne);
  one_ ? queens::Check(question_) : queens::CheckToCount(question_);
  if (range_) CheckRange(*range_);
  if (!split_of_.empty()) method_.numbering = queens::NumberingOf(split_of_, question_);
  method_.memory_limit = limits().memory_limit();
  if (picture() != nullptr && question_.size > queens::drawing::kLargestPicture) {
    throw std::invalid_argument("--svg draws boards up to N = " +
                                std::to_string(queens::drawing::kLargestPicture));
  }
  // Counts see to their own memory. This is for one placement, with its output.
  const size_t bytes_a_row = answers().wants_records() ? 48 : 6;
  limits().BudgetFromNow().RequireRoomFor(static_cast<size_t>(question_.size) * bytes_a_row);
  NoteIdleOptions();
}

void QueensCommand::NoteIdleOptions() {
  if (method_.split != queens::Split::kAuto &&
      (question_.pieces.value_or(question_.size) != question_.size ||
       question_.symmetry != queens::Symmetry::kNone)) {
    console().Note("--split has no effect with --pieces or --symmetry");
  } else if (!question_.given.empty() && method_.split == queens::Split::kJoin) {
    console().Note("--split join has no effect with --place");
  } else if (!question_.given.empty() && method_.split == queens::Split::kColours && IsOfQueens()) {
    console().Note("--split colours has no effect with --place");
  }
}

CommandInfo Superqueens() {
  return {"superqueens", "N", Make<QueensCommand, queens::Piece::kSuperqueen>,
          "Count or list placements of superqueens (queen + knight)", R"(
superqueens 18                   The count
superqueens 1..18                A line for each size, as in an OEIS b-file
superqueens 12 --pieces 1..12    A line for each number of pieces
superqueens 10..16 --classes     Boards by their symmetry
superqueens 5 --pieces 4 --unique --list
superqueens 27 --estimate        What it would take
superqueens 25 --shard 2/8 --checkpoint 25-2.checkpoint)"};
}

CommandInfo Queens() {
  return {"queens", "N", Make<QueensCommand, queens::Piece::kQueen>,
          "Count or list placements of plain queens", R"(
queens 16                        The count
queens 8 --place 1,1 --list
queens 1000000 --one)"};
}

}  // namespace fanout::app

// The command behind fanout superqueens and fanout queens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/count_command.h"
#include "fanout/queens.h"

namespace fanout::app {

// Adds the classes to a record's keys, and returns them as text.
std::string RecordClasses(const queens::Classes& classes, Record& keys);

class QueensCommand final : public CountCommand {
 public:
  explicit QueensCommand(queens::Piece piece) : question_{.piece = piece} {}

  void AddOptions(Options& options) override;
  std::vector<Method> MethodsToProfile() const override;
  void Run() override;

 private:
  using Placement = queens::Placement;

  // A..B, for the size or the number of pieces.
  struct Range {
    queens::Question With(int number, queens::Question question) const {
      (is_of_pieces ? question.pieces.emplace() : question.size) = number;
      return question;
    }

    std::string as_typed;
    bool is_of_pieces;
    int first;
    int last;
  };

  bool IsOfQueens() const { return question_.piece == queens::Piece::kQueen; }

  // In options.cc.
  void AddQuestionOptions(Options& options);
  int ReadNumberOrRange(const std::string& name, const std::string& value, bool is_of_pieces,
                        int most);
  void ReadSizeAndCheck();
  void CheckRange(const Range& range) const;
  void NoteIdleOptions();

  // In counts.cc.
  void RunCounts();
  bool RunCount();  // These three return whether the count was finished.
  bool RunCountTwice(const CountOptions& options);
  bool AddClassesAndReport(CountResult result, const queens::Route& route, CountOptions options,
                           const Stopwatch& stopwatch);
  void RunEstimate();

  // In boards.cc.
  void ReportList();
  void ReportOne();
  void PrintPlacement(const Placement& placement, Seconds time);
  // Says that there is no placement, or that a limit came first.
  std::string RecordNoPlacement(bool was_stopped, Record& record);
  void Draw(const std::optional<Placement>& placement, const std::string& remark);
  // If a picture is wanted, draws one of the boards that were counted.
  void DrawExample(const std::string& answer, bool has_boards);

  queens::Question question_;
  std::optional<Range> range_;
  queens::Method method_;
  std::string split_of_;
  bool classes_ = false;
  bool list_ = false;
  std::optional<int64_t> limit_;
  bool one_ = false;
  bool double_check_ = false;
};

}  // namespace fanout::app

// fanout superqueens, and fanout queens
#include "cli/commands.h"
#include "cli/queens_reports.h"
#include "cli/values.h"
#include "fanout/internal/memory.h"
#include "queens/draw.h"
#include "queens/question.h"

namespace fanout::cli {
namespace {

// Counts take a few megabytes at any size. One placement takes this much a row, with its output.
size_t BytesNeeded(const Arguments& arguments, int size) {
  return static_cast<size_t>(size) * (arguments.json ? 40 : 6);
}

template <queens::Piece kPiece>
void RunQueens(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  queens::Question question = arguments.question;
  question.piece = kPiece;
  question.size =
      arguments.one ? ReadInt("N", arguments.operands.front(), 1, queens::kMaxSizeForOne)
                    : ReadInt("N (but for --one)", arguments.operands.front(), 1, queens::kMaxSize);
  queens::internal::CheckQuestion(question, queens::kMaxSizeForOne);
  if (!arguments.svg.empty() && question.size > queens::internal::kLargestPicture) {
    throw std::invalid_argument("--svg draws boards up to N = " +
                                std::to_string(queens::internal::kLargestPicture));
  }
  if (!internal::MemoryBudget(arguments.memory_limit)
           .Allows(BytesNeeded(arguments, question.size))) {
    throw std::bad_alloc();
  }

  const queens::Method& method = arguments.method;
  if (!queens::internal::SuitsKernels(question) &&
      (method.split != queens::Method().split || !method.isa.empty())) {
    invocation.console().Note("--split and --isa have no effect with --pieces or --symmetry");
  }
  if (!arguments.list && !arguments.one && !arguments.estimate) {
    ReportCount(invocation, question);
    return;
  }
  if (!invocation.IsFirstRank()) return;
  if (arguments.list) ReportList(invocation, question);
  if (arguments.one) ReportOne(invocation, question);
  if (arguments.estimate) ReportEstimate(invocation, question);
}

constexpr std::array<std::string_view, 3> kQueensOptions{
    "--pieces --unique --symmetry --place --list --limit --one --svg",
    "--split --isa --double-check --estimate --checkpoint --shard", kRunOptions};

}  // namespace

const Command kSuperqueens{"superqueens",
                           "N",
                           1,
                           1,
                           "Count or list placements of superqueens (queen + knight)",
                           kQueensOptions,
                           R"(
  fanout superqueens 18                   The count
  fanout superqueens 5 --pieces 4 --unique --list
  fanout superqueens 27 --estimate        What it would take
  fanout superqueens 25 --shard 2/8 --checkpoint 25-2.checkpoint
)",
                           RunQueens<queens::Piece::kSuperqueen>};

const Command kQueens{"queens",
                      "N",
                      1,
                      1,
                      "Count or list placements of plain queens",
                      kQueensOptions,
                      R"(
  fanout queens 16                        The count
  fanout queens 8 --place 1,1 --list
  fanout queens 1000000 --one
)",
                      RunQueens<queens::Piece::kQueen>};

}  // namespace fanout::cli

#include "cli/permutation_command.h"

namespace fanout::cli {

void PermutationCommand::AddSolveOptions(Options& options, const std::string& noun,
                                         const std::string& form) {
  options.AddText("--solve " + form, positions_, "Find the fewest moves for this " + noun);
  options
      .AddText("--solve-file FILE", file_, "The same for each " + noun + " in FILE (- is stdin)")
      ->excludes("--solve");
}

std::vector<Words> PermutationCommand::MethodsToProfile() const {
  return has_positions() ? AlgorithmsToProfile() : StoresToProfile();
}

InputText PermutationCommand::ReadFileToParse(const std::string& path) {
  constexpr size_t kMostBytes = size_t{16} << 20;
  constexpr size_t kParsingBytes = 100;  // At worst, a word and a line for every two bytes.
  InputText input = ReadOnFirstRank({path}, kMostBytes, kParsingBytes, "");
  if (input.bytes.size() <= kMostBytes) return input;
  throw std::invalid_argument(input.name + " is larger than the limit of 16 MiB");
}

void PermutationCommand::SolveEach(size_t cases, absl::FunctionRef<void(const Case&)> solve) {
  has_many_questions_ = cases > 1;
  for (size_t index = 0; index < cases; ++index) {
    Case own{index, cases > 1 ? absl::StrFormat("case %d of %d: ", index + 1, cases) : "",
             Record::object()};
    if (cases > 1 || !file_.empty()) own.keys["case"] = index + 1;
    solve(own);
    console().Flush();
    if (was_cut_short() && index + 1 < cases) {
      console().Tell(absl::StrFormat("fanout: cases %d to %d were not tried", index + 2, cases));
      return;
    }
  }
}

}  // namespace fanout::cli

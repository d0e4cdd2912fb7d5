#include "common/permutation_command.h"

namespace fanout::app {

void PermutationCommand::AddSolveOptions(Options& options, const std::string& noun,
                                         const std::string& form) {
  options.AddText("--solve " + form, positions_, "Find the fewest moves for this " + noun);
  options.AddText("--solve-file FILE", file_, "The same for each " + noun + " in FILE (- is stdin)")
      .Excludes({"--solve"});
}

SearchOptions PermutationCommand::OptionsWithCache(const std::string& label) {
  SearchOptions options = OptionsForSearch(label);
  // Otherwise the first row of a profile would build the tables for the others.
  if (!answers().wants_measurements()) options.cache = cache_options_.Cache();
  return options;
}

std::vector<Method> PermutationCommand::MethodsToProfile() const {
  return has_positions() ? AlgorithmsToProfile() : StoresToProfile();
}

// Piped input is no error, and is not read: in a script's loop, it may be meant for the script.
void PermutationCommand::ReportTable(
    absl::FunctionRef<ExploreResult(const SearchOptions&)> explore) {
  RefusePathOptions();
  const auto note_input = [&] {
    if (!HasPipedInput()) return false;
    console().Note("standard input is not read; to solve what is in it, give --solve-file -");
    return true;
  };
  const bool is_noted = note_input();
  ReportLayers(explore);
  if (!is_noted) note_input();  // A pipe may have filled since.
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
      console().Warn(absl::StrFormat("cases %d to %d were not tried", index + 2, cases));
      return;
    }
  }
}

}  // namespace fanout::app

// What is done with a count's checkpoints, beyond the engine's sums.
#include <algorithm>
#include <stdexcept>

#include <absl/strings/str_split.h>

#include "fanout/text.h"
#include "queens/instruction_sets.h"
#include "queens/routes.h"

namespace fanout::queens {
namespace {

// How to count what a label names, with the instruction set and the memory limit of `method`.
Method MethodOf(const TreeLabel& label, Method method) {
  method.split = internal::SplitOf(label);
  method.numbering = label.split;
  return method;
}

std::unique_ptr<AnyTree> TreeLabelled(const TreeLabel& label, const Method& method,
                                      internal::Workers workers) {
  const std::optional<Question> question = internal::QuestionDescribedAs(label.question);
  if (!question) return nullptr;
  return internal::TreeFor(*question, MethodOf(label, method), internal::Grain::kUnit, workers);
}

// On the fastest kernel that did none of the work, if there is one. The two kinds of AVX-512 share
// much of their code, so neither checks the other.
std::unique_ptr<AnyTree> TreeToCheck(const TreeLabel& label, internal::Workers workers) {
  const std::vector<std::string> used = absl::StrSplit(label.method, '+', absl::SkipEmpty());
  for (const std::string& isa : InstructionSets()) {
    std::unique_ptr<AnyTree> tree = TreeLabelled(label, {.isa = isa}, workers);
    const std::string kernel = tree ? tree->Label().method : "";
    const auto is_alike = [&](std::string_view name) {
      return name.starts_with(kernel) || kernel.starts_with(name);
    };
    if (std::ranges::none_of(used, is_alike)) return tree;
  }
  return TreeLabelled(label, {}, workers);
}

internal::Workers WorkersToVerify(const TreeLabel& label, const Method& method, int threads) {
  const std::optional<Question> question = internal::QuestionDescribedAs(label.question);
  return question ? internal::WorkersFor(*question, MethodOf(label, method), threads)
                  : internal::Workers{threads};
}

}  // namespace

std::string NumberingOf(const std::filesystem::path& checkpoint, const Question& question) {
  const TreeLabel label = LabelOfCheckpoint(checkpoint);
  if (label.question == internal::Describe(question)) return label.split;
  throw std::invalid_argument(checkpoint.string() +
                              " is for another question: " + text::Quoted(label.question));
}

CountStatus StatusOf(const std::vector<std::filesystem::path>& files) {
  return StatusOfCheckpoints(files,
                             [](const TreeLabel& label) { return TreeLabelled(label, {}, {}); });
}

Verification Verify(const std::vector<std::filesystem::path>& files, const Method& method,
                    const VerifyOptions& options) {
  // An unknown name is refused even if there is nothing to count.
  internal::KernelsFor(method.isa);
  return internal::ResultUntilLimit<Verification>(nullptr, [&] {
    VerifyOptions fitting = options;
    for (const std::filesystem::path& file : files)
      fitting.threads = WorkersToVerify(LabelOfCheckpoint(file), method, fitting.threads).threads;
    const auto tree_of = [&](const TreeLabel& label) {
      const internal::Workers workers = WorkersToVerify(label, method, fitting.threads);
      return method.isa.empty() ? TreeToCheck(label, workers)
                                : TreeLabelled(label, method, workers);
    };
    return VerifyCheckpoints(files, tree_of, fitting);
  });
}

}  // namespace fanout::queens

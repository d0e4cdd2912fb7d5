// Adds up the checkpoints of a count's shards, whether or not they are all finished.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "counting/audit/cover.h"
#include "counting/audit/fault_list.h"
#include "counting/checkpoint/checkpoint_file.h"
#include "counting/estimate/work_sample.h"
#include "fanout/count.h"
#include "fanout/saved_count.h"

namespace fanout::internal {
namespace {

using Paths = std::vector<std::filesystem::path>;
using TextLines = std::vector<std::string>;

// Counted afresh, such shards would not fit with their fellows.
std::string HowToStart(const ShardRun& run) {
  if (run.cut_from == nullptr) return "";
  const std::string& file = run.cut_from->file;
  return ", and must be cut from " +
         (run.cut_from->is_own ? file : "the same checkpoint as " + file + " was");
}

TextLines MissingShards(const std::vector<ShardRun>& runs) {
  uint64_t shards = 0;
  for (const ShardRun& run : runs) shards += run.size();
  const bool names_each = shards <= kMostFaultsNamed;
  TextLines lines;
  for (const ShardRun& run : runs) {
    if (!names_each && lines.size() >= kFaultsNamedOfMany) {
      lines.push_back(absl::StrFormat("%d shards are missing in all", shards));
      break;
    }
    const auto name = [&](uint64_t place) {
      return ShardName({static_cast<uint32_t>(run.first + (place * run.step)), run.count});
    };
    if (names_each || run.size() == 1) {
      for (uint64_t i = 0; i < run.size(); ++i)
        lines.push_back("shard " + name(i) + " is missing" + HowToStart(run));
    } else {
      lines.push_back(absl::StrFormat(
          "shards %s to %s%s are missing%s", name(0), name(run.size() - 1),
          run.step > 1 ? absl::StrFormat(", in steps of %d,", run.step) : "", HowToStart(run)));
    }
  }
  return lines;
}

std::vector<Contribution> ContributionsTo(const Cover& cover) {
  std::map<std::tuple<std::string, std::string, std::string>, Contribution> by_who;
  for (const SharedSection* used : cover.used) {
    for (const Effort& effort : used->section.efforts) {
      const Contribution none{effort.host, effort.version, effort.method};
      Contribution& sum =
          by_who.try_emplace({none.host, none.version, none.method}, none).first->second;
      sum.shards.push_back(used->section.shard);
      sum.core_time += effort.CoreTime();
    }
  }
  std::vector<Contribution> contributions;
  contributions.reserve(by_who.size());
  for (auto& [who, sum] : by_who) contributions.push_back(std::move(sum));
  return contributions;
}

// The checkpoints of one count, and the best cover that they make.
class SavedShards {
 public:
  SavedShards(const Paths& files, TreeOfLabel tree_of)
      : first_(ReadCheckpoint(files.front())), tree_of_(std::move(tree_of)) {
    for (const std::filesystem::path& path : files) {
      Checkpoint checkpoint = ReadCheckpoint(path);
      if (const std::string mismatch = Mismatch(checkpoint, first_); !mismatch.empty()) {
        conflicts_.push_back(absl::StrFormat(
            "%s is in conflict with %s: it %s%s", path.string(), files.front().string(), mismatch,
            checkpoint.question == first_.question
                ? "; count one of them again with the other's split (for queens, --split-of FILE)"
                : ""));
        continue;
      }
      for (size_t i = 0; i < checkpoint.sections.size(); ++i) {
        std::optional<double>& fraction = checkpoint.sections[i].fraction_done;
        if (!fraction) fraction = FractionOutside(checkpoint.Gaps(i + 1));
      }
      sections_.Add(std::move(checkpoint), path.string());
    }
    cover_ = sections_.FindCover(conflicts_);
  }

  MergedCount Merge() const {
    RefuseConflictsAnd(Lacking());
    return {.question = first_.question,
            .count = DivideExactly(cover_.subtotal, first_.divisor),
            .core_time = cover_.core_time,
            .split = first_.Label().split,
            .contributions = ContributionsTo(cover_),
            .left_out = LeftOut()};
  }

  CountStatus Status() const {
    RefuseConflictsAnd({});
    const double done =
        cover_.IsWhole() ? 1 : std::clamp(cover_.fraction_done, 0.0, std::nextafter(1.0, 0.0));
    CountStatus status{.question = first_.question,
                       .subtotal = cover_.subtotal,
                       .fraction_done = done,
                       .core_time = cover_.core_time,
                       .lacking = Lacking()};
    if (cover_.IsWhole()) status.count = DivideExactly(cover_.subtotal, first_.divisor);
    if (done > 0) status.remaining_core_time = cover_.core_time * (1 - done) / done;
    return status;
  }

 private:
  TextLines Lacking() const {
    if (cover_.IsWhole()) return {};
    TextLines unfinished;
    for (const SharedSection* shared : cover_.unfinished) {
      unfinished.push_back("shard " + ShardName(shared->section.shard) + " is unfinished in " +
                           shared->file);
    }
    TextLines lines = Shortened(unfinished, "shards are unfinished");
    std::ranges::move(MissingShards(cover_.missing), std::back_inserter(lines));
    std::ranges::move(LeftOut(), std::back_inserter(lines));
    return lines;
  }

  // An older copy of a shard that is used needs no mention, nor does work that was compared.
  TextLines LeftOut() const {
    std::set<const SharedSection*> heeded(cover_.used.begin(), cover_.used.end());
    std::set<std::string> used;
    for (const SharedSection* shared : heeded) used.insert(ShardName(shared->section.shard));
    heeded.insert(cover_.compared.begin(), cover_.compared.end());
    TextLines lines;
    for (const SharedSection& shared : sections_.sections()) {
      const std::string name = ShardName(shared.section.shard);
      const bool is_older_copy = !shared.finishes_shard && used.contains(name);
      const bool had_no_work = shared.finishes_shard && shared.section.finished.entries().empty();
      if (!shared.is_own || heeded.contains(&shared) || is_older_copy || had_no_work) continue;
      lines.push_back(
          absl::StrFormat("%s is left out: its shard %s overlaps others, or was not cut from "
                          "the same checkpoint as they were",
                          shared.file, name));
    }
    return Shortened(lines, "files are left out");
  }

  void RefuseConflictsAnd(const TextLines& other_faults) const {
    TextLines faults = Shortened(conflicts_, "conflicts");
    std::ranges::copy(other_faults, std::back_inserter(faults));
    RefuseFaults("the files do not cover one count", faults);
  }

  // With no tree, unit numbers are the only measure.
  double FractionOutside(const std::vector<UnitRange>& gaps) {
    if (gaps.empty()) return 1;
    if (tree_of_) tree_ = std::exchange(tree_of_, {})(first_.Label());
    if (tree_ && !sample_) sample_.emplace(*tree_);
    if (sample_) return sample_->FractionOutside(gaps);
    UnitNumber left = 0;
    for (const UnitRange& gap : gaps) left += gap.end - gap.begin;
    return static_cast<double>(first_.end - left) / static_cast<double>(first_.end);
  }

  Checkpoint first_;
  TreeOfLabel tree_of_;  // Until it has been asked.
  std::unique_ptr<AnyTree> tree_;
  std::optional<WorkSample> sample_;
  SectionTree sections_;
  TextLines conflicts_;
  Cover cover_;
};

// A wildcard may match a draft, which comes and goes. The file that it is for has the same work.
Paths ExistingCheckpoints(const Paths& files) {
  Paths existing;
  for (std::filesystem::path path : files) {
    if (DraftPathFor(path.parent_path() / path.stem()).extension() == path.extension())
      path.replace_extension();
    try {
      if (!std::filesystem::exists(path)) ReadCheckpoint(path);  // Its draft may be whole.
      existing.push_back(path);
    } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): it has not begun.
    }
  }
  return existing;
}

}  // namespace
}  // namespace fanout::internal

namespace fanout {

TreeLabel LabelOfCheckpoint(const std::filesystem::path& file) {
  return internal::ReadCheckpoint(file).Label();
}

MergedCount MergeCheckpoints(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) throw std::invalid_argument("there are no checkpoints to merge");
  return internal::SavedShards(files, {}).Merge();
}

CountStatus StatusOfCheckpoints(const std::vector<std::filesystem::path>& files,
                                const TreeOfLabel& tree_of) {
  if (files.empty()) throw std::invalid_argument("there are no checkpoints");
  const internal::Paths existing = internal::ExistingCheckpoints(files);
  // With none, reading the first says why.
  return internal::SavedShards(existing.empty() ? files : existing, tree_of).Status();
}

}  // namespace fanout

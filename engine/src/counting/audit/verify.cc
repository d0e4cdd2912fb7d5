// Counts a random sample of finished ranges again.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <random>
#include <set>
#include <stdexcept>

#include "counting/audit/fault_list.h"
#include "counting/checkpoint/checkpoint_file.h"
#include "counting/run/run_count.h"
#include "fanout/budget.h"
#include "fanout/saved_count.h"

namespace fanout::internal {
namespace {

constexpr Seconds kLeastTime{1e-6};  // So that every section has some weight.

// Some ranges of one section.
struct SampledSection {
  std::string file;
  Checkpoint header;  // With no sections.
  Shard shard;
  std::string methods;
  std::vector<CountedRange> ranges{};
  double weight = 0;  // Of each. A section's ranges took about equally long.
};

std::string MethodsOf(const Section& section) {
  std::set<std::string> methods;
  for (const Effort& effort : section.efforts) methods.insert(effort.method);
  return absl::StrJoin(methods, "+");
}

// The same for the copies of a section in the files that were cut from it, unless one is wrong.
std::string IdentityOf(const Checkpoint& checkpoint, const Section& section) {
  std::string ranges;
  for (const CountedRange& entry : section.finished.entries()) {
    absl::StrAppendFormat(&ranges, " %d %d %d", entry.range.begin, entry.range.end, entry.subtotal);
  }
  return checkpoint.question + '\n' + checkpoint.numbering + '\n' + ShardName(section.shard) +
         ranges;
}

class Verifier {
 public:
  Verifier(const TreeOfLabel& tree_of, const VerifyOptions& options)
      : tree_of_(tree_of), options_(options), budget_(options.time_limit, options.stop) {}

  void Sample(const std::filesystem::path& path) {
    if (budget_.ReasonToStop()) return;
    const Checkpoint checkpoint = ReadCheckpoint(path);
    Checkpoint header = checkpoint;
    header.sections.clear();
    for (const Section& section : checkpoint.sections) {
      const std::vector<CountedRange>& all = section.finished.entries();
      if (all.empty() || !seen_.insert(IdentityOf(checkpoint, section)).second) continue;
      SampledSection sampled{path.string(), header, section.shard, MethodsOf(section)};
      const auto size = static_cast<double>(all.size());
      std::ranges::sample(all, std::back_inserter(sampled.ranges),
                          RangesToCheck(checkpoint, section), random_);
      sampled.weight = (section.CoreTime() + kLeastTime).count() / size;
      ranges_ += all.size();
      weight_ += sampled.weight * size;
      sample_weight_ += sampled.weight * static_cast<double>(sampled.ranges.size());
      sampled_.push_back(std::move(sampled));
    }
  }

  Verification Run() {
    result_.outcome = budget_.ReasonToStop().value_or(Outcome::kExhausted);
    for (const SampledSection& sampled : sampled_) {
      for (const CountedRange& entry : sampled.ranges) {
        if (result_.outcome == Outcome::kExhausted) Check(sampled, entry);
      }
    }
    RefuseFaults("the two counts disagree", Shortened(faults_, "ranges differ"));
    if (ranges_ > 0)
      result_.fraction_checked = result_.ranges_checked == ranges_ ? 1 : checked_weight_ / weight_;
    return result_;
  }

 private:
  // Work from format version 1 has no fine subtotals, so it is all or nothing: all if the file has
  // nothing else, and otherwise all by the chance that any work has.
  int64_t RangesToCheck(const Checkpoint& checkpoint, const Section& section) {
    const int64_t ranges = std::ssize(section.finished.entries());
    if (section.fraction_done)
      return std::llround(std::ceil(options_.sample * static_cast<double>(ranges)));
    return &section == &checkpoint.own() || std::bernoulli_distribution(options_.sample)(random_)
               ? ranges
               : 0;
  }

  // A tree may hold much memory, so only one is kept.
  const AnyTree& TreeFor(const SampledSection& sampled) {
    TreeLabel label = sampled.header.Label();
    label.method = sampled.methods;
    const std::string name = label.question + '\n' + sampled.header.numbering + '\n' + label.method;
    if (std::exchange(tree_name_, name) == name) return *tree_;
    tree_.reset();
    tree_ = tree_of_(label);
    const std::string mismatch =
        tree_ ? Mismatch(sampled.header, NewCheckpoint(UnitNumbering(*tree_, {}), {}))
              : "is of \"" + label.question + "\", which this program cannot count";
    RefuseMismatch(sampled.file, mismatch);
    return *tree_;
  }

  void Check(const SampledSection& sampled, const CountedRange& entry) {
    auto options = budget_.Limit(CountOptions{.threads = options_.threads, .shard = sampled.shard});
    if (options_.progress) {
      options.progress = [&](const CountProgress& part) {
        ShowProgress(sampled.weight * part.fraction_done);
      };
    }
    const CountResult again = RunCount(TreeFor(sampled), options, entry.range);
    result_.outcome = again.outcome;
    if (again.outcome != Outcome::kExhausted) return;

    const std::string& method = again.methods.front();
    if (std::ranges::count(result_.methods, method) == 0) result_.methods.push_back(method);
    ++result_.ranges_checked;
    checked_weight_ += sampled.weight;
    ShowProgress(0);
    if (again.subtotal == entry.subtotal) return;
    faults_.push_back(
        absl::StrFormat("%s: units %d to %d of shard %s have the subtotal %d, but %s gives %d",
                        sampled.file, entry.range.begin, entry.range.end, ShardName(sampled.shard),
                        entry.subtotal, method, again.subtotal));
  }

  void ShowProgress(double weight_under_way) const {
    const double fraction = std::min((checked_weight_ + weight_under_way) / sample_weight_, 1.0);
    const Seconds elapsed = budget_.Elapsed();
    if (options_.progress && fraction > 0)
      options_.progress({fraction, elapsed, elapsed * (1 - fraction) / fraction});
  }

  const TreeOfLabel& tree_of_;
  const VerifyOptions& options_;
  Budget budget_;
  std::mt19937 random_{std::random_device()()};  // Each run checks other ranges.

  std::set<std::string> seen_;
  std::vector<SampledSection> sampled_;
  uint64_t ranges_ = 0;
  double weight_ = 0;
  double sample_weight_ = 0;

  std::string tree_name_;
  std::unique_ptr<AnyTree> tree_;
  double checked_weight_ = 0;
  std::vector<std::string> faults_;
  Verification result_;
};

}  // namespace
}  // namespace fanout::internal

fanout::Verification fanout::VerifyCheckpoints(const std::vector<std::filesystem::path>& files,
                                               const TreeOfLabel& tree_of,
                                               const VerifyOptions& options) {
  if (!(options.sample > 0) || options.sample > 1) {
    throw std::invalid_argument("the share to verify must be above 0, and at most 1");
  }
  internal::Verifier verifier(tree_of, options);
  for (const std::filesystem::path& path : files) verifier.Sample(path);
  return verifier.Run();
}

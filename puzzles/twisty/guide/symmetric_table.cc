#include "twisty/guide/symmetric_table.h"

#include <array>
#include <bit>
#include <utility>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "twisty/symmetry/symmetric_distances.h"

namespace fanout::twisty::internal {
namespace {

struct SymmetricTable {
  SymmetricTable(const SymmetricPlan& plan, const std::string& rules, TableWork& work)
      : ranks(plan, work), distances(ranks, rules, work) {}

  SymmetricRanks ranks;
  SymmetricDistances distances;
};

class SymmetricView final : public GuideTable {
 public:
  SymmetricView(std::shared_ptr<const SymmetricTable> table, size_t view)
      : table_(std::move(table)), view_(view) {}

  // The residues tell which moves lead nearer, so this takes those to the goal, and counts them.
  Lookup Find(const Cells& cells) const override {
    const auto& [ranks, distances] = *table_;
    const std::optional<SymmetricRank> start = ranks.Find(cells, view_);
    if (!start) return {0, kUnreachable};
    Lookup lookup{std::bit_cast<uint64_t>(*start), 0};
    if (distances.ResidueOf(*start) == SymmetricDistances::kFurther)
      return {lookup.rank, distances.further()};
    for (SymmetricRank rank = *start; rank.row != 0 || rank.column != Column{}; ++lookup.distance) {
      const unsigned nearer = (distances.ResidueOf(rank) + 2) % 3;
      size_t move = 0;
      while (distances.ResidueOf(ranks.After(rank, move)) != nearer) ++move;
      rank = ranks.After(rank, move);
    }
    return lookup;
  }

  void Expect(uint64_t rank) const override {
    table_->ranks.PrefetchRow(std::bit_cast<SymmetricRank>(rank).row);
  }

  void Locate(uint64_t rank, MoveList moves, uint64_t* __restrict next) const override {
    const auto& [ranks, distances] = *table_;
    for (const uint16_t move : moves) {
      const SymmetricRank after = ranks.After(std::bit_cast<SymmetricRank>(rank), move);
      __builtin_prefetch(&distances.LineOf(distances.EntryOf(after)));
      *next++ = std::bit_cast<uint64_t>(after);
    }
  }

  // If an entry that is further has a neighbour that is not, it is just one move further.
  void Read(int distance, std::span<const uint64_t> ranks,
            int* __restrict distances) const override {
    std::array<int, 4> by_residue{};
    for (int next = distance - 1; next <= distance + 1; ++next)
      by_residue[static_cast<unsigned>(next + 3) % 3] = next;
    by_residue[SymmetricDistances::kFurther] = table_->distances.further();
    for (const uint64_t rank : ranks)
      *distances++ = by_residue[table_->distances.ResidueOf(std::bit_cast<SymmetricRank>(rank))];
  }

 private:
  std::shared_ptr<const SymmetricTable> table_;
  size_t view_;
};

}  // namespace

// The version stands for the way in which the entries are numbered and laid out.
std::string RulesOfTable(const Model& model, const SymmetricPlan& plan) {
  std::string rules = "twisty, symmetric, version 1\n" + TextOfRules(model);
  for (const auto& [orbit, colouring] : plan.parts)
    absl::StrAppend(&rules, "\norbit ", orbit, ", colours ", absl::StrJoin(colouring, " "));
  for (const size_t kept : plan.kept)
    absl::StrAppend(&rules, "\nsymmetry ",
                    absl::StrJoin(plan.puzzle->symmetries.all[kept].renamed, " "));
  return rules;
}

std::vector<std::unique_ptr<GuideTable>> ViewsOfNewTable(const SymmetricPlan& plan,
                                                         const std::string& rules,
                                                         const SearchOptions& limits) {
  TableWork work(limits);
  const auto table = std::make_shared<const SymmetricTable>(plan, rules, work);
  std::vector<std::unique_ptr<GuideTable>> views;
  for (const size_t view : plan.views)
    views.push_back(std::make_unique<SymmetricView>(table, view));
  return views;
}

}  // namespace fanout::twisty::internal

#include "twisty/symmetry/symmetric_ranks.h"

namespace fanout::twisty::internal {

SymmetricRanks::SymmetricRanks(const SymmetricPlan& plan, TableWork& work)
    : plan_(plan), moves_(plan.puzzle->orbits[0].moves().size()), kept_(plan.kept.size()) {
  const auto& [orbits, symmetries] = *plan.puzzle;
  for (size_t i = 0; i < symmetries.all.size(); ++i) {
    renamed_.insert(renamed_.end(), symmetries.all[i].renamed.begin(),
                    symmetries.all[i].renamed.end());
    for (const size_t after : plan.kept)
      products_.push_back(static_cast<uint8_t>(symmetries.Then(i, after)));
  }
  std::vector<const Symmetry*> kept;
  for (const size_t i : plan.kept) kept.push_back(&symmetries.all[i]);
  for (const auto& [orbit, colouring] : plan.parts)
    parts_.emplace_back(orbits[orbit], colouring, kept, work);
  FindClasses(work);
  columns_ = Columns(parts_[1], parts_[2]);
  for (Coordinate& part : parts_) part.DropTables();
}

void SymmetricRanks::FindClasses(TableWork& work) {
  constexpr size_t kNumbersPerPoll = 1 << 16;
  const Coordinate& part = parts_[0];
  std::vector<uint32_t> least_of_row;
  classes_.reserve(part.size());
  for (uint32_t number = 0; number < part.size(); ++number) {
    if (number % kNumbersPerPoll == 0) work.Poll();
    size_t best = 0;
    for (size_t i = 1; i < kept_; ++i)
      best = part.Image(number, i) < part.Image(number, best) ? i : best;
    const size_t row = best == 0 ? least_of_row.size() : classes_[part.Image(number, best)].row;
    classes_.push_back({static_cast<uint32_t>(row) % kMostInPart, static_cast<uint8_t>(best)});
    if (best == 0) least_of_row.push_back(number);
  }
  steps_.reserve(least_of_row.size() * moves_);
  for (const uint32_t number : least_of_row) {
    for (size_t move = 0; move < moves_; ++move)
      steps_.push_back(classes_[part.AfterMove(number, move)]);
  }
}

std::optional<SymmetricRank> SymmetricRanks::Find(const Cells& cells, size_t view) const {
  std::array<uint32_t, 3> numbers{};
  for (size_t part = 0; part < numbers.size(); ++part) {
    const auto& [orbit, colouring] = plan_.parts[part];
    const StickerMap position = plan_.puzzle->orbits[orbit].MapOf(cells);
    const StickerMap& images = plan_.puzzle->symmetries.all[view].images[orbit];
    std::vector<uint8_t> colours(position.size());
    for (size_t sticker = 0; sticker < position.size(); ++sticker)
      colours[images[sticker]] = colouring[images[position[sticker]]];
    const std::optional<uint32_t> number = parts_[part].Find(colours);
    if (!number) return std::nullopt;
    numbers[part] = *number;
  }
  const Column column{static_cast<uint16_t>(numbers[1]), static_cast<uint16_t>(numbers[2])};
  return ImageOf(classes_[numbers[0]], column, view);
}

}  // namespace fanout::twisty::internal

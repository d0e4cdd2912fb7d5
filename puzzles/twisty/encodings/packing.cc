#include "twisty/encodings/packing.h"

#include <stdexcept>
#include <string>

namespace fanout::twisty::internal {

uint64_t Packing::Values::Of(Cell cell) const {
  const size_t twisted_before = std::min<size_t>(cell.kind, twisted_kinds);
  return (twisted_before * (twists - 1)) + cell.kind + cell.twist;
}

Packing::Packing(const Model& model) {
  size_t used = 0;  // Bits of the last word.
  for (const Orbit& orbit : model.orbits) {
    Values values{orbit.twisted_kinds, static_cast<size_t>(orbit.twists), {}};
    for (size_t kind = 0; kind < orbit.counts.size(); ++kind) {
      for (int twist = 0; twist < (kind < orbit.twisted_kinds ? orbit.twists : 1); ++twist)
        values.cells.push_back({static_cast<uint8_t>(kind), static_cast<uint8_t>(twist)});
    }
    const size_t bits = std::max<size_t>(std::bit_width(values.cells.size() - 1), 1);
    for (size_t place = 0; place < orbit.size; ++place, used += bits) {
      if (used + bits > 64) {
        ++words_;
        used = 0;
      }
      fields_.push_back({static_cast<uint16_t>(words_ - 1), static_cast<uint16_t>(used),
                         static_cast<uint16_t>((1U << bits) - 1),
                         static_cast<uint16_t>(values_.size())});
    }
    values_.push_back(std::move(values));
  }
  if (words_ > kMostWords) {
    throw std::invalid_argument("a position takes " + std::to_string(8 * words_) +
                                " bytes, and the limit is " + std::to_string(8 * kMostWords));
  }
  for (const Transform& move : model.moves) moves_.push_back(ChangesOf(move));
  for (const auto [place, kind] : model.illegal) {
    const Values& values = values_[fields_[place].orbit];
    illegal_.push_back(
        {fields_[place], values.Of({kind}), kind < values.twisted_kinds ? values.twists : 1});
  }
}

std::vector<Packing::WordChange> Packing::ChangesOf(const Transform& move) const {
  std::vector<WordChange> changes;
  for (size_t place = 0; place < move.size(); ++place) {
    const Field to = fields_[place];
    const Field from = fields_[move[place].source];
    const Values& values = values_[to.orbit];
    const bool twists = move[place].twist != 0 && values.twisted_kinds > 0;
    if (move[place].source == place && !twists) continue;
    if (changes.empty() || changes.back().word != to.word)
      changes.push_back({to.word, ~uint64_t{0}, {}, {}});
    WordChange& change = changes.back();
    const uint64_t mask = uint64_t{to.mask} << to.shift;
    change.kept &= ~mask;
    if (twists) {
      change.twists.push_back(
          {values.cells.data(), from, static_cast<uint16_t>(values.twisted_kinds * values.twists),
           move[place].twist, move[place].orientations, static_cast<uint8_t>(to.shift)});
      continue;
    }
    const int rotation = (to.shift - from.shift + 64) % 64;
    auto shift = std::ranges::find_if(change.shifts, [&](const Shift& known) {
      return known.word == from.word && known.rotation == rotation;
    });
    if (shift == change.shifts.end()) shift = change.shifts.insert(shift, {0, from.word, rotation});
    shift->mask |= mask;
  }
  return changes;
}

void Packing::Pack(const Cell* cells, uint64_t* words) const {
  for (const Field& field : fields_)
    words[field.word] |= values_[field.orbit].Of(*cells++) << field.shift;
}

void Packing::Unpack(const uint64_t* words, Cell* cells) const {
  for (const Field& field : fields_) *cells++ = values_[field.orbit].cells[field.In(words)];
}

}  // namespace fanout::twisty::internal

#include "twisty/parse/cube_stickers.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include "twisty/rules/named_moves.h"

namespace fanout::twisty::internal {
namespace {

constexpr std::string_view kFaces = "URFDLB";
constexpr size_t kOnFace = 9;

// Towards R, U and F.
using Point = std::array<int, 3>;

// For each face: outwards, along a row, and down a column.
constexpr std::array<std::array<Point, 3>, 6> kFaceAxes{{{{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}},
                                                         {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
                                                         {{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}},
                                                         {{{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}},
                                                         {{{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
                                                         {{{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}}};

// Its middle, on a cube from -3 to 3.
Point PointOf(size_t sticker) {
  const auto& [out, along, down] = kFaceAxes[sticker / kOnFace];
  const int column = static_cast<int>(sticker % 3) - 1;
  const int row = static_cast<int>(sticker / 3 % 3) - 1;
  Point point{};
  for (size_t i = 0; i < 3; ++i)
    point[i] = (3 * out[i]) + (2 * column * along[i]) + (2 * row * down[i]);
  return point;
}

// The sticker that a clockwise turn of the face brings to this one's place.
size_t SourceOf(size_t sticker, size_t face) {
  const Point& out = kFaceAxes[face][0];
  const Point point = PointOf(sticker);
  const int height = (out[0] * point[0]) + (out[1] * point[1]) + (out[2] * point[2]);
  if (height < 2) return sticker;
  Point source{};
  for (size_t i = 0; i < 3; ++i)
    source[i] = (height * out[i]) + (out[(i + 1) % 3] * point[(i + 2) % 3]) -
                (out[(i + 2) % 3] * point[(i + 1) % 3]);
  size_t found = 0;
  while (PointOf(found) != source) ++found;
  return found;
}

std::string LettersIn(std::string_view text) {
  std::string letters(text);
  std::erase_if(letters,
                [](char letter) { return letter == ' ' || letter == ',' || letter == '\n'; });
  return letters;
}

// Each sticker as the face whose centre has its letter.
std::string FacesOf(std::string_view text) {
  std::string letters = LettersIn(text);
  if (letters.size() != CubeStickers::kCount) {
    throw std::invalid_argument(
        absl::StrFormat("a cube has 54 stickers, all on one line, but here are %d letters; if they "
                        "are moves, put spaces between them",
                        letters.size()));
  }
  std::string centres;
  for (size_t face = 0; face < kFaces.size(); ++face) {
    const char letter = letters[(face * kOnFace) + (kOnFace / 2)];
    if (centres.find(letter) != std::string::npos)
      throw std::invalid_argument(absl::StrFormat(
          "two centres are %c; each face's nine stickers go together, in the order U R F D L B",
          letter));
    centres += letter;
  }
  for (const char letter : letters) {
    if (centres.find(letter) == std::string::npos)
      throw std::invalid_argument(absl::StrFormat("a sticker is %c, but no centre is", letter));
  }
  for (const char centre : centres) {
    if (const auto count = std::ranges::count(letters, centre); count != kOnFace)
      throw std::invalid_argument(absl::StrFormat("%d stickers are %c, and not 9", count, centre));
  }
  for (char& letter : letters) letter = kFaces[centres.find(letter)];
  return letters;
}

std::string NameOfSticker(size_t sticker) {
  return absl::StrFormat("sticker %d of face %c", (sticker % kOnFace) + 1,
                         kFaces[sticker / kOnFace]);
}

}  // namespace

bool AreNineOfSixLetters(std::string_view text) {
  if (text.size() > 4 * CubeStickers::kCount) return false;
  const std::string letters = LettersIn(text);
  return letters.size() == CubeStickers::kCount && std::ranges::all_of(letters, [&](char letter) {
           return absl::ascii_isalpha(static_cast<unsigned char>(letter)) &&
                  std::ranges::count(letters, letter) == kOnFace;
         });
}

bool AreLongWordsOfLetters(std::string_view text) {
  size_t letters = 0;
  const std::string own(text);
  for (const auto word : absl::StrSplit(own, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    if (word.size() < 3 || !std::ranges::all_of(word, absl::ascii_isalpha)) return false;
    letters += word.size();
  }
  return letters >= kOnFace;
}

std::optional<CubeStickers> CubeStickers::Of(const Definition& definition) {
  CubeStickers cube(definition);
  for (size_t face = 0; face < kFaces.size(); ++face) {
    const std::optional<MovePower> turn = FindMove(definition, kFaces.substr(face, 1));
    if (!turn) return std::nullopt;
    cube.turns_[face] = turn->ToTransform();
  }
  for (const PieceSet& set : definition.sets) {
    const bool are_corners = set.size == 8 && set.orientations == 3;
    const bool are_edges = set.size == 12 && set.orientations == 2;
    const size_t sticker = are_corners ? 0 : 1;
    if ((are_corners || are_edges) && !cube.spots_[sticker] && cube.FindSpots(sticker, set))
      continue;
    for (const DefinedMove& move : definition.moves) {
      if (!move.is_searched) continue;
      const Position turned = Apply(definition.solved, move.transform);
      if (!std::ranges::equal(set.In(turned), set.In(definition.solved))) return std::nullopt;
    }
  }
  return cube.spots_[0] && cube.spots_[1] ? std::optional(cube) : std::nullopt;
}

bool CubeStickers::FindSpots(size_t sticker, const PieceSet& set) {
  const auto before = spots_;
  for (size_t place = set.first; place < set.first + set.size; ++place) {
    if (FindSpotsFrom(sticker, {place, 0})) return true;
    spots_ = before;
  }
  return false;
}

// Each turn must do to the spots what it does to the stickers.
bool CubeStickers::FindSpotsFrom(size_t sticker, Spot spot) {
  if (spots_[sticker]) return spots_[sticker] == spot;
  if (std::ranges::count(spots_, std::optional(spot)) > 0) return false;
  spots_[sticker] = spot;
  for (size_t face = 0; face < kFaces.size(); ++face) {
    const auto [source, twist, orientations] = turns_[face][spot.place];
    if (!FindSpotsFrom(SourceOf(sticker, face),
                       {source, AddTwists(spot.twist, twist, orientations)}))
      return false;
  }
  return true;
}

// For the sticker at a place's first spot: the piece whose faces go round as those here do.
Arrival CubeStickers::ArrivalAt(size_t sticker, std::string_view faces) const {
  const Spot here = spots_[sticker].value_or(Spot());
  const uint8_t orientations = definition_->identity[here.place].orientations;
  const auto sticker_at = [&](Spot spot, int turns) {
    spot.twist = AddTwists(spot.twist, turns, orientations);
    return static_cast<size_t>(std::ranges::find(spots_, std::optional(spot)) - spots_.begin());
  };
  for (const std::optional<Spot>& home : spots_) {
    if (!home || definition_->identity[home->place].orientations != orientations) continue;
    int turns = 0;
    while (turns < orientations &&
           faces[sticker_at(here, turns)] == kFaces[sticker_at(*home, turns) / kOnFace])
      ++turns;
    if (turns == orientations)
      return {static_cast<uint16_t>(home->place), static_cast<uint8_t>(home->twist), orientations};
  }
  throw std::invalid_argument("no piece of a cube has the colours of the one with " +
                              NameOfSticker(sticker) + "; the faces go in the order U R F D L B");
}

Position CubeStickers::Read(std::string_view text) const {
  const std::string faces = FacesOf(text);
  Transform whole = definition_->identity;
  std::vector<std::optional<size_t>> found_at(whole.size());
  for (size_t sticker = 0; sticker < kCount; ++sticker) {
    const std::optional<Spot> spot = spots_[sticker];
    if (!spot || spot->twist != 0) continue;
    whole[spot->place] = ArrivalAt(sticker, faces);
    if (const auto earlier = std::exchange(found_at[whole[spot->place].source], sticker)) {
      throw std::invalid_argument("the pieces with " + NameOfSticker(*earlier) + " and with " +
                                  NameOfSticker(sticker) + " have the same colours");
    }
  }
  return Apply(definition_->solved, whole);
}

}  // namespace fanout::twisty::internal

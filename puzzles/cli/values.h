// Reading and writing the quantities on the command line. Readers throw std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "common/text.h"
#include "fanout/queens.h"
#include "fanout/search_options.h"

namespace fanout::cli {

// `name` is the option or operand, for the message.
int64_t ReadNumber(std::string_view name, std::string_view value, int64_t least, int64_t most);
int ReadInt(std::string_view name, std::string_view value, int least, int most);

// Two numbers from 1 to `most` with one of `separators` between, written as `form` shows.
std::pair<int, int> ReadTwoInts(std::string_view name, std::string_view value,
                                std::string_view separators, std::string_view form, int most);

Seconds ReadDuration(std::string_view name, std::string_view value);
size_t ReadBytes(std::string_view name, std::string_view value);

// To three figures or so, in the unit that suits.
std::string FormatDuration(Seconds duration);
std::string FormatBytes(size_t bytes);
std::string FormatAmount(double amount);
std::string FormatPercent(double fraction);

template <typename Enum, size_t kSize>
using Names = std::array<std::pair<std::string_view, Enum>, kSize>;

inline constexpr Names<Algorithm, 2> kAlgorithms{
    {{"bfs", Algorithm::kBfs}, {"bidirectional", Algorithm::kBidirectional}}};
inline constexpr Names<Store, 3> kStores{
    {{"hash", Store::kHash}, {"frontier", Store::kFrontier}, {"bits", Store::kBits}}};
inline constexpr Names<queens::Split, 2> kSplits{
    {{"centre", queens::Split::kCentre}, {"first-row", queens::Split::kFirstRow}}};
inline constexpr Names<queens::Symmetry, 2> kSymmetries{
    {{"half-turn", queens::Symmetry::kHalfTurn}, {"quarter-turn", queens::Symmetry::kQuarterTurn}}};

template <typename Enum, size_t kSize>
Enum ReadChoice(std::string_view name, std::string_view value, const Names<Enum, kSize>& names) {
  std::string choices;
  for (const auto& [spelling, meaning] : names) {
    if (spelling == value) return meaning;
    choices.append(choices.empty() ? "" : ", ").append(spelling);
  }
  throw std::invalid_argument(std::string(name) + " must be one of " + choices + ", not " +
                              text::Quoted(value));
}

template <typename Enum, size_t kSize>
std::string_view NameOf(Enum value, const Names<Enum, kSize>& names) {
  for (const auto& [spelling, meaning] : names) {
    if (meaning == value) return spelling;
  }
  return "";
}

}  // namespace fanout::cli

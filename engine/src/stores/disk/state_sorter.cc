// A state of one word nearly always ascends as that word does, and words sort several times faster
// by their digits. So that is tried first, and then checked against the puzzle's own order.
#include "stores/disk/state_sorter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace fanout::internal {
namespace {

constexpr size_t kMostForInsertion = 64;
constexpr size_t kLeastBytesToPollFor = size_t{64} << 10;

template <typename Word>
void InsertionSort(std::span<Word> words) {
  for (size_t i = 1; i < words.size(); ++i) {
    const Word word = words[i];
    size_t place = i;
    for (; place > 0 && words[place - 1] > word; --place) words[place] = words[place - 1];
    words[place] = word;
  }
}

// Deals the words into buckets by the highest bits in which they differ, and sorts each bucket. The
// two arrays swap roles at each step.
template <typename Word>
void RadixSort(SearchContext& context, std::span<Word> words, Word* spare, bool ends_in_spare) {
  constexpr size_t kMostDigitBits = 12;
  if (words.size_bytes() >= kLeastBytesToPollFor) context.Poll();
  Word differences = 0;
  for (const Word word : words) differences |= word ^ words.front();
  const auto top = static_cast<size_t>(std::bit_width(differences));
  const size_t bits =
      std::min({top, kMostDigitBits, static_cast<size_t>(std::bit_width(words.size()))});
  const auto digit_of = [shift = top - bits, mask = (size_t{1} << bits) - 1](Word word) {
    return (word >> shift) & mask;
  };
  std::array<uint32_t, size_t{1} << kMostDigitBits> all_places;  // NOLINT(*-member-init)
  const std::span<uint32_t> places = std::span(all_places).first(size_t{1} << bits);
  std::ranges::fill(places, 0);
  for (const Word word : words) ++places[digit_of(word)];
  uint32_t sum = 0;
  for (uint32_t& place : places) sum += std::exchange(place, sum);
  for (const Word word : words) spare[places[digit_of(word)]++] = word;

  // Small buckets are in order among themselves, so one insertion sort does a whole row of them.
  size_t done = 0;
  const auto finish_small_buckets = [&](size_t end) {
    if (!ends_in_spare) std::copy(spare + done, spare + end, words.data() + done);
    InsertionSort(std::span(ends_in_spare ? spare : words.data(), end).subspan(done));
  };
  size_t begin = 0;
  for (const size_t end : places) {
    if (end - begin > kMostForInsertion && top > bits) {
      finish_small_buckets(begin);
      RadixSort(context, std::span(spare + begin, spare + end), &words[begin], !ends_in_spare);
      done = end;
    }
    begin = end;
  }
  finish_small_buckets(words.size());
}

template <typename Word>
void SortAsNumbers(SearchContext& context, std::span<std::byte> states, std::byte* spare) {
  RadixSort(context,
            std::span(reinterpret_cast<Word*>(states.data()), states.size() / sizeof(Word)),
            reinterpret_cast<Word*>(spare), false);
}

}  // namespace

Run StateSorter::Sort(std::span<std::byte> states, std::byte* spare) {
  const size_t state_bytes = context_.state_bytes();
  if (may_sort_as_numbers_ && (state_bytes == 4 || state_bytes == 8)) {
    (state_bytes == 4 ? SortAsNumbers<uint32_t> : SortAsNumbers<uint64_t>)(context_, states, spare);
    if (const std::byte* const end = context_.puzzle().DropRepeats(states, spare))
      return {spare, end};
    may_sort_as_numbers_ = false;
  }
  return MergeSort(states, spare, false);
}

Run StateSorter::MergeSort(std::span<std::byte> states, std::byte* spare,
                           bool ends_in_spare) const {
  const size_t state_bytes = context_.state_bytes();
  std::byte* const out = ends_in_spare ? spare : states.data();
  if (states.size() <= state_bytes) {
    if (ends_in_spare) std::memcpy(spare, states.data(), states.size());
    return {out, states.size()};
  }
  const size_t half = states.size() / state_bytes / 2 * state_bytes;
  const Run low = MergeSort(states.first(half), spare, !ends_in_spare);
  const Run high = MergeSort(states.subspan(half), spare + half, !ends_in_spare);
  if (states.size() >= kLeastBytesToPollFor) context_.Poll();
  return {out, context_.puzzle().Unite(low, high, out)};
}

}  // namespace fanout::internal

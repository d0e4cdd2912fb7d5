#include "stores/disk/sorted_reader.h"

namespace fanout::internal {
namespace {

// `holds` is true of the first states, and of none after them.
size_t BytesWhile(Run states, size_t state_bytes, auto holds) {
  size_t low = 0;
  for (size_t high = states.size() / state_bytes; low < high;) {
    const size_t middle = (low + high) / 2;
    holds(states.subspan(middle * state_bytes, state_bytes)) ? low = middle + 1 : high = middle;
  }
  return low * state_bytes;
}

}  // namespace

size_t BytesBelow(const SearchContext& context, Run sorted, Run state) {
  return BytesWhile(sorted, context.state_bytes(),
                    [&](Run own) { return context.puzzle().Less(own, state); });
}

size_t BytesUpTo(const SearchContext& context, Run sorted, Run state) {
  return BytesWhile(sorted, context.state_bytes(),
                    [&](Run own) { return !context.puzzle().Less(state, own); });
}

void SortedReader::SkipTo(Run state) {
  const size_t begun = BytesUpTo(context_, file_.first_states(), state) / context_.state_bytes();
  if (begun > next_block_) {
    next_block_ = begun - 1;
    rest_ = {};
  }
  Drop(BytesBelow(context_, Peek(), state));
}

Run SortedReader::Peek() {
  if (rest_.empty() && next_block_ < file_.blocks()) rest_ = file_.Read(next_block_++, room_);
  return rest_;
}

Run SortedReader::Sift(Run states, Sieve sieve, std::byte* out) {
  const size_t state_bytes = context_.state_bytes();
  std::byte* end = out;
  while (!states.empty()) {
    SkipTo(states.first(state_bytes));
    const Run known = Peek();
    const size_t some =
        known.empty() ? states.size() : BytesUpTo(context_, states, known.last(state_bytes));
    if (some == 0) ThrowUnordered();
    end = context_.puzzle().Sift(states.first(some), known, sieve, end);
    states = states.subspan(some);
  }
  return {out, end};
}

}  // namespace fanout::internal

#include "twisty/model/followers.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

namespace fanout::twisty::internal {

Followers FindFollowers(const Model& model, bool wants_all_solutions, const Budget& budget) {
  if (model.moves.empty()) return {};
  std::vector<Transform> moves = model.moves;
  const auto none = static_cast<uint16_t>(moves.size());
  moves.push_back(IdentityLike(moves.front()));

  // A pair's transform is made anew whenever it is needed: to keep them all could take gigabytes.
  using Pair = std::array<uint16_t, 2>;
  const auto effect = [&](Pair pair) { return Compose(moves[pair[0]], moves[pair[1]]); };
  const auto hash = [&](Pair pair) { return absl::Hash<Transform>()(effect(pair)); };
  const auto are_same = [&](Pair one, Pair other) { return effect(one) == effect(other); };
  const bool keeps_every_order = wants_all_solutions || !model.illegal.empty();
  absl::flat_hash_set<Pair, decltype(hash), decltype(are_same)> known(0, hash, are_same);
  known.reserve(moves.size() * (keeps_every_order ? 1 : moves.size()));
  for (uint16_t move = 0; move <= none; ++move) known.insert({move, none});

  Followers followers(none);
  for (uint16_t first = 0; first < none; ++first) {
    budget.ThrowIfStopped();
    for (uint16_t second = 0; second < none; ++second) {
      const Pair pair{first, second};
      if (keeps_every_order ? !known.contains(pair) : known.insert(pair).second)
        followers[first].push_back(second);
    }
  }
  return followers;
}

double CountSequences(const Followers& followers, int length) {
  std::vector<double> ending_in(followers.size(), 1);
  for (int made = 1; made < length; ++made) {
    const std::vector<double> before = std::exchange(ending_in, std::vector(followers.size(), 0.0));
    for (size_t last = 0; last < followers.size(); ++last) {
      for (const uint16_t next : followers[last]) ending_in[next] += before[last];
    }
  }
  return std::reduce(ending_in.begin(), ending_in.end());
}

}  // namespace fanout::twisty::internal

// The `visit` that a puzzle's moves are listed to, and the labels that they carry.
#pragma once

#include <concepts>
#include <type_traits>

namespace fanout::internal {

template <typename P>
concept HasLabels = requires { typename P::MoveLabel; };

struct NoLabel {};

template <typename P>
struct LabelType : std::type_identity<NoLabel> {};
template <HasLabels P>
struct LabelType<P> : std::type_identity<typename P::MoveLabel> {};
template <typename P>
using LabelOf = typename LabelType<P>::type;

// A number would convert too, and then a cost would pass for is_legal.
template <typename Flag>
concept IsFlag = std::same_as<Flag, bool> || requires(Flag flag) { flag.operator bool(); };

// The `visit` that a puzzle gets. However it is called, it calls take(next, label, is_legal).
template <typename P, typename Take>
struct MoveVisitor {
  using State = typename P::State;

  template <typename Flag = bool>
  [[gnu::always_inline]] void operator()(const State& next, Flag is_legal = true) const
    requires(!HasLabels<P>)
  {
    static_assert(IsFlag<Flag>,
                  "fanout: in visit(next, is_legal), is_legal must be a bool. For a label or a "
                  "cost, add `using MoveLabel = ...;` and `int MoveCost(MoveLabel) const`");
    take(next, NoLabel(), static_cast<bool>(is_legal));
  }

  template <typename Flag = bool>
  [[gnu::always_inline]] void operator()(const State& next, const LabelOf<P>& label,
                                         Flag is_legal = true) const
    requires HasLabels<P>
  {
    static_assert(IsFlag<Flag>,
                  "fanout: in visit(next, label, is_legal), is_legal must be a bool. A cost comes "
                  "from `int MoveCost(MoveLabel) const`");
    take(next, label, static_cast<bool>(is_legal));
  }

  // Else visit(next, is_legal) would pass for a legal move with the label 0 or 1.
  template <std::same_as<bool> Flag = bool>
  void operator()(const State& /*next*/, Flag /*is_legal*/ = true) const
    requires(HasLabels<P> && !std::same_as<LabelOf<P>, bool>)
  {
    static_assert(!IsFlag<Flag>,
                  "fanout: with a MoveLabel, call visit(next, label) or visit(next, label, "
                  "is_legal)");
  }

  Take take;
};

// It must be inlined: at -O1, g++ 12 loses track of the references in what a call to it returns,
// and then takes what they refer to as unchanged.
template <typename P, typename Take>
[[gnu::always_inline]] inline MoveVisitor<P, Take> VisitorFor(Take take) {
  return {take};
}

struct TakeNothing {
  void operator()(const auto&... /*move*/) const {}
};

template <typename P>
using AnyVisitor = MoveVisitor<P, TakeNothing>;

}  // namespace fanout::internal

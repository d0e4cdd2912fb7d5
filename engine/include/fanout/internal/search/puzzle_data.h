// Reads the data in a puzzle's struct, so that a checkpoint can be tied to it. Its bytes would not
// do: padding and addresses change from run to run, and a vector's contents are elsewhere.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "fanout/internal/stores/run.h"
#include "fanout/internal/system/plain_bytes.h"

namespace fanout::internal {

// Initialises any field of a T, but not a base or a union: those have no structured binding.
template <typename T, size_t kIndex>
struct AnyField {
  template <typename Field>
    requires(!std::is_base_of_v<Field, T> && !std::is_union_v<Field>)
  operator Field() const;  // NOLINT(google-explicit-constructor)
};

// Braces could spread the values over an array, and parentheses cannot.
template <typename T, size_t... kIndex>
constexpr size_t CountIfJustSoManyFields(std::index_sequence<kIndex...> /*fields*/) {
  constexpr bool kTakesThem = requires {
    T(AnyField<T, kIndex>()...);
    T{AnyField<T, kIndex>()...};
  };
  constexpr bool kTakesMore = requires { T{AnyField<T, kIndex>()..., {}}; } ||
                              requires { T{AnyField<T, kIndex>()..., AnyField<T, 0>()}; };
  return kTakesThem && !kTakesMore ? sizeof...(kIndex) : 0;
}

inline constexpr size_t kMostFields = 12;

// 0 if they cannot be counted. It counts down, since too few values would call on the fields' own
// initialisers, which in a template need not compile.
template <typename T, size_t kTried = kMostFields>
constexpr size_t CountFields() {
  if constexpr (!std::is_aggregate_v<T> || !std::is_class_v<T> || kTried == 0 ||
                requires { std::tuple_size<T>::value; }) {
    return 0;
  } else if constexpr (CountIfJustSoManyFields<T>(std::make_index_sequence<kTried>()) > 0) {
    return kTried;
  } else {
    return CountFields<T, kTried - 1>();
  }
}

template <size_t kFields>
bool WithFields(const auto& value, auto visit) {
  if constexpr (kFields == 1) {
    auto& [a] = value;
    return visit(a);
  } else if constexpr (kFields == 2) {
    auto& [a, b] = value;
    return visit(a, b);
  } else if constexpr (kFields == 3) {
    auto& [a, b, c] = value;
    return visit(a, b, c);
  } else if constexpr (kFields == 4) {
    auto& [a, b, c, d] = value;
    return visit(a, b, c, d);
  } else if constexpr (kFields == 5) {
    auto& [a, b, c, d, e] = value;
    return visit(a, b, c, d, e);
  } else if constexpr (kFields == 6) {
    auto& [a, b, c, d, e, f] = value;
    return visit(a, b, c, d, e, f);
  } else if constexpr (kFields == 7) {
    auto& [a, b, c, d, e, f, g] = value;
    return visit(a, b, c, d, e, f, g);
  } else if constexpr (kFields == 8) {
    auto& [a, b, c, d, e, f, g, h] = value;
    return visit(a, b, c, d, e, f, g, h);
  } else if constexpr (kFields == 9) {
    auto& [a, b, c, d, e, f, g, h, i] = value;
    return visit(a, b, c, d, e, f, g, h, i);
  } else if constexpr (kFields == 10) {
    auto& [a, b, c, d, e, f, g, h, i, j] = value;
    return visit(a, b, c, d, e, f, g, h, i, j);
  } else if constexpr (kFields == 11) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
    return visit(a, b, c, d, e, f, g, h, i, j, k);
  } else if constexpr (kFields == 12) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value;
    return visit(a, b, c, d, e, f, g, h, i, j, k, l);
  }
}

// A hash table's order may change from run to run, and a path's elements are paths.
template <typename T>
concept IsOrderedList = std::ranges::sized_range<const T> && !requires { typename T::hasher; } &&
                        !std::is_same_v<std::ranges::range_value_t<const T>, T>;

template <typename T>
inline constexpr bool kIsPair = false;
template <typename First, typename Second>
inline constexpr bool kIsPair<std::pair<First, Second>> = true;

// Passes on all that it can read. Returns false if there is more: behind a pointer, or private.
template <typename T>
bool VisitData(const T& value, VisitRun take) {
  const auto visit_each = [&]<typename... Fields>(Fields&... fields) {
    bool is_whole = true;
    // A field that is mutable is a cache or a counter.
    ((is_whole = (!std::is_const_v<Fields> || VisitData(fields, take)) && is_whole), ...);
    return is_whole;
  };
  if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (std::is_floating_point_v<T>) {
    take(RunOf(static_cast<double>(value)));
    return true;
  } else if constexpr (kIsPair<T>) {
    return visit_each(value.first, value.second);
  } else if constexpr (CountFields<T>() > 0) {
    return WithFields<CountFields<T>()>(value, visit_each);
  } else if constexpr (IsOrderedList<T>) {
    take(RunOf(std::ranges::size(value)));
    bool is_whole = true;
    for (const std::ranges::range_value_t<const T>& element : value)
      is_whole = VisitData(element, take) && is_whole;
    return is_whole;
  } else if constexpr (IsPlainBytes<T>) {
    take(RunOf(value));
    return true;
  } else if constexpr (requires { value.target_type(); }) {  // A std::function.
    return !value;
  } else {
    return false;
  }
}

}  // namespace fanout::internal

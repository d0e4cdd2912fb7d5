// Reads the data in a puzzle's struct, so that a checkpoint can be tied to it. Its bytes would not
// do: padding and addresses change from run to run, and a vector's contents are elsewhere.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "fanout/internal/level/run.h"
#include "fanout/internal/system/plain_bytes.h"

namespace fanout::internal {

// Initialises any field of a T, but not a base or a union: those have no structured binding.
template <typename T, size_t kIndex>
struct AnyField {
  template <typename Field>
    requires(!std::is_base_of_v<Field, T> && !std::is_union_v<Field>)
  operator Field() const {  // NOLINT(google-explicit-constructor)
    std::abort();
  }
};

template <typename T>
struct AnyBase {
  template <typename Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
  operator Base() const {  // NOLINT(google-explicit-constructor)
    std::abort();
  }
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
  // A base may have a constructor that takes anything.
  constexpr bool kHasBase =
      requires { T{std::conditional_t<kIndex == 0, AnyBase<T>, AnyField<T, kIndex>>()...}; };
  return kTakesThem && !kTakesMore && !kHasBase ? sizeof...(kIndex) : 0;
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

// A bit field that is mutable cannot be passed on.
#define FANOUT_WITH_FIELDS(count, ...)                                         \
  template <typename T, typename Visit>                                        \
    requires(CountFields<T>() == (count))                                      \
  bool WithFields(const T& value, Visit visit) {                               \
    auto& [__VA_ARGS__] = value;                                               \
    if constexpr (requires { visit(__VA_ARGS__); }) return visit(__VA_ARGS__); \
    return false;                                                              \
  }
FANOUT_WITH_FIELDS(1, a)
FANOUT_WITH_FIELDS(2, a, b)
FANOUT_WITH_FIELDS(3, a, b, c)
FANOUT_WITH_FIELDS(4, a, b, c, d)
FANOUT_WITH_FIELDS(5, a, b, c, d, e)
FANOUT_WITH_FIELDS(6, a, b, c, d, e, f)
FANOUT_WITH_FIELDS(7, a, b, c, d, e, f, g)
FANOUT_WITH_FIELDS(8, a, b, c, d, e, f, g, h)
FANOUT_WITH_FIELDS(9, a, b, c, d, e, f, g, h, i)
FANOUT_WITH_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
FANOUT_WITH_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
FANOUT_WITH_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
#undef FANOUT_WITH_FIELDS

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsInstance = false;
template <template <typename...> typename Template, typename... Args>
inline constexpr bool kIsInstance<Template<Args...>, Template> = true;

// Like vector, string and map. A hash table's order may change from run to run.
template <typename T>
inline constexpr bool kIsOrderedContainer = false;
template <template <typename...> typename Container, typename... Args>
  requires(std::is_same_v<Args, typename Container<Args...>::allocator_type> || ...)
inline constexpr bool kIsOrderedContainer<Container<Args...>> =
    !requires { typename Container<Args...>::hasher; };

// It is nothing but its elements. A class of the user's own may have more, such as a width.
template <typename T>
concept IsList = std::ranges::sized_range<const T> &&
                 (kIsOrderedContainer<T> || std::is_array_v<T> || std::ranges::borrowed_range<T> ||
                  requires { std::tuple_size<T>::value; });

// Passes on all that it can read. Returns false if there is more: behind a pointer, or private.
template <typename T>
bool VisitData(const T& value, VisitRun take) {
  const auto visit_each = [&](auto&... fields) -> bool {
    bool is_whole = true;
    const auto visit_one = [&]<typename Field>([[maybe_unused]] Field& field) {
      // A field that is mutable or volatile is a cache or a counter.
      if constexpr (std::is_const_v<Field> && !std::is_volatile_v<Field>)
        is_whole = VisitData(field, take) && is_whole;
    };
    (visit_one(fields), ...);
    return is_whole;
  };
  if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (std::is_floating_point_v<T>) {
    take(RunOf(static_cast<double>(value)));
    return true;
  } else if constexpr (kIsInstance<T, std::pair> || kIsInstance<T, std::tuple>) {
    return std::apply([&](const auto&... parts) { return visit_each(parts...); }, value);
  } else if constexpr (kIsInstance<T, std::optional>) {
    take(RunOf(value.has_value()));
    return !value || VisitData(*value, take);
  } else if constexpr (CountFields<T>() > 0) {
    return WithFields(value, visit_each);
  } else if constexpr (IsList<T>) {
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

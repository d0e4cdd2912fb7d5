// Which types are nothing but their bytes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

namespace fanout::internal {

template <typename T>
using ByteArrayOf = std::array<std::byte, sizeof(T)>;

// It has no padding and no pointer. A cast from bytes is a constant only for a type with no pointer
// in it; the size is limited so that the compiler is soon done.
template <typename T>
concept IsPlainBytes =
    std::has_unique_object_representations_v<T> &&
    std::is_copy_constructible_v<std::remove_all_extents_t<T>> && sizeof(T) <= (1U << 16) &&
    requires { typename std::bool_constant<(void(std::bit_cast<T>(ByteArrayOf<T>{})), true)>; };

}  // namespace fanout::internal

// Tells whether a class has a member of some name, however it is declared. A member that is
// optional could otherwise be passed over in silence for a missing `const`.
#pragma once

#include <type_traits>

namespace fanout::internal {

struct AnyArgument {
  template <typename T>
  operator T&() const;  // NOLINT(google-explicit-constructor)
};

// Defines the concept DeclaresNAME<T, Args...>, where Args are what the member should take. A type
// of that name does not count, nor does a member that its own `requires` has switched off.
//
// A member that is not public shows by clashing with a decoy. Naming it in OpenedNAME then makes it
// public, or has the compiler say that it is private.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FANOUT_DEFINE_DECLARES(Name)                                                               \
  template <typename T, typename... Args>                                                          \
  concept Calls##Name = requires(T& own, Args... args) { own.Name(args...); };                     \
  template <typename T, typename... Args>                                                          \
  concept Shows##Name = requires { &T::Name; } || Calls##Name<T, Args...> ||                       \
                        Calls##Name<T, AnyArgument> || Calls##Name<T, AnyArgument, AnyArgument> || \
                        Calls##Name<T, AnyArgument, AnyArgument, AnyArgument>;                     \
  struct Decoy##Name {                                                                             \
    int Name;                                                                                      \
  };                                                                                               \
  template <typename T>                                                                            \
  struct Decoyed##Name : T, Decoy##Name {};                                                        \
  template <typename T>                                                                            \
  struct Opened##Name : T {                                                                        \
    using T::Name;                                                                                 \
  };                                                                                               \
  template <typename T, typename... Args>                                                   \
  concept Declares##Name =                                                                  \
      Shows##Name<T, Args...> ||                                                            \
      (!std::is_final_v<T> && !requires { typename T::Name; } &&                            \
       !requires { &Decoyed##Name<T>::Name; } && Shows##Name<Opened##Name<T>, Args...>)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace fanout::internal

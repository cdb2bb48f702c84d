//===--- Members.h - The members of a struct --------------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_MEMBERS_H
#define AWAITLINT_CHECKS_GRAPH_MEMBERS_H

#include <tuple>
#include <utility>

namespace awaitlint {

namespace detail {
struct AnyMember {
  template <typename T> operator T() const;
};
} // namespace detail

/// How many members the aggregate \p T has.
template <typename T, typename... Known> consteval size_t countMembers() {
  if constexpr (requires { T{Known()..., detail::AnyMember()}; })
    return countMembers<T, Known..., detail::AnyMember>();
  return sizeof...(Known);
}

/// References to all the members of a small aggregate.
template <typename T> auto tieMembers(T &Value) {
  constexpr size_t Count = countMembers<std::remove_const_t<T>>();
  if constexpr (Count == 0) {
    return std::tuple();
  } else if constexpr (Count == 1) {
    auto &[A] = Value;
    return std::tie(A);
  } else if constexpr (Count == 2) {
    auto &[A, B] = Value;
    return std::tie(A, B);
  } else if constexpr (Count == 3) {
    auto &[A, B, C] = Value;
    return std::tie(A, B, C);
  } else if constexpr (Count == 4) {
    auto &[A, B, C, D] = Value;
    return std::tie(A, B, C, D);
  } else if constexpr (Count == 5) {
    auto &[A, B, C, D, E] = Value;
    return std::tie(A, B, C, D, E);
  } else {
    auto &[A, B, C, D, E, F] = Value;
    return std::tie(A, B, C, D, E, F);
  }
}

/// Calls \p Visit with each member of \p Value that is a \p Wanted.
template <typename Wanted, typename T, typename Visitor>
void forEachMember(T &Value, Visitor &&Visit) {
  const auto Filter = [&]<typename Member>(Member &Each) {
    if constexpr (std::is_same_v<std::remove_const_t<Member>, Wanted>)
      Visit(Each);
  };
  std::apply([&](auto &...Each) { (Filter(Each), ...); }, tieMembers(Value));
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_MEMBERS_H

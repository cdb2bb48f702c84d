// Sources of many values, and merging them.

#ifndef AWAITLINT_RT_STREAM_H
#define AWAITLINT_RT_STREAM_H

#include <awaitlint/rt/generator.h>
#include <awaitlint/rt/select.h>

#include <concepts>
#include <optional>
#include <utility>
#include <variant>

namespace awaitlint::rt {

/// The type of a stream's values.
template <class S>
using ItemOf =
    typename OutputOf<decltype(std::declval<S&>().next())>::value_type;

/// Has a cancel-safe `next()`, which gives an empty optional at the end: a
/// Generator, a FutureSet or an mpsc::Receiver.
template <class S>
concept Stream = std::same_as<OutputOf<decltype(std::declval<S&>().next())>,
                              std::optional<ItemOf<S>>>;

/// Yields the values of both streams as they come, until both have ended.
template <Stream Left, Stream Right>
  requires std::same_as<ItemOf<Left>, ItemOf<Right>>
Generator<ItemOf<Left>> merge(Left left, Right right) {
  bool left_open = true;
  bool right_open = true;
  while (left_open || right_open) {
    auto winner = co_await select(when(left_open, left.next()),
                                  when(right_open, right.next()));
    const bool from_left = winner.index() == 0;
    auto& item = from_left ? std::get<0>(winner) : std::get<1>(winner);
    if (item)
      co_yield std::move(*item);
    else
      (from_left ? left_open : right_open) = false;
  }
}

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_STREAM_H

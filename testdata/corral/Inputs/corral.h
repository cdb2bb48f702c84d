// A stand-in for the parts of corral that the tests use, over the real Asio.

#pragma once

#include "../../Inputs/stand-in.h"
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <optional>
#include <tuple>

namespace corral {

template <class Policy> struct BasicNursery {
  struct Factory {
    template <class F> stand_in::awaiter<void> operator%(F &&) UNSEEN
  };
  template <class F, class... Args> void start(F, Args...) UNSEEN
  unsigned taskCount() const;
};
using Nursery = BasicNursery<void>;
inline constexpr int join = 0;
#define CORRAL_WITH_NURSERY(name)                                              \
  co_yield ::corral::Nursery::Factory{} %                                      \
      [&](::corral::Nursery & name) -> ::corral::Task<int>

template <class T = void> struct Task : stand_in::task<Task<T>, T> {
  struct promise_type : stand_in::promise<Task, T> {
    template <class A> A yield_value(A) UNSEEN
  };
};

namespace detail {
template <class T> struct Awaitable : stand_in::awaiter<T> {
  using value_type = T;
};
template <class A>
using Optional = std::optional<
    std::conditional_t<std::is_void_v<stand_in::result_t<A>>, bool, stand_in::result_t<A>>>;
struct AsioToken {};
} // namespace detail

template <class... A> detail::Awaitable<std::tuple<detail::Optional<A>...>> anyOf(A &&...);
template <class... A> detail::Awaitable<void> allOf(A &&...);
template <class... A> detail::Awaitable<std::tuple<detail::Optional<A>...>> mostOf(A &&...);
template <class A> detail::Awaitable<stand_in::result_t<A>> noncancellable(A);
detail::Awaitable<void> sleepFor(boost::asio::io_context &, std::chrono::seconds);
template <class Loop, class A> stand_in::result_t<A> run(Loop &, A &&);
inline constexpr detail::AsioToken asio_awaitable;

template <class T> struct Channel {
  detail::Awaitable<std::optional<T>> receive();
  template <class It> detail::Awaitable<It> receive(It, std::size_t = -1);
};
struct Semaphore {
  struct Lock {
    Lock(Lock &&);
    ~Lock();
  };
  detail::Awaitable<Lock> lock();
  detail::Awaitable<void> acquire();
  void release();
};

} // namespace corral

template <class T>
struct boost::asio::async_result<corral::detail::AsioToken,
                                 void(boost::system::error_code, T)> {
  using return_type = corral::detail::Awaitable<T>;
  template <class... Args> static return_type initiate(Args &&...) UNSEEN
};

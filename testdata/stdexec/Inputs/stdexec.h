// A stand-in for the parts of stdexec that the tests use. As there, a sender
// has no await members: the task's promise makes it awaitable.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>

namespace stdexec {

namespace {
template <class T> struct __sexpr {
  using value_type = T;
};
} // namespace

/// An algorithm whose sender yields what its operand \p Work does.
template <std::size_t Work> struct algorithm {
  template <class... A>
  __sexpr<stand_in::result_t<__type_pack_element<Work, A...>>>
  operator()(A &&...) const UNSEEN
};
struct starter {
  template <class... A> void operator()(A &&...) const UNSEEN
};
inline constexpr algorithm<0> when_all;
inline constexpr algorithm<1> starts_on;
inline constexpr starter spawn, sync_wait;

template <class T> struct task : stand_in::task<task<T>, T> {};

struct inline_scheduler {};

struct counting_scope {
  struct token {};
  token get_token();
  __sexpr<void> join() UNSEEN
};

struct factory {
  __sexpr<int> operator()() const UNSEEN
};
inline constexpr factory get_stop_token, just;
inline constexpr struct schedule_t {
  template <class S> __sexpr<void> operator()(S) const UNSEEN
} schedule;

} // namespace stdexec

namespace experimental::execution {

namespace __task {
template <class T> struct basic_task : stand_in::task<basic_task<T>, T> {
  struct promise_type : stand_in::promise<basic_task, T> {
    template <class A>
    stand_in::awaiter<stand_in::result_t<A>> await_transform(A &&) UNSEEN
  };
};
} // namespace __task
template <class T> using task = __task::basic_task<T>;

namespace __when_any {
template <class T> struct __sender {
  using value_type = T;
};
struct __when_any_t {
  template <class A, class... Rest>
  __sender<stand_in::result_t<A>> operator()(A &&, Rest &&...) const UNSEEN
};
inline constexpr __when_any_t when_any;
} // namespace __when_any
using __when_any::when_any;

namespace __scope {
template <class T> struct __future {
  using value_type = T;
  ~__future();
};
struct __when_empty_sender {
  using value_type = void;
};
struct async_scope {
  template <class A> void spawn(A &&) UNSEEN
  template <class A> __future<stand_in::result_t<A>> spawn_future(A &&) UNSEEN
  __when_empty_sender on_empty() const UNSEEN
};
} // namespace __scope
using __scope::async_scope;

inline constexpr stdexec::starter start_detached;

namespace _pool_ {
struct _static_thread_pool {
  struct scheduler {};
  scheduler get_scheduler();
};
} // namespace _pool_
struct static_thread_pool : _pool_::_static_thread_pool {};

struct timed_thread_scheduler {};
struct schedule_after_t {
  stdexec::__sexpr<void> operator()(timed_thread_scheduler,
                                    std::chrono::seconds) const UNSEEN
};
inline constexpr schedule_after_t schedule_after;

} // namespace experimental::execution

namespace exec = experimental::execution;

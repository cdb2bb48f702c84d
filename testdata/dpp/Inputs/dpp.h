// A stand-in for the parts of D++ that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"

namespace dpp {

struct task_dummy {};
template <class T> struct basic_awaitable {
  T sync_wait();
};
template <class T> struct task : stand_in::task<task<T>, T>, basic_awaitable<T> {};
template <class T>
struct coroutine : stand_in::task<coroutine<T>, T>, basic_awaitable<T> {};
template <class T> struct async : stand_in::awaiter<T>, basic_awaitable<T> {};
struct job {
  using promise_type = stand_in::promise<job, void>;
};

template <class... A> struct when_any : stand_in::awaiter<int> {
  when_any(A &&...);
};

struct log_t {};
template <class Event> struct event_router_t {
  template <class F> void operator()(F &&) UNSEEN;
  template <class F> stand_in::awaiter<const Event &> when(F &&) UNSEEN;
};
struct cluster {
  async<int> co_sleep(int seconds);
};

} // namespace dpp

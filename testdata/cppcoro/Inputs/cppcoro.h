// A stand-in for the parts of cppcoro that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>
#include <tuple>

namespace cppcoro {

template <class T = void> struct task : stand_in::task<task<T>, T> {};
template <class T = void>
struct shared_task : stand_in::task<shared_task<T>, T> {};
template <class... A>
stand_in::awaiter<std::tuple<A...>> when_all_ready(A &&...);
template <class A> stand_in::result_t<A> sync_wait(A &&);

template <class F> struct scoped_lambda {
  ~scoped_lambda() {}
};
template <class F> scoped_lambda<F> on_scope_exit(F &&) UNSEEN

struct async_scope {
  template <class A> void spawn(A &&);
  stand_in::awaiter<void> join();
};
struct async_mutex_lock {};
struct async_mutex {
  stand_in::awaiter<async_mutex_lock> scoped_lock_async();
};
struct async_auto_reset_event : stand_in::awaiter<void> {
  void set();
};
struct io_service {
  stand_in::awaiter<void> schedule_after(std::chrono::seconds);
};
struct static_thread_pool {
  stand_in::awaiter<void> schedule();
};
template <class S, class A> task<stand_in::result_t<A>> schedule_on(S &, A);
template <class S> struct schedule_on_transform {};
template <class S> schedule_on_transform<S> schedule_on(S &);
template <class A, class S>
task<stand_in::result_t<A>> operator|(A &&, schedule_on_transform<S>);
template <class S, class A> task<stand_in::result_t<A>> resume_on(S &, A);

namespace net {
struct socket {
  static socket create_tcpv4(io_service &);
  stand_in::awaiter<void> accept(socket &);
  stand_in::awaiter<std::size_t> recv(void *, std::size_t);
};
} // namespace net

} // namespace cppcoro

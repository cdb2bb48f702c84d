// A stand-in for the parts of libunifex that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>

namespace unifex {

namespace _task {
template <class T> struct _task {
  struct type : stand_in::task<type, T> {};
};
} // namespace _task
template <class T> using task = typename _task::_task<T>::type;

namespace _spawn_future {
struct _future {
  struct type : stand_in::task<type, void> {};
};
} // namespace _spawn_future

namespace _seq {
struct _sndr {
  struct type : stand_in::awaiter<void> {};
};
} // namespace _seq

/// A function object with one or two parameters.
template <class Result = stand_in::awaiter<void>> struct algorithm {
  template <class A> Result operator()(A &&) const UNSEEN;
  template <class A, class B> Result operator()(A &&, B &&) const UNSEEN;
};
template <class Result> struct spawner {
  template <class Sender, class Scope>
  Result operator()(Sender &&, Scope &, int allocator = 0) const UNSEEN;
};

inline constexpr algorithm<> when_any, stop_when, schedule;
inline constexpr algorithm<void> sync_wait;
inline constexpr spawner<void> spawn_detached;
inline constexpr spawner<_spawn_future::_future::type> spawn_future;
namespace _on {
inline constexpr algorithm<_seq::_sndr::type> on;
}
namespace _schedule_after {
inline constexpr algorithm<> schedule_after;
}
namespace detach_on_cancel_impl {
inline constexpr algorithm<> detach_on_cancel;
}
using _on::on, _schedule_after::schedule_after, detach_on_cancel_impl::detach_on_cancel;

namespace _static_thread_pool {
struct context {
  struct scheduler {};
  scheduler get_scheduler();
};
} // namespace _static_thread_pool
using static_thread_pool = _static_thread_pool::context;
struct timed_single_thread_context {
  struct scheduler {};
  scheduler get_scheduler();
};

inline namespace v1 {
namespace _async_scope {
struct async_scope {
  template <class Scheduler, class Sender> void detached_spawn_on(Scheduler &&, Sender &&);
  stand_in::awaiter<void> complete();
};
} // namespace _async_scope
using _async_scope::async_scope;

struct async_mutex {
  struct lock_sender : stand_in::awaiter<void> {};
  lock_sender async_lock();
  void unlock();
};
} // namespace v1

namespace v2 {
namespace _async_scope {
struct async_scope {
  stand_in::awaiter<void> join();
  std::size_t use_count() const;
};
} // namespace _async_scope
using _async_scope::async_scope;
} // namespace v2

} // namespace unifex

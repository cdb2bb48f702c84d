// A stand-in for the parts of async_simple that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>
#include <mutex>
#include <tuple>
#include <variant>

namespace async_simple {

enum SignalType { None, Terminate };
template <class T> struct Try {
  bool hasError() const;
};
template <class T> struct Future : stand_in::task<Future<T>, T> {
  T get() &&;
};
struct Executor {};
struct CurrentExecutor : stand_in::awaiter<Executor *> {};
namespace executors {
struct SimpleExecutor : Executor {};
} // namespace executors

namespace coro {

namespace detail {
template <class T> struct LazyBase {
  template <class F> void start(F &&) UNSEEN;
  stand_in::awaiter<Try<T>> coAwaitTry();
};
} // namespace detail

template <class T>
struct RescheduleLazy : stand_in::task<RescheduleLazy<T>, T>, detail::LazyBase<T> {
  void detach();
};
template <class T = void> struct Lazy : stand_in::task<Lazy<T>, T>, detail::LazyBase<T> {
  RescheduleLazy<T> via(Executor *) &&;
};

template <SignalType = None, class... T>
Lazy<std::variant<Try<T>...>> collectAny(Lazy<T>...);
template <SignalType = None, class... T>
Lazy<std::tuple<Try<T>...>> collectAll(Lazy<T>...);
template <class A> stand_in::result_t<A> syncAwait(A &&);
Lazy<> sleep(std::chrono::seconds);
stand_in::awaiter<void> dispatch(Executor *);

struct Mutex {
  stand_in::awaiter<std::unique_lock<Mutex>> coScopedLock();
  void unlock();
};
struct SpinLock {
  Lazy<std::unique_lock<SpinLock>> coScopedLock();
  void lock();
  void unlock();
};
struct ScopedSpinLock {
  explicit ScopedSpinLock(SpinLock &);
  ~ScopedSpinLock();
};
struct SharedMutexBase {
  Lazy<> coLock();
  Lazy<> unlock();
};
struct SharedMutex : SharedMutexBase {};
template <std::size_t Max> struct CountingSemaphore {
  Lazy<> acquire();
  Lazy<> release();
};

} // namespace coro
} // namespace async_simple

// A stand-in for the parts of libcoro that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

namespace coro {

namespace detail {
struct promise_base {
  struct final_awaitable;
};
template <class T>
using value_t = std::conditional_t<std::is_void_v<T>, std::monostate, T>;
} // namespace detail

template <class T = void> struct task : stand_in::task<task<T>, T> {};
template <class... T> task<std::variant<detail::value_t<T>...>> when_any(task<T>...);
template <class... T>
task<std::variant<detail::value_t<T>...>> when_any(std::stop_source, task<T>...);
template <class T> task<T> when_any(std::stop_source, std::vector<task<T>>);

struct scheduler {
  bool spawn_detached(task<> &&);
  task<> spawn_joinable(task<> &&);
  stand_in::awaiter<void> schedule();
  template <class T> task<T> schedule(task<T>);
  template <class T>
  task<std::optional<T>> schedule(task<T>, std::chrono::seconds);
  template <class T>
  task<std::optional<T>> schedule(std::stop_source, task<T>, std::chrono::seconds);
  task<> yield_for(std::chrono::seconds);
  void shutdown();
};
struct thread_pool {
  stand_in::awaiter<void> schedule();
};
template <class A> stand_in::result_t<A> sync_wait(A &&);
template <class Executor> struct task_group : stand_in::awaiter<void> {
  explicit task_group(Executor *);
  ~task_group();
  bool start(task<> &&);
  std::size_t size() const;
};

struct scoped_lock {};
struct mutex {
  stand_in::awaiter<coro::scoped_lock> scoped_lock();
};
template <std::ptrdiff_t Max> struct semaphore {
  task<int> acquire();
  task<> release();
};
template <class T> struct queue {
  task<std::optional<T>> pop();
};

namespace net::tcp {
struct client {
  task<std::size_t> read_exact(std::string &, std::chrono::milliseconds = {});
};
struct server {
  task<std::optional<client>> accept();
};
} // namespace net::tcp

} // namespace coro

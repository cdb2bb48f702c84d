// A stand-in for the parts of concurrencpp that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <memory>
#include <tuple>

namespace concurrencpp {

enum class result_status { idle, value };
template <class T> struct result : stand_in::task<result<T>, T> {
  result_status status() const;
  void wait() const;
  T get();
  stand_in::awaiter<result> resolve();
};
template <class T> struct lazy_result : stand_in::task<lazy_result<T>, T> {
  result<T> run();
};
template <class T> struct shared_result : stand_in::awaiter<T> {
  shared_result(result<T>);
};

struct executor {
  template <class F, class... A> void post(F &&, A &&...) UNSEEN;
  template <class F> result<void> submit(F &&) UNSEEN;
};
struct thread_pool_executor : executor {};
struct executor_tag {};
template <class E> stand_in::awaiter<void> resume_on(std::shared_ptr<E>);

template <class T> struct when_any_result {
  std::size_t index;
  T results;
};
template <class E, class... R>
lazy_result<when_any_result<std::tuple<R...>>> when_any(std::shared_ptr<E>, R &&...);
template <class E, class... R>
lazy_result<std::tuple<R...>> when_all(std::shared_ptr<E>, R &&...);

struct scoped_async_lock {
  ~scoped_async_lock();
};
struct async_lock {
  lazy_result<scoped_async_lock> lock(std::shared_ptr<executor>);
};

} // namespace concurrencpp

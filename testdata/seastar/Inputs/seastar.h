// A stand-in for the parts of Seastar that the tests use.

#pragma once

#include "../../Inputs/stand-in.h"
#include <chrono>
#include <exception>
#include <mutex>
#include <tuple>

namespace seastar {

template <class T = void> struct future;
namespace detail {
template <class R> struct futurize {
  using type = future<R>;
};
template <class T> struct futurize<future<T>> : futurize<T> {};
template <class F, class T>
using chained = typename futurize<typename std::conditional_t<
    std::is_void_v<T>, std::invoke_result<F>,
    std::invoke_result<F, T>>::type>::type;
} // namespace detail

template <class T> struct future : stand_in::task<future<T>, T> {
  template <class F> detail::chained<F, T> then(F &&) UNSEEN
  template <class F> future<> then_wrapped(F &&) UNSEEN
  template <class F> future finally(F &&) UNSEEN
  template <class F> future handle_exception(F &&) UNSEEN
  bool available() const;
  bool failed() const;
  T get();
  std::exception_ptr get_exception();
  void ignore_ready_future();
  void wait();
};
template <class T = void, class... A> future<T> make_ready_future(A &&...);
template <class T = void> struct promise {
  future<T> get_future();
};
template <class... T> struct shared_future {
  future<T...> get_future() const;
};
namespace coroutine {
struct exception : stand_in::awaiter<void> {};
exception return_exception_ptr(std::exception_ptr);
template <class T> stand_in::awaiter<future<T>> as_future(future<T> &&);
template <class F> struct lambda {
  explicit lambda(F &&) UNSEEN
  std::invoke_result_t<F> operator()() const UNSEEN
};
} // namespace coroutine

using lowres_clock = std::chrono::steady_clock;
struct timed_out_error : std::exception {};
struct abort_source {
  void request_abort();
  bool abort_requested() const;
};
template <class Clock = lowres_clock> struct abort_on_expiry {
  abort_on_expiry(typename Clock::time_point);
  seastar::abort_source &abort_source();
};
future<> sleep(std::chrono::seconds);
future<> sleep_abortable(std::chrono::seconds, abort_source &);
template <class T> future<T> with_timeout(lowres_clock::time_point, future<T>);
template <class Sequence> struct when_any_result {
  std::size_t index;
  Sequence futures;
};
template <class... F>
future<when_any_result<std::tuple<F...>>> when_any(F &&...);
template <class... F> future<std::tuple<F...>> when_all(F &&...);

template <class Tag> struct bool_class {
  static const bool_class yes, no;
  constexpr explicit bool_class(bool Value) : Value(Value) {}
  bool Value;
};
template <class Tag> const bool_class<Tag> bool_class<Tag>::yes{true};
template <class Tag> const bool_class<Tag> bool_class<Tag>::no{false};
using stop_iteration = bool_class<struct stop_iteration_tag>;
template <class F> future<> async(F &&) UNSEEN
template <class F> future<> keep_doing(F) UNSEEN
template <class F> future<> repeat(F &&) UNSEEN
template <class S, class F> future<> do_until(S, F) UNSEEN
template <class R, class F> future<> do_for_each(R &, F) UNSEEN
template <class R, class F> future<> parallel_for_each(R &&, F &&) UNSEEN
template <class R, class F>
future<> max_concurrent_for_each(R &&, std::size_t, F &&) UNSEEN
template <class F> future<> futurize_invoke(F &&) UNSEEN
template <class Service> struct sharded {
  template <class F> future<> invoke_on(unsigned, F &&) UNSEEN
};
template <class T, class F> future<> do_with(T &&, F &&) UNSEEN

struct gate {
  struct holder {
    ~holder();
    void release();
  };
  holder hold();
  bool try_enter();
  void leave();
  bool is_closed() const;
  std::size_t get_count() const;
  future<> close();
};
template <class F> future<> with_gate(gate &, F &&) UNSEEN

template <class Errors> struct basic_semaphore {
  basic_semaphore() = default;
  basic_semaphore(std::size_t);
  future<> wait(std::size_t = 1);
  void signal(std::size_t = 1);
};
template <class Errors> struct semaphore_units {
  semaphore_units(semaphore_units &&);
  ~semaphore_units();
};
using semaphore = basic_semaphore<void>;
future<semaphore_units<void>> get_units(semaphore &, std::size_t);
future<semaphore_units<void>> get_units(semaphore &, std::size_t,
                                        lowres_clock::time_point);
template <class F> future<> with_semaphore(semaphore &, std::size_t, F &&) UNSEEN

struct shared_mutex {
  future<> lock();
  future<> lock_shared();
  void unlock();
};
template <class T> future<std::unique_lock<T>> get_unique_lock(T &);
template <class F> future<> with_lock(shared_mutex &, F &&) UNSEEN
struct condition_variable {
  future<> wait();
  void signal();
};
namespace util {
struct spinlock {
  void lock();
  void unlock();
};
} // namespace util

template <class T> struct queue {
  future<T> pop_eventually();
};
template <class Char> struct temporary_buffer {};
template <class Char> struct input_stream {
  future<temporary_buffer<Char>> read();
  future<temporary_buffer<Char>> read_exactly(std::size_t);
};
template <class Char> struct output_stream {
  future<> write(const char *);
  future<> close();
};
future<> copy(input_stream<char> &, output_stream<char> &);
template <class T> struct deferred_close {
  explicit deferred_close(T &);
  ~deferred_close();
};
future<bool> file_exists(const char *);
struct accept_result {};
struct server_socket {
  future<accept_result> accept();
};

} // namespace seastar

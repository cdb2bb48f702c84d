// A stand-in for the parts of C++/WinRT that the tests use.

#pragma once

#include "../../../Inputs/stand-in.h"
#include <chrono>

namespace winrt {

namespace impl {
template <class T> struct results {
  T get() const;
  T GetResults() const;
  void Cancel() const;
};
struct timespan_awaiter : stand_in::awaiter<void> {};
} // namespace impl

namespace Windows::Foundation {
using TimeSpan = std::chrono::milliseconds;
// These are counted references.
struct IAsyncAction : impl::results<void> {
  using promise_type = stand_in::promise<IAsyncAction, void>;
  IAsyncAction(const IAsyncAction &);
  ~IAsyncAction();
};
template <class T> struct IAsyncOperation : impl::results<T> {
  using promise_type = stand_in::promise<IAsyncOperation, T>;
  IAsyncOperation(const IAsyncOperation &);
  ~IAsyncOperation();
};
stand_in::awaiter<void> operator co_await(const IAsyncAction &);
template <class T> stand_in::awaiter<T> operator co_await(const IAsyncOperation<T> &);
} // namespace Windows::Foundation

struct fire_and_forget {
  using promise_type = stand_in::promise<fire_and_forget, void>;
};
template <class T, class... Rest> T when_any(const T &, const Rest &...);
template <class... T> Windows::Foundation::IAsyncAction when_all(T...);

inline auto resume_background() {
  struct awaitable : stand_in::awaiter<void> {};
  return awaitable();
}
struct dispatcher {};
stand_in::awaiter<void> resume_foreground(const dispatcher &);
impl::timespan_awaiter resume_after(Windows::Foundation::TimeSpan);

struct get_cancellation_token_t : stand_in::awaiter<void> {};
get_cancellation_token_t get_cancellation_token();

struct slim_mutex {};
struct slim_lock_guard {
  explicit slim_lock_guard(slim_mutex &);
  ~slim_lock_guard();
};

struct hstring {
  hstring(const hstring &);
  ~hstring();
};
template <class T> struct com_ptr {
  com_ptr(const com_ptr &);
  ~com_ptr();
  T *operator->() const;
};
template <class T> struct implements {
  com_ptr<T> get_strong();
};
template <class T> com_ptr<T> make_self();

} // namespace winrt

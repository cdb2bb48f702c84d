// A small coroutine library that awaitlint knows only by its annotations. It
// has a combinator for each fate of a loser, and parses much faster than Asio.

#ifndef AWAITLINT_TESTDATA_LIB_H
#define AWAITLINT_TESTDATA_LIB_H

#include <awaitlint/annotations.h>
#include <coroutine>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace lib {

struct unit {};
struct timed_out {};
struct io_error {};

namespace detail {

template <class T> struct returns {
  void return_value(T);
};
template <> struct returns<void> {
  void return_void();
};

template <class Task, class T, class Start> struct promise : returns<T> {
  Task get_return_object();
  Start initial_suspend();
  std::suspend_always final_suspend() noexcept;
  void unhandled_exception();
};

template <class T> struct awaitable {
  using value_type = T;
  using result = std::conditional_t<std::is_void_v<T>, unit, T>;
  awaitable();
  awaitable(awaitable &&) noexcept;
  awaitable &operator=(awaitable &&) noexcept;
  ~awaitable();
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  T await_resume();
};

} // namespace detail

template <class Work>
using result_of = typename std::remove_cvref_t<Work>::result;

// Tasks and handles.

/// Does nothing until it is awaited, which uses it up.
template <class T = void>
class AWAITLINT_TASK(start: lazy) task : public detail::awaitable<T> {
public:
  using promise_type = detail::promise<task, T, std::suspend_always>;
};

/// Keeps its result, and gives it to each await.
template <class T = void>
class AWAITLINT_TASK(start: lazy, await: repeatable) cached
    : public detail::awaitable<T> {
public:
  using promise_type = detail::promise<cached, T, std::suspend_always>;
};

struct aborter {
  AWAITLINT_ABORT() void abort();
};

/// Running work, which goes on when the handle is dropped.
template <class T = void>
class AWAITLINT_TASK(start: eager, drop: detaches) job
    : public detail::awaitable<T> {
public:
  using promise_type = detail::promise<job, T, std::suspend_never>;
  AWAITLINT_ABORT() void abort();
  AWAITLINT_ABORT_HANDLE() aborter abort_handle();
  AWAITLINT_DETACH() void detach();
};

/// Running work, which is cancelled when the handle is dropped.
template <class T = void>
class AWAITLINT_TASK(start: eager, drop: cancels) scoped_job
    : public detail::awaitable<T> {
public:
  using promise_type = detail::promise<scoped_job, T, std::suspend_never>;
};

/// One subscription to work that others wait for too.
template <class T = void>
class AWAITLINT_TASK(start: eager, await: shared) shared_job
    : public detail::awaitable<T> {
public:
  shared_job(const shared_job &);
};

template <class T> class AWAITLINT_TASK(await: repeatable) generator {
public:
  struct promise_type : detail::promise<generator, void, std::suspend_always> {
    std::suspend_always yield_value(T);
  };
  AWAITLINT_OPERATION(grade: poisoning, input: message)
  task<std::optional<T>> next();
};

struct AWAITLINT_ROLE("immediate") this_executor {
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  int await_resume();
};

// Starting work.

template <class T> AWAITLINT_SPAWN(work: 0) job<T> spawn(task<T>);
AWAITLINT_SPAWN(work: 0) void spawn(std::function<task<>()>);
AWAITLINT_SPAWN(work: 0, handler: 1) void spawn(task<>, std::function<void()>);

/// Frees each task when it ends.
class AWAITLINT_GROUP() scope {
public:
  AWAITLINT_SPAWN(work: 0, group: this) void spawn(task<>);
  AWAITLINT_REAP() task<> wait_one();
  AWAITLINT_JOIN(work: this) task<> join();
  std::size_t size() const;
};

/// Keeps each finished task until it is reaped.
class AWAITLINT_GROUP(retains: true) job_set {
public:
  AWAITLINT_SPAWN(work: 0, group: this) void spawn(task<>);
  AWAITLINT_REAP() task<> join_next();
  AWAITLINT_REAP() void reap();
  std::size_t size() const;
};

AWAITLINT_ROLE("repeat", work: 0) task<> forever(std::function<task<>()>);

// Adapters.

template <class T> AWAITLINT_ADAPTER() task<T> on(int executor, task<T>);
template <class T> AWAITLINT_ADAPTER() task<std::optional<T>> attempt(task<T>);
/// Takes no part in a race unless `enabled` is true.
template <class Work>
AWAITLINT_ADAPTER(work: 1, guard: 0)
task<result_of<Work>> when(bool enabled, Work &&);

// Races. An operand that is lent, as an lvalue, is kept.

/// Cancels and joins the losers, and discards their results.
template <class... Work>
AWAITLINT_RACE(losers: cancelled, lent: kept, results: discarded, outcome: index)
task<std::variant<result_of<Work>...>> select(Work &&...);

template <class T>
AWAITLINT_RACE(losers: cancelled, lent: kept, results: discarded)
task<std::size_t> select_range(std::vector<task<T>> &&);
template <class T>
AWAITLINT_RACE(losers: cancelled, lent: kept, results: discarded)
task<std::size_t> select_range(std::vector<task<T>> &);

/// Destroys the losers at once, so none of them can have finished.
template <class... Work>
AWAITLINT_RACE(losers: destroyed, lent: kept, results: atomic, outcome: index)
task<std::variant<result_of<Work>...>> first(Work &&...);

/// Lets the losers run on.
template <class... Work>
AWAITLINT_RACE(losers: detached, outcome: index)
task<std::variant<result_of<Work>...>> any(Work...);

/// Like select, but a socket beats a timer unless there are several threads,
/// and a channel always does.
template <class... Work>
AWAITLINT_RACE(outcome: index, pairs: [
    {operand: socket, rival: timer, loses: on-threads},
    {operand: channel, rival: timer, loses: never}])
task<std::variant<result_of<Work>...>> ordered_select(Work...);

// Joins.

template <class... Work>
AWAITLINT_JOIN() task<std::tuple<result_of<Work>...>> join(Work &&...);
/// Cancels the other operands when one throws.
template <class... Work>
AWAITLINT_JOIN(fail-fast: true)
task<std::tuple<result_of<Work>...>> try_join(Work...);

// Timeouts.

/// Cancels and joins the work, and discards a late result.
template <class Work>
AWAITLINT_TIMEOUT(work: 1, losers: cancelled, lent: kept, outcome: optional)
task<std::optional<result_of<Work>>> timeout(int ms, Work &&);

template <class Work>
AWAITLINT_TIMEOUT(work: 1, outcome: throws, throws: lib::timed_out)
task<result_of<Work>> timeout_or_throw(int ms, Work);

/// Cancels and joins the work, and returns whatever it got.
template <class Work>
AWAITLINT_TIMEOUT(work: 1, losers: cancelled, results: returned)
task<result_of<Work>> timeout_no_discard(int ms, Work);

/// Destroys its operand on expiry.
template <class Work>
AWAITLINT_TIMEOUT(work: 1, losers: destroyed, lent: kept, results: atomic,
                  outcome: optional)
task<std::optional<result_of<Work>>> within(int ms, Work &&);

/// Stops waiting on expiry, and lets the work run on.
template <class Work>
AWAITLINT_TIMEOUT(work: 1, losers: detached, outcome: optional)
task<std::optional<result_of<Work>>> wait_for(int ms, Work);

// Operations.

AWAITLINT_OPERATION(family: timer, sleeps: true) task<> sleep(int ms);

struct event {
  AWAITLINT_OPERATION() task<> wait();
  void set();
};

struct socket {
  socket();
  socket(socket &&) noexcept;
  socket &operator=(socket &&) noexcept;
  ~socket();

  AWAITLINT_OPERATION(direction: read) task<> readable();
  AWAITLINT_OPERATION(grade: consuming, family: socket, direction: read,
                      input: message, buffer: 0)
  task<std::size_t> read_some(std::span<char>);
  AWAITLINT_OPERATION(grade: partial, direction: read, input: message, buffer: 0)
  task<std::size_t> read_exact(std::span<char>);
  AWAITLINT_OPERATION(grade: buffered, direction: read, input: message, buffer: 0)
  task<std::size_t> read_until(std::string &, char);
  AWAITLINT_OPERATION(grade: partial, direction: write)
  task<std::size_t> write_all(std::span<const char>);
  AWAITLINT_CLOSE() void close();
};

struct websocket {
  AWAITLINT_OPERATION(grade: poisoning, input: message) task<std::string> read();
  AWAITLINT_OPERATION(grade: poisoning) task<> ping();
  AWAITLINT_CLOSE() void close();
};

struct listener {
  AWAITLINT_OPERATION(grade: consuming, family: socket, direction: read,
                      input: connection)
  task<socket> accept();
};

template <class T> struct channel {
  explicit channel(std::size_t capacity);
  AWAITLINT_OPERATION(grade: consuming, family: channel, direction: read,
                      input: message, takes: item, gives: slot)
  task<T> receive();
  AWAITLINT_OPERATION(grade: consuming, family: channel, direction: write,
                      takes: slot, gives: item)
  task<> send(T);
  AWAITLINT_OPERATION(synchronous: true, direction: read, takes: item, gives: slot)
  std::optional<T> try_receive();
  AWAITLINT_OPERATION(synchronous: true, direction: write, takes: slot, gives: item)
  bool try_send(T);
  AWAITLINT_CLOSE() void close();
};

struct AWAITLINT_PERMIT() permit {
  permit(permit &&) noexcept;
  permit &operator=(permit &&) noexcept;
  ~permit();
};

struct semaphore {
  explicit semaphore(std::size_t permits);
  AWAITLINT_OPERATION(grade: consuming, takes: permit) task<permit> acquire();
  AWAITLINT_OPERATION(synchronous: true, takes: permit)
  std::optional<permit> try_acquire();
  /// Takes a permit that the caller must give back with signal().
  AWAITLINT_OPERATION(grade: consuming, takes: permit) task<> wait();
  AWAITLINT_OPERATION(synchronous: true, gives: permit) void signal();
};

} // namespace lib

#endif // AWAITLINT_TESTDATA_LIB_H

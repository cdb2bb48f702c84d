// Records how long each attempt at a request waited and worked.

#ifndef AWAITLINT_RT_SERVICE_TRACE_H
#define AWAITLINT_RT_SERVICE_TRACE_H

#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/service/failure.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <type_traits>
#include <utility>

namespace awaitlint::rt {
namespace service {

enum class Outcome : std::uint8_t { succeeded, failed, cancelled };

struct Attempt {
  std::uint64_t request_id = 0;
  /// From 1.
  std::size_t number = 0;
  /// The wait for the inner `ready`, and in a Buffer outside the Trace.
  Duration queueing{};
  /// From the call to the end of the response.
  Duration work{};
  Outcome outcome{};

  bool operator==(const Attempt&) const = default;
};

/// It may be called on several threads at once, and must not throw.
using TraceSink = std::function<void(const Attempt&)>;

} // namespace service

namespace detail {

std::uint64_t next_request_id() noexcept;

/// An attempt that is under way. It reports once: at `end`, or else as
/// cancelled when it is destroyed.
class Span {
public:
  Span(std::shared_ptr<const service::TraceSink> sink, std::uint64_t request_id,
       std::size_t number, Duration queueing) noexcept;
  Span(Span&&) noexcept = default;
  Span& operator=(Span&&) = delete;
  ~Span() { end(service::Outcome::cancelled); }

  void end(service::Outcome outcome) noexcept;

private:
  std::shared_ptr<const service::TraceSink> sink_;
  service::Attempt attempt_;
  Instant start_;
};

} // namespace detail

namespace service {

/// A request with an id. It converts from whatever makes an R, so the caller of
/// a stack can pass a plain request. Copies, such as those of a Retry, share
/// the id and the count of attempts.
template <class R>
class Traced {
public:
  /// By default the id is the next of a count that the process shares.
  template <class Value>
    requires(!std::same_as<std::remove_cvref_t<Value>, Traced> &&
             std::convertible_to<Value, R>)
  Traced(Value&& request, std::uint64_t id = detail::next_request_id())
      : request_(std::forward<Value>(request)), id_(id) {}

  const R& request() const noexcept { return request_; }
  std::uint64_t id() const noexcept { return id_; }

  /// For a layer outside the Trace that has kept this attempt waiting.
  void add_queueing(Duration time) noexcept { queueing_ += time; }

private:
  template <Service S>
  friend class Trace;

  R request_;
  std::uint64_t id_;
  Duration queueing_{};
  std::shared_ptr<std::atomic<std::size_t>> attempts_ =
      std::make_shared<std::atomic<std::size_t>>(0);
};

/// Gives the sink one Attempt for each call, when its response ends or is
/// dropped. Put it inside a Retry to see each attempt, and outside the limits
/// whose waits it should count.
template <Service S>
class Trace {
public:
  using Request = Traced<typename S::Request>;
  using Response = typename S::Response;

  /// Throws UsageError if `sink` is empty.
  Trace(S inner, TraceSink sink)
      : inner_(std::move(inner)),
        sink_(std::make_shared<const TraceSink>(std::move(sink))) {
    if (!*sink_)
      throw UsageError("a trace needs a sink");
  }

  AWAITLINT_READY()
  Task<> ready() & {
    if (waited_)
      co_return;
    const Instant start = now();
    co_await inner_.ready();
    waited_.grant(now() - start);
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    const Duration queueing = waited_.spend(where) + request.queueing_;
    detail::Span span(sink_, request.id_, ++*request.attempts_, queueing);
    try {
      Task<Response> response = inner_.call(std::move(request.request_));
      return respond(std::move(span), std::move(response));
    } catch (...) {
      span.end(Outcome::failed);
      throw;
    }
  }

private:
  static Task<Response> respond(detail::Span span, Task<Response> response) {
    try {
      if constexpr (std::is_void_v<Response>) {
        co_await std::move(response);
        span.end(Outcome::succeeded);
      } else {
        Response output = co_await std::move(response);
        span.end(detail::has_failed(output) ? Outcome::failed
                                            : Outcome::succeeded);
        co_return std::move(output);
      }
    } catch (...) {
      span.end(Outcome::failed);
      throw;
    }
  }

  S inner_;
  std::shared_ptr<const TraceSink> sink_;
  Reservation<Duration> waited_;
};

inline auto trace_layer(TraceSink sink) {
  return [sink = std::move(sink)]<Service S>(S inner) {
    return Trace<S>(std::move(inner), sink);
  };
}

} // namespace service
} // namespace awaitlint::rt

#endif // AWAITLINT_RT_SERVICE_TRACE_H

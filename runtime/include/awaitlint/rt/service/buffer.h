// Shares one service between many tasks, through a bounded queue.

#ifndef AWAITLINT_RT_SERVICE_BUFFER_H
#define AWAITLINT_RT_SERVICE_BUFFER_H

#include <awaitlint/rt/clock.h>
#include <awaitlint/rt/mpsc.h>
#include <awaitlint/rt/oneshot.h>
#include <awaitlint/rt/select.h>
#include <awaitlint/rt/service/reservation.h>
#include <awaitlint/rt/service/service.h>
#include <awaitlint/rt/spawn.h>

#include <cstddef>
#include <exception>
#include <optional>
#include <source_location>
#include <utility>
#include <variant>

namespace awaitlint::rt::service {

/// A copyable handle to a worker task that owns the inner service, which need
/// not be copyable. `ready` waits for a place in the queue. The worker takes
/// one request at a time, waits until the service is ready, calls it, and hands
/// the response back for the caller to run. So `capacity` + 1 requests can
/// wait.
///
/// If the inner `ready` or `call` throws, that request fails and the rest go
/// on. A request whose response has been dropped is skipped. The worker ends
/// once the handles are gone and the queue is empty. If its runtime ends first,
/// both phases throw BufferClosed.
template <Service S>
class Buffer {
public:
  using Request = typename S::Request;
  using Response = typename S::Response;

  /// Spawns the worker. Throws UsageError outside a task, or if `capacity` is
  /// zero.
  Buffer(S inner, std::size_t capacity,
         std::source_location where = std::source_location::current())
      : queue_(start(std::move(inner), capacity, where)) {}

  AWAITLINT_READY()
  Task<> ready() & {
    if (place_)
      co_return;
    const Instant start = now();
    auto slot = co_await queue_.reserve();
    if (!slot)
      throw BufferClosed();
    place_.grant({std::move(*slot), now() - start});
  }

  AWAITLINT_CALL()
  Task<Response>
  call(Request request,
       std::source_location where = std::source_location::current()) {
    auto [slot, waited] = place_.spend(where);
    auto [reply, replied] = oneshot::channel<Reply>();
    auto [interest, abandoned] = oneshot::channel<std::monostate>();
    slot.send({std::move(request), now() - waited, std::move(reply),
               std::move(abandoned)});
    return respond(std::move(replied), std::move(interest));
  }

private:
  using Reply = std::variant<Task<Response>, std::exception_ptr>;

  struct Job {
    Request request;
    Instant waiting_since;
    oneshot::Sender<Reply> reply;
    /// Finishes when the response is dropped.
    oneshot::Receiver<std::monostate> abandoned;
  };

  static mpsc::Sender<Job> start(S inner, std::size_t capacity,
                                 std::source_location where) {
    auto [queue, jobs] = mpsc::channel<Job>(capacity);
    spawn(work(std::move(inner), std::move(jobs)), where).detach();
    return std::move(queue);
  }

  static Task<> work(S inner, mpsc::Receiver<Job> jobs) {
    while (std::optional<Job> job = co_await jobs.recv()) {
      // A Traced request takes this to a Trace further in.
      if constexpr (requires { job->request.add_queueing(Duration()); })
        job->request.add_queueing(now() - job->waiting_since);
      try {
        const auto first =
            co_await select_biased(std::move(job->abandoned), inner.ready());
        if (first.index() == 1)
          (void)job->reply.send(inner.call(std::move(job->request)));
      } catch (...) {
        (void)job->reply.send(std::current_exception());
      }
    }
  }

  static Task<Response>
  respond(oneshot::Receiver<Reply> replied,
          [[maybe_unused]] oneshot::Sender<std::monostate> interest) {
    std::optional<Reply> reply = co_await replied;
    if (!reply)
      throw BufferClosed();
    if (reply->index() == 1)
      std::rethrow_exception(std::get<1>(*reply));
    co_return co_await std::get<0>(*reply);
  }

  mpsc::Sender<Job> queue_;
  /// With the time that it took to get.
  Reservation<std::pair<mpsc::Reservation<Job>, Duration>> place_;
};

/// Build the stack in a task, since that spawns the worker.
inline auto
buffer_layer(std::size_t capacity,
             std::source_location where = std::source_location::current()) {
  return [capacity, where]<Service S>(S inner) {
    return Buffer<S>(std::move(inner), capacity, where);
  };
}

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_BUFFER_H

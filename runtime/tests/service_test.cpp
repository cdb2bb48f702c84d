#include "fixture.h"
#include "probes.h"

#include <awaitlint/rt/service.h>

#include <memory>
#include <vector>

namespace awaitlint::rt::test {
namespace {

using namespace service;

/// Virtual milliseconds since it was made.
class Stopwatch {
public:
  long ms() const { return (now() - start_) / 1ms; }

private:
  Instant start_ = now();
};

/// Takes `wait` to get ready. A request is the time to work, and the response
/// is the number of the call.
class Backend {
public:
  using Request = Duration;
  using Response = int;

  struct State {
    Duration wait{};
    /// How many of the next waits and calls fail.
    int failing_waits = 0;
    int failing_calls = 0;
    Stopwatch clock;
    /// When each call was made.
    std::vector<long> calls;
    /// Each response holds a copy.
    std::shared_ptr<int> token = std::make_shared<int>();

    long live_responses() const { return token.use_count() - 1; }
  };

  explicit Backend(Duration wait = {}, int failing_calls = 0) {
    state_->wait = wait;
    state_->failing_calls = failing_calls;
  }
  State* operator->() const { return state_.get(); }

  AWAITLINT_READY()
  Task<> ready() {
    if (reservation_)
      co_return;
    co_await sleep(state_->wait);
    if (state_->failing_waits-- > 0)
      throw Failure();
    reservation_.grant();
  }

  AWAITLINT_CALL()
  Task<int> call(Duration work,
                 std::source_location where = std::source_location::current()) {
    reservation_.spend(where);
    state_->calls.push_back(state_->clock.ms());
    const int number = static_cast<int>(state_->calls.size());
    return respond(state_->failing_calls-- > 0 ? fail_after(work)
                                               : after(work, number),
                   state_->token);
  }

private:
  static Task<int> respond(Task<int> work, std::shared_ptr<int> /*token*/) {
    co_return co_await work;
  }

  std::shared_ptr<State> state_ = std::make_shared<State>();
  Reservation<> reservation_;
};

static_assert(Service<Backend>);
static_assert(!Service<Semaphore>);
static_assert(Layer<decltype(timeout_layer({})), Backend>);
static_assert(!Layer<int (*)(Backend), Backend>);

Task<bool> is_ready(Task<> readiness) {
  co_return (co_await poll_once(readiness)).has_value();
}

/// The contract of the Service concept, for a service with room for two calls.
template <Service S>
Task<> keeps_the_contract(S original) {
  std::optional<S> kept(std::move(original));
  S& service = *kept;
  EXPECT_THROW((void)service.call(10ms), CallWithoutReady);

  co_await service.ready();
  co_await service.ready();
  S copy = service;
  EXPECT_THROW((void)copy.call(10ms), CallWithoutReady);
  Task<int> first = service.call(10ms);
  try {
    (void)service.call(10ms);
    ADD_FAILURE() << "one reservation served two calls";
  } catch (const CallWithoutReady& error) {
    EXPECT_EQ(error.where().line(), __LINE__ - 3U);
    EXPECT_THAT(error.what(), HasSubstr(__FILE__));
  }

  const Stopwatch clock;
  co_await copy.ready();
  service = copy;
  EXPECT_THROW((void)service.call(10ms), CallWithoutReady);
  service = std::move(copy);
  Task<int> second = service.call(10ms);
  kept.reset();
  EXPECT_EQ(co_await join(first, second), std::tuple(1, 2));
  EXPECT_EQ(clock.ms(), 10);
}

TEST(Service, EveryLayerKeepsTheContract) {
  simulate([]() -> Task<> {
    const RetryPolicy policy;
    const TraceSink ignore = [](const Attempt&) {};
    co_await keeps_the_contract(ConcurrencyLimit(Backend(), 2));
    co_await keeps_the_contract(service::Timeout(Backend(), 1s));
    co_await keeps_the_contract(Deadline(Backend(), 1s));
    co_await keeps_the_contract(Buffer(Backend(), 2));
    co_await keeps_the_contract(RateLimit(Backend(), 2, 1s));
    co_await keeps_the_contract(LoadShed(Backend()));
    co_await keeps_the_contract(Retry(Backend(), policy));
    co_await keeps_the_contract(Trace(Backend(), ignore));
  });
}

TEST(Service, ALimitThatAllowsNothingIsRejected) {
  simulate([]() -> Task<> {
    EXPECT_THROW(ConcurrencyLimit(Backend(), 0), UsageError);
    EXPECT_THROW(Buffer(Backend(), 0), UsageError);
    EXPECT_THROW(RateLimit(Backend(), 0, 1s), UsageError);
    EXPECT_THROW(RateLimit(Backend(), 1, 0s), UsageError);
    EXPECT_THROW(Retry(Backend(), {.max_attempts = 0}), UsageError);
    EXPECT_THROW(Retry(Backend(), {.backoff_factor = 0.5}), UsageError);
    EXPECT_THROW(Trace(Backend(), nullptr), UsageError);
    co_return;
  });
}

TEST(Service, AResponseOutlivesItsServiceAndItsRequest) {
  simulate([]() -> Task<> {
    auto greet = [greeting = std::string(40, 'a')](
                     const std::string& name) -> Task<std::string> {
      co_await sleep(1ms);
      co_return greeting + name;
    };
    std::optional greeter(service_fn(std::move(greet)));
    co_await greeter->ready();
    Task<std::string> response = greeter->call(std::string(40, 'b'));
    greeter.reset();
    EXPECT_EQ(co_await response, std::string(40, 'a') + std::string(40, 'b'));
  });
}

TEST(Service, TheMonitorRecordsACallWithoutReadyAtItsLine) {
  const HazardMonitor monitor;
  constexpr unsigned line = __LINE__ + 5;
  const auto call_twice = []() -> Task<> {
    auto echo = service_fn(ready);
    co_await echo.ready();
    co_await echo.call(1);
    co_await echo.call(2);
  };
  const auto caller = [&]() -> Task<> { co_await call_twice(); };
  EXPECT_THROW(Runtime().block_on(caller), CallWithoutReady);

  const std::string file = std::string(" ") + __FILE__ + ':';
  EXPECT_EQ(to_string(monitor.records(HazardKind::call_without_ready).at(0)),
            "call-without-ready" + file + std::to_string(line + 2) + file +
                std::to_string(line) + " times=1");
}

TEST(Service, TheMonitorRecordsACallOutsideAnyTask) {
  const HazardMonitor monitor;
  EXPECT_THROW((void)service_fn(ready).call(1), CallWithoutReady);
  EXPECT_EQ(monitor.records().at(0).chain.size(), 1U);
}

Task<> take(std::unique_ptr<int> /*request*/) { co_return; }

TEST(Service, ARequestMayBeMoveOnlyAndAResponseVoid) {
  simulate([]() -> Task<> {
    int attempts = 0;
    auto stack = ServiceBuilder()
                     .layer(deadline_layer(1s))
                     .layer(load_shed_layer())
                     .layer(buffer_layer(1))
                     .layer(trace_layer([&](const Attempt&) { ++attempts; }))
                     .layer(concurrency_limit_layer(1))
                     .build(service_fn(take));
    co_await stack.ready();
    co_await stack.call(std::make_unique<int>());
    EXPECT_EQ(attempts, 1);
  });
}

const RetryPolicy three_attempts{.backoff = 10ms, .backoff_factor = 1};

TEST(Builder, RetryAroundTimeoutLimitsEachAttempt) {
  simulate([]() -> Task<> {
    const Backend backend;
    auto stack = ServiceBuilder()
                     .layer(retry_layer(three_attempts))
                     .layer(timeout_layer(50ms))
                     .build(backend);
    EXPECT_THROW(co_await call_when_ready(stack, 1h), TimedOut);
    EXPECT_THAT(backend->calls, ElementsAre(0, 60, 120));
    EXPECT_EQ(backend->clock.ms(), 170);
  });
}

TEST(Builder, TimeoutAroundRetryLimitsThemAll) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 3);
    // The inner builder serves as a layer.
    auto stack = ServiceBuilder()
                     .layer(timeout_layer(50ms))
                     .layer(ServiceBuilder().layer(retry_layer(three_attempts)))
                     .build(backend);
    EXPECT_THROW(co_await call_when_ready(stack, 30ms), TimedOut);
    EXPECT_THAT(backend->calls, ElementsAre(0, 40));
    EXPECT_EQ(backend->clock.ms(), 50);
  });
}

TEST(ConcurrencyLimit, ThePermitPassesToAResponseThatIsNeverAwaited) {
  simulate([]() -> Task<> {
    ConcurrencyLimit limited(Backend(), 1);
    ConcurrencyLimit other = limited;
    co_await limited.ready();
    EXPECT_FALSE(co_await is_ready(other.ready()));
    std::optional response(limited.call(1ms));
    co_await sleep(1s);
    EXPECT_FALSE(co_await is_ready(other.ready()));
    response.reset();
    EXPECT_TRUE(co_await is_ready(other.ready()));
  });
}

TEST(ConcurrencyLimit, ThePermitIsFreedWhenTheResponseEndsOrFails) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 1);
    ConcurrencyLimit limited(backend, 2);
    JoinSet<int> requests;
    for (int count = 0; count < 5; ++count)
      requests.spawn(call_when_ready(limited, 10ms));
    int failures = 0;
    while (const auto ended = co_await requests.join_next())
      failures += !*ended;
    EXPECT_EQ(failures, 1);
    EXPECT_THAT(backend->calls, ElementsAre(0, 0, 10, 10, 20));
    EXPECT_EQ(limited.available_permits(), 2U);
  });
}

TEST(ConcurrencyLimit, AReservationThatComesToNothingIsFreed) {
  simulate([]() -> Task<> {
    const Backend backend(10ms);
    ConcurrencyLimit limited(backend, 1);
    EXPECT_FALSE(co_await timeout(5ms, limited.ready()));
    EXPECT_EQ(limited.available_permits(), 1U);

    backend->failing_waits = 1;
    EXPECT_THROW(co_await limited.ready(), Failure);
    EXPECT_EQ(limited.available_permits(), 1U);
    EXPECT_THROW((void)limited.call(0ms), CallWithoutReady);

    std::optional copy(limited);
    co_await copy->ready();
    EXPECT_EQ(limited.available_permits(), 0U);
    copy.reset();
    EXPECT_EQ(limited.available_permits(), 1U);
  });
}

/// Yields 1, 2, and so on, each after its pause. A negative pause throws.
Generator<int> drip(std::vector<int> pauses_ms,
                    Census::Token /*alive*/ = nullptr) {
  int number = 0;
  for (const int pause : pauses_ms) {
    if (pause < 0)
      throw Failure();
    co_await sleep(pause * 1ms);
    co_yield ++number;
  }
}

Task<Generator<int>> open_body(int pause_ms) { co_return drip({pause_ms}); }

TEST(ConcurrencyLimit, ABareBodyDoesNotHoldThePermit) {
  simulate([]() -> Task<> {
    ConcurrencyLimit limited(service_fn(open_body), 1);
    Generator<int> body = co_await call_when_ready(limited, 1);
    EXPECT_EQ(limited.available_permits(), 1U);
    EXPECT_EQ(co_await body.next(), 1);
  });
}

TEST(ConcurrencyLimit, AWrappedBodyHoldsItUntilItsEndAnErrorOrADrop) {
  simulate([]() -> Task<> {
    auto limited =
        concurrency_limit_layer(1, hold_permit)(service_fn(open_body));
    Generator<int> ending = co_await call_when_ready(limited, 1);
    EXPECT_EQ(co_await ending.next(), 1);
    EXPECT_EQ(limited.available_permits(), 0U);
    EXPECT_EQ(co_await ending.next(), std::nullopt);
    EXPECT_EQ(limited.available_permits(), 1U);

    Generator<int> failing = co_await call_when_ready(limited, -1);
    EXPECT_EQ(limited.available_permits(), 0U);
    EXPECT_THROW(co_await failing.next(), Failure);
    EXPECT_EQ(limited.available_permits(), 1U);

    for (const bool started : {false, true}) {
      std::optional dropped(co_await call_when_ready(limited, 1));
      if (started) {
        EXPECT_EQ(co_await dropped->next(), 1);
      }
      EXPECT_EQ(limited.available_permits(), 0U);
      dropped.reset();
      EXPECT_EQ(limited.available_permits(), 1U);
    }
  });
}

TEST(ServiceTimeout, CoversTheResponseOnly) {
  simulate([]() -> Task<> {
    const Backend backend(40ms);
    service::Timeout limited(backend, 50ms);
    EXPECT_EQ(co_await call_when_ready(limited, 30ms), 1);
    EXPECT_EQ(backend->clock.ms(), 70);
  });
}

TEST(ServiceTimeout, CountsFromTheCallAndCancelsTheResponse) {
  simulate([]() -> Task<> {
    const Backend backend;
    service::Timeout limited(backend, 50ms);
    co_await limited.ready();
    Task<int> response = limited.call(1h);
    co_await sleep(20ms);
    EXPECT_THROW(co_await response, TimedOut);
    EXPECT_EQ(backend->clock.ms(), 50);
    EXPECT_EQ(backend->live_responses(), 0);
  });
}

TEST(Deadline, CoversTheWaitAndTheResponse) {
  simulate([]() -> Task<> {
    const Backend backend(40ms);
    Deadline limited(backend, 50ms);
    EXPECT_THROW(co_await call_when_ready(limited, 30ms), DeadlineExceeded);
    EXPECT_EQ(backend->clock.ms(), 50);
    EXPECT_EQ(backend->live_responses(), 0);

    backend->wait = 1h;
    EXPECT_THROW(co_await limited.ready(), DeadlineExceeded);
    EXPECT_EQ(backend->clock.ms(), 100);
    EXPECT_THROW((void)limited.call(0ms), CallWithoutReady);
  });
}

TEST(Deadline, TimeBetweenThePhasesIsFree) {
  simulate([]() -> Task<> {
    Deadline limited(Backend(40ms), 50ms);
    co_await limited.ready();
    co_await sleep(1h);
    EXPECT_EQ(co_await limited.call(9ms), 1);
  });
}

TEST(Deadline, RetriesDrawOnItsOneBudget) {
  simulate([]() -> Task<> {
    const Backend backend(5ms, 3);
    Deadline limited(Retry(backend, three_attempts), 50ms);
    EXPECT_THROW(co_await call_when_ready(limited, 20ms), DeadlineExceeded);
    EXPECT_THAT(backend->calls, ElementsAre(5, 40));
    EXPECT_EQ(backend->clock.ms(), 50);
  });
}

Task<int> count(Generator<int>& stream) {
  int items = 0;
  while (co_await stream.next())
    ++items;
  co_return items;
}

TEST(StreamLimits, ATricklePassesAnIdleTimeoutButNotATotalDeadline) {
  simulate([]() -> Task<> {
    const std::vector trickle(5, 40);
    Generator<int> idle = idle_timeout(50ms, drip(trickle));
    EXPECT_EQ(co_await count(idle), 5);

    Census sources;
    const Stopwatch clock;
    Generator<int> total =
        total_deadline(now() + 100ms, drip(trickle, sources.token()));
    EXPECT_THROW(co_await count(total), DeadlineExceeded);
    EXPECT_EQ(clock.ms(), 100);
    EXPECT_EQ(sources.alive(), 0);
  });
}

TEST(StreamLimits, AStallPassesATotalDeadlineButNotAnIdleTimeout) {
  simulate([]() -> Task<> {
    const std::vector stall{10, 60, 10};
    Generator<int> total = total_deadline(now() + 100ms, drip(stall));
    EXPECT_EQ(co_await count(total), 3);

    Census sources;
    const Stopwatch clock;
    Generator<int> idle = idle_timeout(50ms, drip(stall, sources.token()));
    EXPECT_EQ(co_await idle.next(), 1);
    // A cancelled `next` does not restart the wait.
    EXPECT_FALSE(co_await timeout(30ms, idle.next()));
    EXPECT_THROW(co_await idle.next(), TimedOut);
    EXPECT_EQ(clock.ms(), 60);
    EXPECT_EQ(sources.alive(), 0);
  });
}

TEST(StreamLimits, ASlowReaderCountsOnlyTowardsATotalDeadline) {
  simulate([]() -> Task<> {
    Generator<int> idle = idle_timeout(50ms, drip({0, 10}));
    Generator<int> total = total_deadline(now() + 50ms, drip({0, 0}));
    EXPECT_EQ(co_await idle.next(), 1);
    EXPECT_EQ(co_await total.next(), 1);
    co_await sleep(1s);
    EXPECT_EQ(co_await idle.next(), 2);
    EXPECT_THROW(co_await total.next(), DeadlineExceeded);
  });
}

TEST(Buffer, CopiesFillOneBoundedQueueThatIsServedInOrder) {
  simulate([]() -> Task<> {
    const Backend backend(10ms);
    Buffer buffer(backend, 2);
    std::vector<Task<int>> responses;
    // Two in the queue, and one with the worker.
    for (int count = 0; count < 3; ++count) {
      Buffer copy = buffer;
      co_await copy.ready();
      responses.push_back(copy.call(0ms));
    }
    EXPECT_EQ(backend->clock.ms(), 0);
    co_await buffer.ready();
    EXPECT_EQ(backend->clock.ms(), 10);
    for (int number = 3; number > 0; --number)
      EXPECT_EQ(co_await responses[number - 1], number);
    EXPECT_THAT(backend->calls, ElementsAre(10, 20, 30));
  });
}

TEST(Buffer, AFailedWaitFailsOneRequest) {
  simulate([]() -> Task<> {
    const Backend backend;
    backend->failing_waits = 1;
    const Buffer buffer(backend, 1);
    EXPECT_THROW(co_await call_when_ready(buffer, 0ms), Failure);
    EXPECT_EQ(co_await call_when_ready(buffer, 0ms), 1);
  });
}

TEST(Buffer, SkipsAbandonedRequestsAndEndsItsWorkerWithTheLastHandle) {
  simulate([]() -> Task<> {
    const Backend backend(1h);
    std::optional buffer(Buffer(backend, 1));
    const auto outcome = co_await timeout(1ms, call_when_ready(*buffer, 0ms));
    EXPECT_FALSE(outcome);
    backend->wait = 10ms;
    co_await buffer->ready();
    Task<int> last = buffer->call(0ms);
    buffer.reset();
    EXPECT_EQ(current_executor().metrics().live_tasks, 1U);
    EXPECT_EQ(co_await last, 1);
    co_await sleep(1ms);
    EXPECT_THAT(backend->calls, ElementsAre(11));
    EXPECT_EQ(current_executor().metrics().live_tasks, 0U);
  });
}

TEST(Buffer, BothPhasesFailOnceItsRuntimeIsGone) {
  std::optional<Buffer<Backend>> buffer;
  std::optional<Task<int>> queued;
  const RuntimeOptions options = options_for(SchedulerKind::simulation);
  run_on(options, [&]() -> Task<> {
    buffer.emplace(Backend(1h), 1);
    co_await buffer->ready();
    queued = buffer->call(0ms);
  });
  run_on(options, [&]() -> Task<> {
    EXPECT_THROW(co_await *queued, BufferClosed);
    EXPECT_THROW(co_await buffer->ready(), BufferClosed);
  });
}

TEST(RateLimit, CopiesShareSoManyCallsInEachWindow) {
  simulate([]() -> Task<> {
    const Backend backend;
    const RateLimit limited(backend, 2, 100ms);
    JoinSet<int> requests;
    for (int count = 0; count < 5; ++count)
      requests.spawn(call_when_ready(limited, 1h));
    co_await sleep(1s);
    EXPECT_THAT(backend->calls, ElementsAre(0, 0, 100, 100, 200));
  });
}

TEST(RateLimit, AReservationCountsFromItsCall) {
  simulate([]() -> Task<> {
    const Backend backend;
    RateLimit limited(backend, 1, 100ms);
    co_await limited.ready();
    const JoinHandle<int> next = spawn(call_when_ready(limited, 0ms));
    co_await sleep(250ms);
    co_await limited.call(1s);
    EXPECT_THAT(backend->calls, ElementsAre(250, 350));
  });
}

TEST(RateLimit, ADroppedReservationOrWaitCostsNothing) {
  simulate([]() -> Task<> {
    const Backend backend;
    RateLimit limited(backend, 1, 100ms);
    std::optional copy(limited);
    co_await copy->ready();
    copy.reset();
    co_await call_when_ready(limited, 0ms);
    EXPECT_FALSE(co_await timeout(60ms, limited.ready()));
    co_await call_when_ready(limited, 0ms);
    EXPECT_THAT(backend->calls, ElementsAre(0, 100));
  });
}

TEST(LoadShed, NotReadyBecomesAnErrorAtOnce) {
  simulate([]() -> Task<> {
    const Backend backend;
    LoadShed shedding(ConcurrencyLimit(backend, 1));
    co_await shedding.ready();
    Task<int> admitted = shedding.call(10ms);
    co_await shedding.ready();
    EXPECT_THROW(co_await shedding.call(10ms), Overloaded);
    EXPECT_EQ(backend->clock.ms(), 0);
    EXPECT_EQ(co_await admitted, 1);
    // The refused request has left no waiter to take the permit.
    EXPECT_EQ(co_await call_when_ready(shedding, 0ms), 2);

    backend->failing_waits = 1;
    EXPECT_THROW(co_await shedding.ready(), Failure);
  });
}

TEST(LoadShed, ATaskThatIsDueToYieldIsNotShed) {
  run_on(options_for(SchedulerKind::simulation), []() -> Task<> {
    LoadShed shedding(ConcurrencyLimit(Backend(), 1));
    // Moves the end of the task's turn through each await of a request.
    for (int awaits = 0; awaits < 140; ++awaits) {
      co_await yield_now();
      for (int count = 0; count < awaits; ++count)
        co_await sleep(0ms);
      EXPECT_NO_THROW(co_await call_when_ready(shedding, 0ms)) << awaits;
    }
  });
}

TEST(Retry, BacksOffUntilAnAttemptSucceeds) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 4);
    const Retry retrying(
        backend, {.max_attempts = 9, .backoff = 10ms, .max_backoff = 50ms});
    EXPECT_EQ(co_await call_when_ready(retrying, 0ms), 5);
    EXPECT_THAT(backend->calls, ElementsAre(0, 10, 30, 70, 120));
  });
}

/// Answers with an error until it has had `failures` calls.
auto failing_as_result(int failures) {
  return service_fn([calls = std::make_shared<int>(),
                     failures](int /*request*/) -> Task<Result<int>> {
    if (++*calls <= failures)
      co_return std::make_error_code(std::errc::timed_out);
    co_return *calls;
  });
}

TEST(Retry, AFailedResultIsAFailure) {
  simulate([]() -> Task<> {
    std::vector<Outcome> outcomes;
    const Retry retrying(
        Trace(failing_as_result(2),
              [&](const Attempt& each) { outcomes.push_back(each.outcome); }),
        three_attempts);
    EXPECT_EQ((co_await call_when_ready(retrying, 0)).value(), 3);
    EXPECT_THAT(outcomes, ElementsAre(Outcome::failed, Outcome::failed,
                                      Outcome::succeeded));
  });
}

TEST(Retry, TheLastFailedResultIsReturned) {
  simulate([]() -> Task<> {
    const Retry exhausted(failing_as_result(3), three_attempts);
    EXPECT_EQ((co_await call_when_ready(exhausted, 0)).error(),
              std::errc::timed_out);

    std::error_code judged;
    const auto never = [&](const std::exception_ptr& failure) {
      try {
        std::rethrow_exception(failure);
      } catch (const std::system_error& error) {
        judged = error.code();
      }
      return false;
    };
    const Retry lasting(failing_as_result(1), {.is_transient = never});
    EXPECT_FALSE(co_await call_when_ready(lasting, 0));
    EXPECT_EQ(judged, std::errc::timed_out);
  });
}

TEST(Builder, TheLongestOfACoarseDurationIsNoLimit) {
  simulate([]() -> Task<> {
    constexpr auto never = std::chrono::seconds::max();
    auto stack =
        ServiceBuilder()
            .layer(deadline_layer(never))
            .layer(retry_layer({.max_backoff = never, .total_time = never}))
            .layer(timeout_layer(never))
            .layer(rate_limit_layer(2, never))
            .build(Backend(1ms, 1));
    EXPECT_EQ(co_await call_when_ready(stack, 1ms), 2);
    EXPECT_FALSE(co_await timeout(1h, stack.ready()));
  });
}

TEST(Retry, AFailedWaitCountsAsAnAttempt) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 9);
    Retry retrying(backend, three_attempts);
    co_await retrying.ready();
    backend->failing_waits = 1;
    EXPECT_THROW(co_await retrying.call(0ms), Failure);
    EXPECT_THAT(backend->calls, ElementsAre(0, 20));
    EXPECT_EQ(backend->clock.ms(), 20);
  });
}

TEST(Retry, WaitsForNoAttemptBeyondTheTotalTime) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 99);
    Retry retrying(backend, {.max_attempts = 99, .total_time = 50ms});
    EXPECT_THROW(co_await call_when_ready(retrying, 0ms), Failure);
    EXPECT_THAT(backend->calls, ElementsAre(0, 10, 30));
    EXPECT_EQ(backend->clock.ms(), 30);

    co_await retrying.ready();
    backend->wait = 1h;
    EXPECT_THROW(co_await retrying.call(0ms), Failure);
    EXPECT_EQ(backend->clock.ms(), 80);
  });
}

TEST(Retry, LeavesPermanentFailuresAndMisuseAlone) {
  simulate([]() -> Task<> {
    const Backend backend(0ms, 9);
    const Retry choosy(backend,
                       {.is_transient = [](const auto&) { return false; }});
    EXPECT_THROW(co_await call_when_ready(choosy, 0ms), Failure);
    EXPECT_THAT(backend->calls, ElementsAre(0));

    const auto misuse = [](Duration work) { return Backend().call(work); };
    const Retry eager(service_fn(misuse), three_attempts);
    EXPECT_THROW(co_await call_when_ready(eager, 0ms), CallWithoutReady);
    EXPECT_EQ(backend->clock.ms(), 0);
  });
}

TEST(Retry, HoldsNoPermitDuringABackoff) {
  simulate([]() -> Task<> {
    const ConcurrencyLimit limited(Backend(0ms, 1), 1);
    Task<int> response = call_when_ready(Retry(limited, three_attempts), 2ms);
    EXPECT_FALSE(co_await timeout(5ms, response));
    EXPECT_EQ(limited.available_permits(), 1U);
    EXPECT_EQ(co_await response, 2);
  });
}

TraceSink append_to(std::vector<Attempt>& log) {
  return [&log](const Attempt& attempt) { log.push_back(attempt); };
}

TEST(Trace, RecordsEachAttemptUnderOneRequestId) {
  simulate([]() -> Task<> {
    std::vector<Attempt> log;
    const Retry stack(Trace(Backend(5ms, 1), append_to(log)), three_attempts);
    const Traced<Duration> first(20ms);
    const Traced<Duration> second(1h);
    co_await call_when_ready(stack, first);
    EXPECT_FALSE(co_await timeout(12ms, call_when_ready(stack, second)));
    EXPECT_NE(first.id(), second.id());
    const std::vector<Attempt> expected{
        {first.id(), 1, 5ms, 20ms, Outcome::failed},
        {first.id(), 2, 5ms, 20ms, Outcome::succeeded},
        {second.id(), 1, 5ms, 7ms, Outcome::cancelled}};
    EXPECT_EQ(log, expected);
  });
}

TEST(Trace, CountsTheTimeInABufferAsQueueing) {
  simulate([]() -> Task<> {
    std::vector<Attempt> log;
    Buffer stack(Trace(Backend(10ms), append_to(log)), 1);
    JoinSet<int> responses;
    for (std::uint64_t id = 1; id <= 3; ++id) {
      co_await stack.ready();
      responses.spawn(stack.call({1ms, id}));
    }
    co_await sleep(1s);
    const std::vector<Attempt> expected{{1, 1, 10ms, 1ms, Outcome::succeeded},
                                        {2, 1, 20ms, 1ms, Outcome::succeeded},
                                        {3, 1, 30ms, 1ms, Outcome::succeeded}};
    EXPECT_EQ(log, expected);
  });
}

} // namespace
} // namespace awaitlint::rt::test

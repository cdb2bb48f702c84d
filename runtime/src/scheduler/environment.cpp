#include "scheduler/environment.h"

#include "io/reactor.h"
#include "scheduler/worker_pool.h"
#include "task/current.h"

#include <awaitlint/rt/errors.h>

#include <cstdio>

namespace awaitlint::rt::detail {
namespace {

void print_failure(std::exception_ptr failure,
                   std::source_location spawn) noexcept {
  const auto print = [&](const char* what) {
    std::fprintf(stderr,
                 "%s:%u: unhandled exception in the task spawned here: %s\n",
                 spawn.file_name(), spawn.line(), what);
  };
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const std::exception& error) {
    print(error.what());
  } catch (...) {
    print("not a std::exception");
  }
}

} // namespace

std::shared_ptr<Scheduler> Scheduler::share() {
  return {environment_.shared_from_this(), this};
}

Environment::Environment(RuntimeOptions options)
    : options_(std::move(options)),
      blocking_(*this, options_.max_blocking_threads) {
  if (options_.max_blocking_threads == 0)
    throw UsageError("max_blocking_threads must be at least one");

  std::shared_ptr<Driver> driver;
  if (options_.scheduler == SchedulerKind::simulation)
    driver = simulation_ = std::make_shared<Simulation>(options_.seed);
  else
    driver = reactor_ = std::make_shared<Reactor>();

  if (options_.scheduler == SchedulerKind::multi_thread) {
    main_ = std::make_unique<WorkerPool>(*this, driver, options_.workers);
  } else {
    auto loop = std::make_unique<LoopScheduler>(*this, driver);
    main_loop_ = loop.get();
    main_ = std::move(loop);
  }
}

Scheduler& Environment::blocking() noexcept {
  // A second thread would take a choice away from the seed.
  return simulation_ ? *main_ : blocking_;
}

std::shared_ptr<Driver> Environment::driver_for_block_on() const {
  return main_loop_ ? main_loop_->driver() : std::make_shared<Parker>();
}

const std::shared_ptr<TimerQueue>& Environment::timers() const {
  if (!options_.enable_time)
    throw UsageError("a timer is used, but RuntimeOptions::enable_time is off");
  return simulation_ ? simulation_->timers() : reactor_->timers();
}

const std::shared_ptr<Reactor>& Environment::reactor() const {
  if (!options_.enable_io)
    throw UsageError("I/O is used, but RuntimeOptions::enable_io is off");
  return reactor_;
}

std::size_t Environment::pick(std::size_t count) const noexcept {
  thread_local Random unseeded(0);
  return simulation_ ? simulation_->pick(count) : unseeded.pick(count);
}

void Environment::report(std::exception_ptr failure,
                         std::source_location spawn) const noexcept {
  if (options_.on_unhandled_exception)
    options_.on_unhandled_exception(std::move(failure), spawn);
  else
    print_failure(std::move(failure), spawn);
}

Metrics Environment::metrics(Scheduler& scheduler) const {
  Metrics metrics;
  scheduler.tasks().add_to(metrics, now());
  scheduler.add_queue_depths(metrics);
  blocking_.add_queue_depths(metrics);
  return metrics;
}

void Environment::stop() {
  if (const Context* const context = current_context();
      context && &context->task.scheduler().environment() == this)
    throw UsageError("a runtime is shut down by one of its own tasks");

  const std::lock_guard lock(stop_mutex_);
  if (stopped_)
    return;
  // Tasks go before the blocking calls are waited for, as a call may be waiting
  // for what their destructors do.
  main_->stop();
  stopped_ = true;
  blocking_.stop();
  if (reactor_)
    reactor_->stop();
}

} // namespace awaitlint::rt::detail

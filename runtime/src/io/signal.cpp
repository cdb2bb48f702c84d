// Each signal number has a counter and an eventfd, which last as long as the
// process because a handler may be running at any time. The handler raises the
// counter and writes to the eventfd. Nobody reads that: each Signal watches a
// duplicate for edges, and compares the counter with the value it last saw.

#include <awaitlint/rt/signal.h>

#include "io/descriptor.h"
#include "scheduler/environment.h"
#include "task/current.h"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include <fcntl.h>
#include <sys/eventfd.h>

namespace awaitlint::rt {
namespace detail {
namespace {

struct Slot {
  std::atomic<unsigned> deliveries{0};
  std::atomic<int> event_fd{-1};
  // `slots_mutex` guards these two.
  std::size_t listeners = 0;
  struct sigaction earlier{};
};

std::mutex slots_mutex;
std::array<Slot, NSIG> slots;

void on_signal(int number) {
  const int error = errno;
  ++slots[number].deliveries;
  eventfd_write(slots[number].event_fd, 1);
  errno = error;
}

/// On success, gives a duplicate of the signal's eventfd.
Result<UniqueFd> start_catching(int number) {
  const std::lock_guard lock(slots_mutex);
  Slot& slot = slots[number];
  if (slot.event_fd < 0)
    slot.event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (slot.event_fd < 0)
    return last_error();
  UniqueFd duplicate(fcntl(slot.event_fd, F_DUPFD_CLOEXEC, 0));
  if (!duplicate)
    return last_error();

  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  if (slot.listeners == 0 && sigaction(number, &action, &slot.earlier) != 0)
    return last_error();
  ++slot.listeners;
  return duplicate;
}

void stop_catching(int number) noexcept {
  const std::lock_guard lock(slots_mutex);
  if (--slots[number].listeners == 0)
    sigaction(number, &slots[number].earlier, nullptr);
}

} // namespace

class SignalState {
public:
  explicit SignalState(int signal) noexcept
      : number(signal), seen(slots[signal].deliveries) {}
  SignalState(const SignalState&) = delete;
  SignalState& operator=(const SignalState&) = delete;
  ~SignalState() {
    if (catching)
      stop_catching(number);
  }

  int number;
  /// The descriptor's lock guards it.
  unsigned seen;
  bool catching = false;
  /// Null in a simulation.
  std::shared_ptr<Descriptor> descriptor;
};

} // namespace detail

Result<Signal> Signal::listen(int number) {
  const auto& reactor = detail::current_environment("Signal::listen").reactor();
  if (number <= 0 || number >= NSIG || number == SIGKILL || number == SIGSTOP)
    return std::make_error_code(std::errc::invalid_argument);
  auto state = std::make_shared<detail::SignalState>(number);
  if (!reactor)
    return Signal(std::move(state));

  auto fd = detail::start_catching(number);
  if (!fd)
    return fd.error();
  state->catching = true;
  const auto descriptor = detail::Descriptor::open(
      reactor, std::move(*fd), detail::DescriptorKind::read_only);
  if (!descriptor)
    return descriptor.error();
  state->descriptor = *descriptor;
  return Signal(std::move(state));
}

Signal::Wait::Wait(std::shared_ptr<detail::SignalState> state)
    : state_(std::move(state)), waiter_(state_ ? state_->descriptor : nullptr) {
  if (!state_)
    throw UsageError("this Signal is moved from");
}

bool Signal::Wait::poll(detail::Context& context) {
  if (!state_->descriptor)
    return false;
  const auto outcome =
      state_->descriptor->when_readable(waiter_, context, [this](int) {
        const unsigned deliveries = detail::slots[state_->number].deliveries;
        errno = EAGAIN;
        return std::exchange(state_->seen, deliveries) == deliveries ? -1 : 0;
      });
  if (outcome && !*outcome)
    throw std::system_error(outcome->error(),
                            "the Signal's runtime has stopped");
  return outcome.has_value();
}

} // namespace awaitlint::rt

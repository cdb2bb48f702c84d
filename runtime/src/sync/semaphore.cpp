#include <awaitlint/rt/semaphore.h>

#include <awaitlint/rt/detail/permit_pool.h>

namespace awaitlint::rt {

class detail::SemaphoreState final : public WaitSource {
public:
  explicit SemaphoreState(std::size_t count) noexcept : permits(count) {}

  PermitPool permits;

private:
  void on_cancelled(const Waiter& waiter) noexcept override {
    permits.on_cancelled(waiter);
  }
};

Permit& Permit::operator=(Permit&& other) noexcept {
  if (this != &other) {
    release();
    state_ = std::move(other.state_);
    count_ = other.count_;
  }
  return *this;
}

void Permit::release() noexcept {
  if (const auto state = std::move(state_)) {
    const auto lock = state->lock();
    state->permits.release(count_);
  }
}

Acquire::Acquire(std::shared_ptr<detail::SemaphoreState> state,
                 std::size_t count) noexcept
    : waiter_(std::move(state), count) {}

bool Acquire::poll(detail::Context& context) {
  const auto lock = waiter_->lock();
  return waiter_->permits.poll_acquire(waiter_, context);
}

Permit Acquire::take() { return {waiter_.share(), waiter_.amount()}; }

Semaphore::Semaphore(std::size_t permits)
    : state_(std::make_shared<detail::SemaphoreState>(permits)) {}

std::optional<Permit> Semaphore::try_acquire(std::size_t count) const {
  const auto lock = state_->lock();
  if (!state_->permits.try_acquire(count))
    return std::nullopt;
  return std::optional<Permit>(std::in_place, state_, count);
}

void Semaphore::add_permits(std::size_t count) const {
  const auto lock = state_->lock();
  state_->permits.release(count);
}

std::size_t Semaphore::available_permits() const {
  const auto lock = state_->lock();
  return state_->permits.available();
}

} // namespace awaitlint::rt

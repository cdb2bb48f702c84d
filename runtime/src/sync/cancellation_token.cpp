#include <awaitlint/rt/cancellation_token.h>

#include <vector>

namespace awaitlint::rt {

class detail::TokenState final : public WaitSource {
public:
  WaitQueue waiters;
  bool cancelled = false;
  /// Keeps the way down from an ancestor open when a token between is dropped.
  std::shared_ptr<TokenState> parent;
  std::vector<std::weak_ptr<TokenState>> children;
};

Cancelled::Cancelled(std::shared_ptr<detail::TokenState> state) noexcept
    : waiter_(std::move(state)) {}

bool Cancelled::poll(detail::Context& context) {
  const auto lock = waiter_->lock();
  if (waiter_->cancelled)
    waiter_.leave();
  else
    waiter_->waiters.enqueue(waiter_, context);
  return waiter_->cancelled;
}

CancellationToken::CancellationToken()
    : state_(std::make_shared<detail::TokenState>()) {}

void CancellationToken::cancel() const {
  std::vector<std::weak_ptr<detail::TokenState>> pending{state_};
  while (!pending.empty()) {
    const auto token = pending.back().lock();
    pending.pop_back();
    if (!token)
      continue;
    const auto lock = token->lock();
    token->cancelled = true;
    token->waiters.wake_all();
    pending.insert(pending.end(), token->children.begin(),
                   token->children.end());
    token->children.clear();
  }
}

bool CancellationToken::is_cancelled() const {
  const auto lock = state_->lock();
  return state_->cancelled;
}

CancellationToken CancellationToken::child_token() const {
  CancellationToken child;
  const auto lock = state_->lock();
  child.state_->cancelled = state_->cancelled;
  if (state_->cancelled)
    return child;

  auto& children = state_->children;
  // Sweeping only when the vector would grow keeps the cost constant.
  if (children.size() == children.capacity()) {
    std::erase_if(children, [](const auto& each) { return each.expired(); });
    children.reserve(2 * children.size());
  }
  children.emplace_back(child.state_);
  child.state_->parent = state_;
  return child;
}

} // namespace awaitlint::rt

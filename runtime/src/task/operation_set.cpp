#include <awaitlint/rt/detail/operation_set.h>

#include <awaitlint/rt/join_set.h>

namespace awaitlint::rt::detail {

void SetMember::wake() noexcept {
  const auto lock = set_->lock();
  if (ready_ || removed_)
    return;
  ready_ = true;
  set_->ready_.emplace_back(*this);
  set_->waiters_.wake_all();
}

void OperationSet::insert(SetMember& member) {
  member.set_ = shared_from_this();
  member.position_ = members_.size();
  members_.emplace_back(member);
}

Ref<SetMember> OperationSet::pop_ready(Waiter& waiter, const Context& context) {
  const auto guard = lock();
  while (!ready_.empty()) {
    Ref<SetMember> member = std::move(ready_.front());
    ready_.pop_front();
    member->ready_ = false;
    if (!member->removed_) {
      waiter.leave();
      return member;
    }
  }
  waiters_.enqueue(waiter, context);
  return {};
}

bool OperationSet::poll_member(SetMember& member, Context& context) {
  WakeTarget* const outer = std::exchange(context.waker, &member);
  try {
    const bool finished = Protocol::advance(member.operation(), context);
    context.waker = outer;
    return finished;
  } catch (...) {
    context.waker = outer;
    remove(member);
    throw;
  }
}

SetMember* OperationSet::poll_next(Waiter& waiter, Context& context) {
  id_.note_use();
  // Members that wake themselves must not keep the task here for ever.
  for (std::size_t polls = 0; polls <= members_.size(); ++polls) {
    const Ref<SetMember> member = pop_ready(waiter, context);
    if (!member)
      return nullptr;
    if (poll_member(*member, context)) {
      context.witness->note_held(id_, 1, Quantity::items);
      return &*member;
    }
  }
  context.waker->wake();
  return nullptr;
}

void OperationSet::remove(SetMember& member) noexcept {
  const Ref<SetMember> alive(member);
  members_.back()->position_ = member.position_;
  members_[member.position_] = members_.back();
  members_.pop_back();
  {
    const auto guard = lock();
    member.removed_ = true;
    if (members_.empty())
      waiters_.wake_all();
  }
  member.destroy_operation();
}

void OperationSet::clear() noexcept {
  while (!members_.empty())
    remove(*members_.back());
  const auto guard = lock();
  ready_.clear();
}

bool DrainSet::poll(Context& context) {
  while (SetMember* const finished = set_->poll_next(set_, context))
    set_->remove(*finished);
  witness().forget();
  return set_->members().empty();
}

} // namespace awaitlint::rt::detail

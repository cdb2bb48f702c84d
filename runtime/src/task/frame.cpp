#include <awaitlint/rt/detail/frame.h>

#include "monitor/await_chain.h"
#include "monitor/held_locks.h"
#include "monitor/loss_scope.h"

#include <cstdint>
#include <new>

namespace awaitlint::rt::detail {
namespace {

/// Precedes each frame, since the language gives no way to ask for its extent.
struct alignas(std::max_align_t) FrameHeader {
  std::size_t size;
};

FrameHeader* header_of(void* frame) noexcept {
  return static_cast<FrameHeader*>(frame) - 1;
}

/// False if the task has to yield first; it is then woken.
bool spend_budget(Context& context) noexcept {
  if (context.budget == 0) [[unlikely]] {
    context.waker->wake();
    return false;
  }
  --context.budget;
  return true;
}

} // namespace

void* Frame::operator new(std::size_t size) {
  return new (::operator new(sizeof(FrameHeader) + size)) FrameHeader{size} + 1;
}

void Frame::operator delete(void* frame) noexcept {
  ::operator delete(header_of(frame));
}

bool Frame::contains(const void* object) const noexcept {
  void* const start = handle_.address();
  return reinterpret_cast<std::uintptr_t>(object) -
             reinterpret_cast<std::uintptr_t>(start) <
         header_of(start)->size;
}

bool Frame::begin_poll(Operation& operation, std::source_location where) {
  awaiting_at_ = where;
  if (spend_budget(*context_) && Protocol::advance(operation, *context_))
    return true;
  awaited_ = &operation;
  return false;
}

bool Frame::begin_call(Operation& task, FrameChain& callee,
                       std::source_location where) {
  awaiting_at_ = where;
  Protocol::begin_direct_run(task, *context_);
  callee.root()->caller_ = this;
  callee_ = &callee;
  return false;
}

bool Frame::poll_awaited(Context& context) noexcept {
  try {
    if (!Protocol::advance(*awaited_, context))
      return false;
  } catch (...) {
    failure_ = std::current_exception();
  }
  awaited_ = nullptr;
  return true;
}

bool FrameChain::run(Context& context) noexcept {
  Frame& root = *root_;
  Witness& outer_witness = *context.witness;
  root.caller_ = context.frame;

  Frame* frame = root.innermost_;
  bool resumed = false;
  bool finished = false;
  for (;;) {
    context.frame = frame;
    context.witness = &frame->witness_;
    if (frame->awaited_ && !frame->poll_awaited(context))
      break;

    frame->context_ = &context;
    frame->callee_ = nullptr;
    frame->handle_.resume();
    resumed = true;

    if (frame->awaited_)
      break;
    if (frame->callee_) {
      // From here on, only this chain knows how far the callee has got.
      Frame* const callee = frame->callee_->root_;
      frame = std::exchange(callee->innermost_, callee);
      if (!spend_budget(context))
        break;
      continue;
    }

    if (monitoring() && frame->is_done())
      pass_locks(frame, frame->caller_);
    finished = frame == &root;
    frame->witness_.hand_to(finished ? outer_witness
                                     : frame->caller_->witness_);
    if (finished)
      break;
    frame = frame->caller_;
  }

  if (monitoring() && resumed)
    note_suspension(*frame, root);
  root.innermost_ = frame;
  context.frame = root.caller_;
  context.witness = &outer_witness;
  return finished;
}

void FrameChain::destroy(const AwaitChain* loss) noexcept {
  const LossScope scope(loss);
  const Frame* const root = std::exchange(root_, nullptr);
  for (Frame* frame = root->innermost_; frame;) {
    Frame* const caller = frame == root ? nullptr : frame->caller_;
    if (caller)
      caller->callee_->root_ = nullptr;
    if (monitoring())
      pass_locks(frame, nullptr);
    frame->handle_.destroy();
    frame = caller;
  }
}

void FrameChain::append_awaits(AwaitChain& chain) const {
  if (!root_)
    return;
  const AwaitChain inner = await_chain(root_->innermost_, root_);
  chain.insert(chain.end(), inner.begin(), inner.end());
}

} // namespace awaitlint::rt::detail

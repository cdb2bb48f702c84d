// Which frame holds which thread lock.
//
// A lock belongs to the frame that was running when it was taken, and passes to
// that frame's caller if it is still held at the end. Any thread may release
// it. The runtime's own locks pass through too, but none is ever held while a
// frame suspends.

#ifndef AWAITLINT_RT_SRC_MONITOR_HELD_LOCKS_H
#define AWAITLINT_RT_SRC_MONITOR_HELD_LOCKS_H

namespace awaitlint::rt::detail {

class Frame;

// For the wrappers of the pthread calls.
void note_locked(const void* lock) noexcept;
void note_unlocking(const void* lock) noexcept;

/// With a null `heir`, the frame's locks are forgotten.
void pass_locks(const Frame* frame, const Frame* heir) noexcept;

/// Records the locks of the frames from `root` down to `innermost`.
void note_suspension(const Frame& innermost, const Frame& root);

void forget_locks() noexcept;

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_MONITOR_HELD_LOCKS_H

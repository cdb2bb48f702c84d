#include "time/timer_queue.h"

namespace awaitlint::rt::detail {

void TimerQueue::insert(Timer& timer, Instant deadline, WakeTarget& waker) {
  const std::lock_guard lock(mutex_);
  heap_.push_back({deadline, inserted_++, &timer});
  timer.fired_.store(false, std::memory_order_relaxed);
  timer.waker_.point_at(waker);
  sift(heap_.size() - 1, heap_.back());
  update_alarm();
}

bool TimerQueue::poll(Timer& timer, WakeTarget& waker) noexcept {
  if (timer.fired_.load(std::memory_order_acquire))
    return true;
  const std::lock_guard lock(mutex_);
  timer.waker_.point_at(waker);
  return timer.fired_;
}

void TimerQueue::withdraw(Timer& timer) noexcept {
  const std::lock_guard lock(mutex_);
  if (!timer.fired_)
    erase(timer.position_);
}

bool TimerQueue::begin_wait(Instant now) noexcept {
  const std::lock_guard lock(mutex_);
  if (alarm_ <= now)
    alarm_ = Instant::max();
  driver_waits_ = heap_.empty() || heap_.front().deadline > now;
  update_alarm();
  return driver_waits_;
}

void TimerQueue::fire(Instant now) noexcept {
  const std::lock_guard lock(mutex_);
  while (!heap_.empty() && heap_.front().deadline <= now) {
    Timer& timer = *heap_.front().timer;
    erase(0);
    const Waker waker = std::move(timer.waker_);
    timer.fired_.store(true, std::memory_order_release);
    waker->wake();
  }
  driver_waits_ = false;
}

Instant TimerQueue::next_deadline() const noexcept {
  const std::lock_guard lock(mutex_);
  return heap_.empty() ? Instant::max() : heap_.front().deadline;
}

void TimerQueue::update_alarm() noexcept {
  if (!driver_waits_ || heap_.empty() || heap_.front().deadline >= alarm_)
    return;
  alarm_ = heap_.front().deadline;
  set_alarm_(alarm_);
}

void TimerQueue::erase(std::size_t position) noexcept {
  const Entry last = heap_.back();
  heap_.pop_back();
  if (position < heap_.size())
    sift(position, last);
}

/// Puts `entry` where it belongs, starting from the hole at `position`.
void TimerQueue::sift(std::size_t position, Entry entry) noexcept {
  while (position > 0) {
    const std::size_t parent = (position - 1) / 2;
    if (!entry.precedes(heap_[parent]))
      break;
    place(position, heap_[parent]);
    position = parent;
  }
  for (std::size_t child = 2 * position + 1; child < heap_.size();
       child = 2 * position + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1].precedes(heap_[child]))
      ++child;
    if (!heap_[child].precedes(entry))
      break;
    place(position, heap_[child]);
    position = child;
  }
  place(position, entry);
}

void TimerQueue::place(std::size_t position, const Entry& entry) noexcept {
  heap_[position] = entry;
  entry.timer->position_ = position;
}

} // namespace awaitlint::rt::detail

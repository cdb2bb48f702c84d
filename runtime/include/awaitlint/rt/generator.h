// A coroutine that can both await and yield.

#ifndef AWAITLINT_RT_GENERATOR_H
#define AWAITLINT_RT_GENERATOR_H

#include <awaitlint/rt/awaitable.h>
#include <awaitlint/rt/detail/frame.h>
#include <awaitlint/rt/errors.h>

#include <coroutine>
#include <optional>
#include <source_location>
#include <utility>

namespace awaitlint::rt {

/// A lazy stream of values. It owns its frame, and destroying it cancels it.
template <class T>
class [[nodiscard]] AWAITLINT_TASK(start: lazy, await: repeatable, drop: cancels) Generator {
public:
  class promise_type : public detail::Frame {
  public:
    Generator get_return_object() noexcept {
      set_handle(std::coroutine_handle<promise_type>::from_promise(*this));
      return Generator(*this);
    }
    std::suspend_always
    yield_value(T value,
                std::source_location where = std::source_location::current()) {
      set_awaiting_at(where);
      yielded_.emplace(std::move(value));
      return {};
    }
    void return_void() const noexcept {}

  private:
    friend Generator;

    std::optional<T> yielded_;
  };

  class [[nodiscard]] AWAITLINT_TASK(start: lazy) Next final : public detail::Producer<std::optional<T>> {
  public:
    explicit Next(Generator& generator) noexcept : generator_(&generator) {}

  private:
    bool poll(detail::Context& context) override {
      auto* promise = static_cast<promise_type*>(generator_->frames_.root());
      if (!promise)
        throw UsageError("this generator is moved from");
      generator_->id_.note_use();
      if (promise->is_done())
        return this->finish();
      if (!generator_->frames_.run(context))
        return false;
      promise->rethrow_failure();
      if (promise->is_done())
        return this->finish();
      if (detail::monitoring()) {
        // Whatever the body took has become this one item.
        context.witness->forget();
        context.witness->note_held(generator_->id_, 1, Quantity::items);
      }
      return this->finish(std::move(promise->yielded_));
    }

    Generator* generator_;
  };

  /// Runs the body to its next `co_yield`. Empty at the end, and from then on.
  ///
  /// Cancel safety: safe; the body stays where it is until the next call.
  AWAITLINT_OPERATION(grade: consuming, direction: read, input: message, takes: item)
  Next next() & noexcept { return Next(*this); }

private:
  explicit Generator(promise_type& promise) noexcept : frames_(promise) {}

  detail::FrameChain frames_;
  detail::ObjectId id_;
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_GENERATOR_H

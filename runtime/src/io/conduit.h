// What carries a stream's bytes: a descriptor, or a buffer in memory.

#ifndef AWAITLINT_RT_SRC_IO_CONDUIT_H
#define AWAITLINT_RT_SRC_IO_CONDUIT_H

#include <awaitlint/rt/detail/waiter.h>
#include <awaitlint/rt/result.h>

#include <cstddef>
#include <optional>
#include <span>

namespace awaitlint::rt::detail {

/// Empty if the waiter has been queued instead.
template <class T>
using Polled = std::optional<Result<T>>;

/// One Reader and one Writer may refer to it. Every call takes the lock itself.
class Conduit : public WaitSource {
public:
  virtual Polled<std::size_t> poll_read(std::span<std::byte> into,
                                        Waiter& waiter,
                                        const Context& context) = 0;
  virtual Polled<std::size_t> poll_write(std::span<const std::byte> bytes,
                                         Waiter& waiter,
                                         const Context& context) = 0;
  virtual void close_read() noexcept = 0;
  virtual void close_write() noexcept = 0;
  virtual Result<void> set_nodelay(bool /*nodelay*/) { return {}; }

  const ObjectId reading_end;
  const ObjectId writing_end;
};

/// Throws UsageError for the null conduit of a closed stream.
const std::shared_ptr<Conduit>&
require_open(const std::shared_ptr<Conduit>& conduit);

} // namespace awaitlint::rt::detail

#endif // AWAITLINT_RT_SRC_IO_CONDUIT_H

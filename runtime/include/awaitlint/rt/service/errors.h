// The exceptions that services throw.

#ifndef AWAITLINT_RT_SERVICE_ERRORS_H
#define AWAITLINT_RT_SERVICE_ERRORS_H

#include <awaitlint/rt/errors.h>

#include <source_location>
#include <stdexcept>

namespace awaitlint::rt::service {

/// A service was called with no successful `ready` since its last call.
class CallWithoutReady : public UsageError {
public:
  explicit CallWithoutReady(std::source_location where);
  std::source_location where() const noexcept { return where_; }

private:
  std::source_location where_;
};

/// A response, or the next item of a stream, took too long.
class TimedOut : public std::runtime_error {
public:
  TimedOut();
};

/// A request or a stream has used up its whole time.
class DeadlineExceeded : public std::runtime_error {
public:
  DeadlineExceeded();
};

/// A request was shed.
class Overloaded : public std::runtime_error {
public:
  Overloaded();
};

/// The runtime that ran a buffer's worker has shut down.
class BufferClosed : public std::runtime_error {
public:
  BufferClosed();
};

} // namespace awaitlint::rt::service

#endif // AWAITLINT_RT_SERVICE_ERRORS_H

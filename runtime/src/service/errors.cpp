#include <awaitlint/rt/service/errors.h>

#include <string>

namespace awaitlint::rt::service {

CallWithoutReady::CallWithoutReady(std::source_location where)
    : UsageError(std::string(where.file_name()) + ':' +
                 std::to_string(where.line()) +
                 ": a service is called with no 'ready' since its last call"),
      where_(where) {}

TimedOut::TimedOut() : std::runtime_error("timed out") {}

DeadlineExceeded::DeadlineExceeded()
    : std::runtime_error("the deadline has passed") {}

Overloaded::Overloaded() : std::runtime_error("the service is overloaded") {}

BufferClosed::BufferClosed()
    : std::runtime_error("the buffer's worker is gone") {}

} // namespace awaitlint::rt::service

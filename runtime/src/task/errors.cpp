#include <awaitlint/rt/errors.h>
#include <awaitlint/rt/join_handle.h>

#include <string>

namespace awaitlint::rt {

AwaitAfterCompletion::AwaitAfterCompletion(std::source_location where)
    : UsageError(
          std::string(where.file_name()) + ':' + std::to_string(where.line()) +
          ": a future is awaited after it has finished or been moved from"),
      where_(where) {}

Deadlock::Deadlock()
    : std::runtime_error("deadlock: every task waits, and no timer is set") {}

TaskCancelled::TaskCancelled() : std::runtime_error("the task was cancelled") {}

void JoinError::raise() const {
  if (thrown_)
    std::rethrow_exception(thrown_);
  throw TaskCancelled();
}

} // namespace awaitlint::rt

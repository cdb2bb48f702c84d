// The exceptions that the runtime throws.

#ifndef AWAITLINT_RT_ERRORS_H
#define AWAITLINT_RT_ERRORS_H

#include <source_location>
#include <stdexcept>

namespace awaitlint::rt {

/// The program broke a rule of the runtime.
class UsageError : public std::logic_error {
public:
  using std::logic_error::logic_error;
};

/// A one-shot future was awaited after it had finished or been moved from.
class AwaitAfterCompletion : public UsageError {
public:
  explicit AwaitAfterCompletion(std::source_location where);
  std::source_location where() const noexcept { return where_; }

private:
  std::source_location where_;
};

/// In a simulation, every task waits and no timer is set.
class Deadlock : public std::runtime_error {
public:
  Deadlock();
};

/// The value of a cancelled task was asked for.
class TaskCancelled : public std::runtime_error {
public:
  TaskCancelled();
};

} // namespace awaitlint::rt

#endif // AWAITLINT_RT_ERRORS_H

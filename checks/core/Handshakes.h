//===--- Handshakes.h - Two tasks that heed each other ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_HANDSHAKES_H
#define AWAITLINT_CHECKS_CORE_HANDSHAKES_H

#include "checks/core/ClassIndex.h"

namespace awaitlint {

/// Finds the signs that a writer keeps clear of work which is suspended, by
/// other means than a lock.
class Handshakes {
public:
  explicit Handshakes(Core &Facts);

  /// Whether the writer first joins a group, or a task that a member holds.
  bool joinsFirst(const Change &Made);
  /// Whether it first tests a flag or a count that \p Nodes of \p Reader set,
  /// or a state of the element that they test too:
  ///
  ///   if (--entry.users == 0) entries_.erase(key);
  bool asksFirst(const Change &Made, const Flow &Reader, Span Nodes);
  /// Whether it sets a flag or a count that those nodes test:
  ///
  ///   co_await flush();
  ///   if (stopped_) co_return;
  bool announces(const Change &Made, const Flow &Reader, Span Nodes);

private:
  /// The Other of each of their occurrences is a field, and the Kind its
  /// number.
  Occurrences Tests, Writes;
  Occurrences Joins;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_HANDSHAKES_H

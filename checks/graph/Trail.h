//===--- Trail.h - An event, and the calls down to it -----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_GRAPH_TRAIL_H
#define AWAITLINT_CHECKS_GRAPH_TRAIL_H

#include "checks/graph/Function.h"

namespace awaitlint {

class TrailTable;

/// An event, followed by the events in its callees that it stands for. A
/// finding is reported at the head, and its notes lead down the rest.
class Trail {
public:
  Trail() = default;

  explicit operator bool() const { return Head; }
  bool operator==(const Trail &) const = default;
  std::strong_ordering operator<=>(const Trail &Other) const {
    return serial() <=> Other.serial();
  }

  const Function &function() const { return *Head->In; }
  unsigned index() const { return Head->Index; }
  clang::SourceLocation loc() const { return Head->Loc; }
  bool startsIn(const Function &Graph) const {
    return Head && Head->In == &Graph;
  }
  /// The call at the head, if that is one.
  const CallSite *call() const;
  std::optional<Rewrite> rewrite(RewriteKind Kind) const {
    return function().rewriteAt(Kind, loc());
  }
  /// The same for equal trails, and different for others.
  unsigned serial() const { return Head ? Head->Serial : 0; }

  Trail next() const { return Trail(Head->Next); }
  Trail last() const { return Trail(Head ? Head->Last : nullptr); }
  /// Leaves out the calls by which a library or a dependency runs the user's
  /// code, so that a finding in that code stays there.
  Trail asWritten() const;
  /// Goes down into the continuation that the call at the head is given, if the
  /// trail leads there.
  Trail inContinuation() const;
  /// This trail, carried on by \p Rest.
  Trail then(Trail Rest) const;
  /// This trail, ending at \p Loc within the same event.
  Trail endingAt(clang::SourceLocation Loc) const;

private:
  friend class TrailTable;

  struct Node {
    TrailTable *Table;
    const Function *In;
    const Node *Next;
    const Node *Last;
    unsigned Index;
    clang::SourceLocation Loc;
    unsigned Serial;
  };

  explicit Trail(const Node *Head) : Head(Head) {}

  const Node *Head = nullptr;
};

/// Interns trails, so that equal ones are equal pointers.
class TrailTable {
public:
  Trail get(const Function &In, unsigned Index, clang::SourceLocation Loc,
            Trail Rest = {});

private:
  llvm::BumpPtrAllocator Arena;
  llvm::DenseMap<
      std::tuple<const void *, const void *, unsigned, clang::SourceLocation>,
      const Trail::Node *>
      Nodes;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_TRAIL_H

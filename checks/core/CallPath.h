//===--- CallPath.h - A node and the calls that lead to it ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_CORE_CALLPATH_H
#define AWAITLINT_CHECKS_CORE_CALLPATH_H

#include "checks/core/Flow.h"
#include <memory>

namespace awaitlint {

/// A node of a flow, followed by the nodes in its callees that it stands for.
class CallPath {
public:
  CallPath() = default;
  explicit CallPath(Point At, const CallPath &Inner = {})
      : Head(std::make_shared<const Link>(
            Link{At, Inner ? Inner.leaf() : At, Inner.Head})) {}

  explicit operator bool() const { return bool(Head); }
  /// The same for a path and its copies, while one of them lasts.
  const void *identity() const { return Head.get(); }
  Point top() const { return Head->Top; }
  Point leaf() const { return Head->Leaf; }
  /// The path without its top.
  CallPath inner() const;
  /// This path, whose leaf is a call, carried on by \p Rest.
  CallPath then(const CallPath &Rest) const;

  /// This path with \p Rest in place of its leaf, which is in the same flow.
  CallPath withLeaf(const CallPath &Rest) const {
    return Head->Inner ? CallPath(top(), inner().withLeaf(Rest)) : Rest;
  }
  /// How the top's flow sees \p InLeaf, a trail or a place of the leaf's.
  Trail lift(Trail InLeaf) const;
  Place lift(Place InLeaf) const;
  /// The name of \p InLeaf in the outermost function that has one. The name of
  /// a callee's parameter is none.
  std::string spell(Place InLeaf) const;
  Trail trail() const { return Head ? lift(leaf().node().At) : Trail(); }

  /// Where to mend what happens at the leaf: there, or else at the first call
  /// that gives its callee the work.
  clang::SourceLocation cause() const;

private:
  struct Link {
    Point Top;
    Point Leaf;
    std::shared_ptr<const Link> Inner;
  };

  std::shared_ptr<const Link> Head;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_CALLPATH_H

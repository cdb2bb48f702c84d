//===--- Rewrite.h - An edit that a check may offer -------------*- C++ -*-===//
//
// A check runs with no AST, so each function's possible edits are worked out
// when it is lowered, and travel with its graph.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_GRAPH_REWRITE_H
#define AWAITLINT_CHECKS_GRAPH_REWRITE_H

#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace awaitlint {

enum class RewriteKind : uint8_t {
  AwaitResult,
  AwaitReturn,
  AwaitTwin,
  BindExecutor,
  ReleaseGuard,
  CopyParameter,
  /// The same for an object that the caller must move.
  TakeParameter,
  MoveArgument,
  CopyCapture,
  CopyRange,
  KeepClosure,
  ShareAtStart,
  ShareInBody,
  AbortOnExpiry,
};

/// Replaces the bytes from Begin up to End.
struct SourceEdit {
  clang::SourceLocation Begin, End;
  std::string Text;

  bool operator==(const SourceEdit &) const = default;
};

struct Rewrite {
  RewriteKind Kind = RewriteKind::AwaitResult;
  /// The events by which a check finds it.
  std::vector<clang::SourceLocation> Anchors = {};
  /// The variable that it is about, where an anchor has several.
  std::string Subject = {};
  std::string Title = {};
  /// It can't change what a correct program does.
  bool IsSafe = false;
  std::vector<SourceEdit> Edits = {};
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_REWRITE_H

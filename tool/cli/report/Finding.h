//===--- Finding.h - A diagnostic, free of the AST --------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_REPORT_FINDING_H
#define AWAITLINT_TOOL_CLI_REPORT_FINDING_H

#include "checks/graph/CallSite.h"
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace awaitlint::cli {

struct Position {
  /// In bytes, from 0.
  unsigned Offset = 0;
  unsigned Line = 0;
  /// In characters, from 1. A byte that is not valid UTF-8 counts as one.
  unsigned Column = 0;

  auto operator<=>(const Position &) const = default;
};

struct Span {
  /// A real path, or empty for a diagnostic with no location.
  std::string File;
  Position Begin;
  /// Just past the last character.
  Position End;

  auto operator<=>(const Span &) const = default;
};

struct Edit {
  Span Where;
  std::string Text;
  /// Of the file as it was parsed, so that a later version is not edited.
  uint64_t FileHash = 0;

  auto operator<=>(const Edit &) const = default;
};

/// A message, in UTF-8, and the code that it points at.
struct Label {
  Span Where;
  std::string Message;
  std::vector<Span> Highlights;
  std::vector<Edit> Fix;
};

/// A hazard in the code, or an error that kept code from being analysed. Its
/// own fix is safe, and that of a note is unsafe.
struct Finding : Label {
  std::string Check;
  bool IsRemark = false;
  /// False for a remark, unless its source's options are strict.
  bool Fails = true;
  /// Whether `WarningsAsErrors` names the check.
  bool IsPromoted = false;
  /// Whether a header filter hides it.
  bool IsFiltered = false;
  /// How many separate things are wrong here, such as locks that are held.
  unsigned Causes = 1;
  /// Where the first of them is, if other findings may share it.
  Span Cause;
  std::vector<Label> Notes;

  /// The qualified name and the extent of the enclosing function.
  std::string Function;
  Span FunctionSpan;
  /// Its parameters' types and its qualifiers.
  std::string Signature;
  bool IsOverloaded = false;
  /// The flagged expression, in a form that reformatting leaves alone.
  std::string Code;
  /// Unique in a report, and the same after lines shift.
  std::string Fingerprint;
};

/// A line on which a `NOLINT` may be what silenced a finding.
struct SilencedLine {
  std::string Check;
  Span Where;
  /// If only a note was silenced, where its finding is.
  Span Remains;

  auto operator<=>(const SilencedLine &) const = default;
};

/// A call that depends on something which was not understood.
struct UnknownCall {
  Gap::Reason Why = Gap::None;
  std::string Name;
  Span Where;
  bool IsAwaitable = false;

  auto operator<=>(const UnknownCall &) const = default;
};

/// An entry of a model, as the source shows it.
struct Inferred {
  bool IsType = false;
  std::string Name;
  std::string Keys;
  std::string Evidence;

  auto operator<=>(const Inferred &) const = default;
};

/// A call whose work is raced or spawned.
struct WorkSite {
  Span Where;
  bool IsSpawned = false;
  /// Neither a body nor a model says what the callee does.
  bool IsUnknown = false;
  std::string Callee;

  auto operator<=>(const WorkSite &) const = default;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_REPORT_FINDING_H

//===--- PreambleAudit.h - Whether a preamble changed a source --*- C++ -*-===//
//
// A preamble has headers earlier than the source includes them, and
// dependencies that the source doesn't include at all. That could change its
// meaning if
//
// - a header that names a macro of the user's sees another value of it, or
// - the user's code uses a macro or a declaration that it would not have yet.
//
// Libraries are trusted to work in any order.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLEAUDIT_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLEAUDIT_H

#include "tool/cli/shortcuts/IncludeGraph.h"
#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTConsumer;
class ASTContext;
class NamedDecl;
} // namespace clang

namespace awaitlint::cli {

class PreambleAudit {
public:
  /// Follows \p Tokens, which must not be used after this is gone.
  PreambleAudit(const IncludeGraph &Graph, clang::Preprocessor &Tokens);

  /// Whether the parse is the one that it would be without the preamble.
  bool passes(clang::ASTContext &Context);

  /// A consumer that ends the parse once it is clear that it won't pass.
  std::unique_ptr<clang::ASTConsumer> stopEarly() const;

  /// Whether only the preamble has brought in the file at \p RealPath.
  bool isExtra(llvm::StringRef RealPath) const;

private:
  class EarlyStop;
  class Follower;
  class ReferenceFinder;
  using FileNumber = IncludeGraph::FileNumber;

  static constexpr unsigned Never = std::numeric_limits<unsigned>::max();

  /// One order of reading the graph's files.
  struct Reading {
    explicit Reading(const IncludeGraph &Graph);
    void include(FileNumber File);
    void change(IncludeGraph::MacroChange Macro);
    /// What the user had made of a macro when \p File ended.
    uint64_t valueIn(FileNumber File, uint64_t Uses) const;

    const IncludeGraph &Graph;
    unsigned Clock = 0;
    /// When each file was entered and left. Never, if it wasn't.
    std::vector<unsigned> Entered, Left;
    /// The times and values of each macro's changes.
    llvm::DenseMap<uint64_t,
                   llvm::SmallVector<std::pair<unsigned, uint64_t>, 1>>
        Changes;
  };

  std::optional<FileNumber> find(clang::FileEntryRef File) const;
  std::optional<FileNumber> find(clang::SourceLocation Loc);
  /// When the file of \p Loc ends, as the source is written.
  unsigned endOf(clang::SourceLocation Loc);
  /// Whether only the preamble has made something known before \p Time.
  /// \{
  bool isEarly(clang::SourceLocation Loc, unsigned Time);
  bool isEarly(const clang::NamedDecl &D, unsigned Time);
  bool isEarly(uint64_t Use, unsigned Time) const;
  /// \}
  bool keepsMacros() const;

  const IncludeGraph &Graph;
  const clang::Preprocessor &Tokens;
  clang::SourceManager &Sources;
  /// As the source has it, and as the preamble had.
  Reading Written, Parsed;
  llvm::DenseMap<clang::FileID, std::optional<FileNumber>> Numbers;
  /// When each header that is not in the preamble was left.
  llvm::DenseMap<clang::FileID, unsigned> Ends;
  bool UsesExtraMacro = false;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_PREAMBLEAUDIT_H

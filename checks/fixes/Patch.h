//===--- Patch.h - Gathers the edits of one rewrite -------------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FIXES_PATCH_H
#define AWAITLINT_CHECKS_FIXES_PATCH_H

#include "checks/fixes/WrittenBody.h"
#include "checks/graph/Rewrite.h"

namespace awaitlint {

/// Ranges are of tokens. One that lies in a macro or in a dependency spoils the
/// patch, which is then not offered.
class Patch {
public:
  Patch(const WrittenBody &Body, RewriteKind Kind)
      : Made{Kind}, Body(Body), Sources(Body.Context.getSourceManager()) {}

  Rewrite Made;

  llvm::StringRef text(clang::SourceRange Range);
  llvm::StringRef text(const clang::Stmt &Part) {
    return text(Part.getSourceRange());
  }
  /// \p E as the operand of a `co_await` that takes it over.
  std::string operand(const clang::Expr &E);
  /// A name like \p Wanted that the function doesn't have.
  std::string freshName(llvm::StringRef Wanted);

  void prepend(clang::SourceRange Range, const llvm::Twine &Text);
  void append(clang::SourceRange Range, const llvm::Twine &Text);
  void replace(clang::SourceRange Range, const llvm::Twine &Text);
  /// Replaces what \p Whole has before \p Kept, and what it has after.
  void replaceAround(clang::SourceRange Whole, clang::SourceRange Kept,
                     const llvm::Twine &Before, const llvm::Twine &After);
  /// Replaces what lies from the start of one token to the start of another.
  void replaceUpTo(clang::SourceLocation First, clang::SourceLocation Next,
                   const llvm::Twine &Text);
  /// Puts \p Prefix and `co_await` before \p E.
  void await(const clang::Expr &E, llvm::StringRef Prefix = {});

  // The statements of these stand in a block.
  void addBefore(const clang::Stmt &Statement, const llvm::Twine &Line);
  void addAfter(const clang::Stmt &Statement, const llvm::Twine &Line);
  void remove(const clang::Stmt &Statement);
  void enclose(const clang::Stmt &First, const clang::Stmt &Last);

  /// Spoils the patch if the preprocessor has a say within \p Range.
  void requireNoDirective(clang::SourceRange Range);

  void offer(std::vector<clang::SourceLocation> Anchors,
             const llvm::Twine &Title, std::vector<Rewrite> &Found);

private:
  clang::CharSourceRange inFile(clang::SourceRange Range);
  void edit(clang::SourceLocation Begin, clang::SourceLocation End,
            const llvm::Twine &Text);
  /// What the line of \p Loc has before it, and after it.
  std::pair<llvm::StringRef, llvm::StringRef>
  lineAround(clang::SourceLocation Loc) const;
  /// What leads from the end of a statement to where \p Statement begins.
  std::string lineBreakFor(const clang::Stmt &Statement);
  /// Past the semicolon of \p Statement, and any comment that ends its line.
  clang::SourceLocation endOf(const clang::Stmt &Statement);

  const WrittenBody &Body;
  const clang::SourceManager &Sources;
  bool IsSpoiled = false;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FIXES_PATCH_H

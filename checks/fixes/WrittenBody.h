//===--- WrittenBody.h - A function as its source spells it -----*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_FIXES_WRITTENBODY_H
#define AWAITLINT_CHECKS_FIXES_WRITTENBODY_H

#include "checks/model/Classifier.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace awaitlint {

/// Visits \p Root and what is written in it, in the order of the source. It
/// leaves out what is in a statement for which \p Visit returns false.
void walkWritten(const clang::Stmt *Root,
                 llvm::function_ref<bool(const clang::Stmt &)> Visit);

/// The arguments of \p Call that stand in its parentheses.
llvm::SmallVector<const clang::Expr *>
writtenArguments(const clang::CallExpr &Call);

/// The local variable or parameter that \p E names, if that is all it does.
const clang::VarDecl *localNamedBy(const clang::Expr &E);

/// Has its own map of parents, since Clang's covers the whole translation unit.
class WrittenBody {
public:
  WrittenBody(const clang::FunctionDecl &Decl, Classifier &Roles);

  const clang::FunctionDecl &Decl;
  Classifier &Roles;
  clang::ASTContext &Context;
  const bool IsCoroutine;
  const clang::Stmt &Root;

  /// Its statements and expressions of one kind, but for those in lambdas.
  template <typename Kind> auto all() const {
    return llvm::map_range(llvm::make_filter_range(Nodes, llvm::IsaPred<Kind>),
                           [](const clang::Stmt *Each) -> const Kind & {
                             return *llvm::cast<Kind>(Each);
                           });
  }

  const clang::Stmt *parentOf(const clang::Stmt &Part) const {
    return Parents.lookup(&Part);
  }
  template <typename... Kinds>
  const clang::Stmt *around(const clang::Stmt &Part) const {
    const clang::Stmt *Next = parentOf(Part);
    while (Next && !llvm::isa<Kinds...>(Next))
      Next = parentOf(*Next);
    return Next;
  }
  const clang::Stmt *loopAround(const clang::Stmt &Part) const {
    return around<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt,
                  clang::DoStmt>(Part);
  }
  /// \p E with the parentheses and the implicit conversions around it.
  const clang::Expr &outermost(const clang::Expr &E) const;
  const clang::Stmt *userOf(const clang::Expr &E) const {
    return parentOf(outermost(E));
  }
  /// Whether \p E is all of a statement.
  bool isStatement(const clang::Expr &E) const;
  bool mayAwaitAt(const clang::Stmt &Part) const;
  /// Where \p E is, and each call that it is a part of.
  std::vector<clang::SourceLocation> callsAround(const clang::Expr &E) const;

  /// In the order of the source, with those in lambdas.
  llvm::ArrayRef<const clang::DeclRefExpr *>
  usesOf(const clang::ValueDecl &Variable) const;
  bool onlyReads(const clang::DeclRefExpr &Use) const;
  /// Whether nothing can come back to \p Variable after \p Use.
  bool isLastUse(const clang::VarDecl &Variable, const clang::Expr &Use) const;

  bool isBefore(clang::SourceLocation Left, clang::SourceLocation Right) const;
  bool contains(const clang::Stmt &Whole, clang::SourceLocation Loc) const {
    return !isBefore(Loc, Whole.getBeginLoc()) &&
           !isBefore(Whole.getEndLoc(), Loc);
  }

private:
  void index(const clang::Stmt &Part, bool IsInLambda);

  std::vector<const clang::Stmt *> Nodes;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallVector<const clang::DeclRefExpr *, 2>>
      Uses;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_FIXES_WRITTENBODY_H

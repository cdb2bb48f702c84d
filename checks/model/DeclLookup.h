//===--- DeclLookup.h - Between declarations and model entries --*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_DECLLOOKUP_H
#define AWAITLINT_CHECKS_MODEL_DECLLOOKUP_H

#include "checks/model/Model.h"
#include "clang/AST/DeclCXX.h"

namespace awaitlint {

/// What it takes to pick the entry for a call.
struct CallSignature {
  const clang::FunctionDecl *Callee = nullptr;
  /// The object's class as it was written, which may derive from the callee's.
  const clang::CXXRecordDecl *ObjectClass = nullptr;
  /// The global whose operator() is the callee.
  const clang::VarDecl *FunctionObject = nullptr;
  /// The most that one of the arguments is, as it was written.
  Runnable Runs = Runnable::Anything;
};

/// What \p Argument is before any conversion.
Runnable classifyArgument(const clang::Expr &Argument);

CallSignature signatureOf(const clang::CallExpr &Call);

/// Where a finding on \p Call stands.
clang::SourceLocation locationOf(const clang::Expr &Call);

struct AnnotationError {
  clang::SourceLocation Loc;
  std::string Message;
};

/// Finds the entry of a declaration, in the model files or else in its
/// annotation, and the declaration that a name in an entry stands for.
class DeclLookup {
public:
  DeclLookup(const Model &Entries, clang::ASTContext &Context)
      : Entries(Entries), Context(Context) {}

  /// The entry of \p Class itself, not of a base.
  const TypeEntry *entryOf(const clang::CXXRecordDecl &Class);
  const FunctionEntry *entryOf(const CallSignature &Call);
  /// The entry that \p Method has in every type with the role \p Of.
  const FunctionEntry *entryOf(const clang::FunctionDecl &Method, TypeRole Of);

  llvm::ArrayRef<FixEntry> fixes() const { return Entries.fixes(); }

  /// Parses the annotation of \p D, if it has one, to find its mistakes.
  void checkAnnotation(const clang::NamedDecl &D);
  llvm::ArrayRef<AnnotationError> errors() const { return Errors; }

  static const clang::NamedDecl *findDecl(clang::ASTContext &Context,
                                          llvm::StringRef Name);
  const clang::NamedDecl *findDecl(llvm::StringRef Name) const {
    return findDecl(Context, Name);
  }

  /// The name of \p D as a model spells it.
  static std::string nameOf(const clang::NamedDecl &D);
  static std::string unqualifiedNameOf(const clang::NamedDecl &D);
  /// The names of \p Class and of all its bases.
  static std::vector<std::string> lineageOf(const clang::CXXRecordDecl &Class);

private:
  const FunctionEntry *findEntry(const CallSignature &Call);
  template <typename Entry>
  const Entry *annotationOf(const clang::Decl &D, std::deque<Entry> &Storage);

  const Model &Entries;
  clang::ASTContext &Context;
  llvm::DenseMap<const clang::Decl *, const TypeEntry *> ClassEntries;
  llvm::DenseMap<std::tuple<const clang::Decl *, const clang::Decl *, Runnable>,
                 const FunctionEntry *>
      CallEntries;
  std::deque<TypeEntry> TypeAnnotations;
  std::deque<FunctionEntry> FunctionAnnotations;
  std::vector<AnnotationError> Errors;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_DECLLOOKUP_H

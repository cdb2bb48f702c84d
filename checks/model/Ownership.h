//===--- Ownership.h - The user's code and a library's ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_OWNERSHIP_H
#define AWAITLINT_CHECKS_MODEL_OWNERSHIP_H

#include "checks/model/Model.h"
#include "clang/AST/DeclBase.h"
#include "clang/Basic/FileEntry.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace awaitlint {

/// Whether \p File is in a folder such as `third_party` that \p Source is not
/// in.
bool isVendored(llvm::StringRef File, llvm::StringRef Source);

/// Tells the code that is linted from that of the libraries which it uses.
class Ownership {
public:
  /// \p OwnFiles are the user's, however they are included.
  Ownership(const Model &Entries, clang::ASTContext &Context,
            llvm::ArrayRef<std::string> OwnFiles = {});

  bool isInSystemHeader(clang::SourceLocation Loc) const;

  /// Whether \p Loc is in a system header, or in a folder such as `third_party`
  /// that the source itself is not in.
  bool isInDependency(clang::SourceLocation Loc);

  /// Whether a model says that bodies in the namespace of \p D are not read.
  bool isInOpaqueNamespace(const clang::Decl &D) const;

  /// Whether \p D is in such a namespace, and in one of its library's files. A
  /// project may add to the namespace in headers of its own.
  bool isOpaque(const clang::Decl &D);

  /// Whether that is sure already, while the file is still being parsed.
  bool isOpaqueSoFar(const clang::Decl &D);

private:
  /// Where the library of an opaque namespace has its files.
  struct Home {
    /// Folders, and the files of a library that is a single header.
    std::vector<std::string> Paths;
    /// The model names nothing in the namespace, so any file is the library's.
    bool IsAnywhere = false;
  };

  bool isOwnFile(clang::SourceLocation Loc) const;
  std::string findOpaqueNamespace(const clang::Decl &D) const;
  llvm::StringRef pathOf(clang::SourceLocation Loc) const;
  const Home &homeOf(llvm::StringRef Namespace);

  const Model &Entries;
  clang::ASTContext &Context;
  llvm::SmallPtrSet<const clang::FileEntry *, 4> OwnFiles;
  llvm::StringMap<Home> Homes;
  llvm::StringMap<bool> Vendored;
  /// The file that last had a namespace's home looked for again.
  llvm::StringMap<llvm::StringRef> LastSearch;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_OWNERSHIP_H

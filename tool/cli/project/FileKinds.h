//===--- FileKinds.h - What a file is, by its name or its text --*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_PROJECT_FILEKINDS_H
#define AWAITLINT_TOOL_CLI_PROJECT_FILEKINDS_H

#include "clang/Basic/LangOptions.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlint::cli {

/// Whether \p File is named as a C++ source or module is.
bool isSourceName(llvm::StringRef File);
bool isHeaderName(llvm::StringRef File);

/// Whether \p Text has a keyword of coroutines outside comments and literals.
/// It must be followed by a null.
bool hasCoroutine(llvm::StringRef Text);
bool fileHasCoroutine(llvm::StringRef File);

/// Whether \p File is a `.h` in which nothing speaks for C++.
bool mayBeCHeader(llvm::StringRef File);

/// For raw lexing, which tells only the old standards from the new.
clang::LangOptions modernLanguage();

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_PROJECT_FILEKINDS_H

//===--- Files.h - Whole files and their paths ------------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_FILES_H
#define AWAITLINT_TOOL_CLI_FILES_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace awaitlint::cli {

/// The contents of files, by their real paths.
using FileTexts = std::map<std::string, std::string>;

/// The bytes of a file.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// The bytes of a regular file, or none. It never waits for a pipe.
std::string peekFile(const llvm::Twine &Path);

/// Replaces a file in one step, so that an interrupt or a full disk leaves the
/// old one. Its permissions stay, and so does a symbolic link to it.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Contents);

/// \p Text without a UTF-8 byte order mark.
llvm::StringRef dropByteOrderMark(llvm::StringRef Text);

/// \p Text with a replacement character for whatever is not UTF-8.
std::string toUnicode(llvm::StringRef Text);

/// A byte that is not valid UTF-8 counts as one.
unsigned countCharacters(llvm::StringRef Text);

/// The one name of a file: absolute, and free of links as far as it exists.
std::string canonicalPath(const llvm::Twine &Path);

/// \p Path as it stands in a URI.
std::string toUriPath(llvm::StringRef Path);

/// Whether \p Path is \p Folder or lies below it. Both are canonical.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// \p Path relative to \p Folder, or unchanged if it lies elsewhere.
llvm::StringRef relativePath(llvm::StringRef Path, llvm::StringRef Folder);

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_FILES_H

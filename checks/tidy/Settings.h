//===--- Settings.h - awaitlint's part of CheckOptions ----------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_TIDY_SETTINGS_H
#define AWAITLINT_CHECKS_TIDY_SETTINGS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"

namespace awaitlint {

using CheckOptions = clang::tidy::ClangTidyOptions::OptionMap;

/// The name in \p Known that \p Written looks like a slip for, or an empty one.
llvm::StringRef findNearest(llvm::StringRef Written,
                            llvm::ArrayRef<llvm::StringRef> Known);

/// \p Check without the `async-` that users may leave out.
inline llvm::StringRef shortNameOf(llvm::StringRef Check) {
  Check.consume_front("async-");
  return Check;
}

/// The check whose short name is \p Name, or else \p Name.
llvm::StringRef fullNameOf(llvm::StringRef Name);

/// A list of globs with the full name in place of each short one.
std::string expandShortNames(llvm::StringRef Globs);

/// Fails on a key that is meant for awaitlint and is none of its options.
/// clang-tidy ignores such a key, which would change a gate in silence.
llvm::Error validateOptionNames(const CheckOptions &Options);

/// Whether a remark fails the run.
bool isStrict(const CheckOptions &Options);

/// The files of `awaitlint.Models`. A relative name is looked for as clang-tidy
/// looks for its configuration: beside \p Source, and then in each folder
/// above.
std::vector<std::string> locateModels(const CheckOptions &Options,
                                      llvm::StringRef Source);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_TIDY_SETTINGS_H

//===--- Inputs.h - What a parse learnt from the disk -----------*- C++ -*-===//
//
// A parse gives the same result for as long as the disk gives the same answers
// to its questions. Those include where a header was looked for in vain, so a
// new one that shadows it is noticed. Sizes and times are never trusted.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_TOOL_CLI_CACHE_INPUTS_H
#define AWAITLINT_TOOL_CLI_CACHE_INPUTS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlint::cli {

/// \p Text with \p To for each path in it that is, or starts from, \p From.
std::string replaceFolder(llvm::StringRef Text, llvm::StringRef From,
                          llvm::StringRef To);

/// Stands for the root in what must hold wherever the checkout is.
inline constexpr llvm::StringRef AnyRoot = "\x01";

class Inputs {
public:
  explicit Inputs(std::string Root) : Root(std::move(Root)) {}

  /// The real file system, whose answers are kept here.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> record();

  /// The questions so far, with a digest of their answers. It is empty if they
  /// can't be asked again, as of a pipe, or if an answer changed meanwhile.
  std::string manifest() const;

  /// Whether the disk still answers as in \p Manifest. It is asked only what is
  /// not known here yet, and those answers are kept.
  bool confirm(llvm::StringRef Manifest);

  void add(const Inputs &Other);

private:
  class Recorder;
  class RecordedFile;
  enum class Question : char {
    Status = 's',
    Contents = 'c',
    Listing = 'l',
    Root = 'r'
  };

  std::string ask(Question Kind, const std::string &Path);
  const std::string &resolveFolder(llvm::StringRef Folder);
  void note(Question Kind, llvm::StringRef Path, llvm::StringRef Answer);
  void note(llvm::StringRef Asked, llvm::StringRef Answer);

  std::string Root;
  /// By the question's letter and then its path.
  llvm::StringMap<std::string> Answers;
  llvm::StringMap<std::string> RealFolders;
  bool IsRepeatable = true;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_CACHE_INPUTS_H

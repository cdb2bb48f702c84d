//===--- Bundle.h - A file's lowered functions, as bytes --------*- C++ -*-===//
//
// What a callee does depends on what it is given, so what crosses files is its
// graph, and each caller solves that for its own state. A bundle is read only
// by the build that wrote it.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_PROJECT_BUNDLE_H
#define AWAITLINT_CHECKS_PROJECT_BUNDLE_H

#include "checks/graph/Function.h"
#include "llvm/Support/Error.h"
#include <deque>

namespace awaitlint {

struct FilePosition {
  std::string File;
  unsigned Offset = 0;

  auto operator<=>(const FilePosition &) const = default;
};

struct BundledFunction {
  /// The name by which other files call it, if they can.
  std::string Symbol;
  /// Empty for a function that the file only declares.
  std::optional<Function> Graph;
  bool IsRoot = false;
};

/// Within a bundle, the FunctionId N stands for Functions[N - 1].
struct Bundle {
  std::vector<BundledFunction> Functions;
  /// The limit that its file was analysed with.
  uint64_t MaxSteps = 0;
  /// In a bundle that was read, the entries that its graphs point to.
  std::deque<FunctionEntry> FunctionEntries;
  std::deque<TypeEntry> TypeEntries;
};

using PositionOf = llvm::function_ref<FilePosition(clang::SourceLocation)>;
using LocationOf =
    llvm::function_ref<clang::SourceLocation(const FilePosition &)>;

void writeBundle(llvm::raw_ostream &OS, Bundle &Contents, PositionOf Position);
llvm::Error readBundle(llvm::StringRef Bytes, Bundle &Contents,
                       PlaceTable &Places, LocationOf Location);

/// Calls \p Visit with each function that \p Graph names, and keeps its answer.
void renumberCallees(Function &Graph,
                     llvm::function_ref<FunctionId(FunctionId)> Visit);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_BUNDLE_H

//===--- Bundle.h - The graphs of a file, as bytes --------------*- C++ -*-===//
//
// What a callee does depends on what it is given, so what crosses files is its
// graph. A bundle is read only by the build that wrote it.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_PROJECT_BUNDLE_H
#define AWAITLINT_CHECKS_PROJECT_BUNDLE_H

#include "checks/graph/Function.h"
#include "checks/project/SourceEntries.h"

namespace awaitlint {

/// A part of a bundle that is read only when it is needed.
template <typename T> struct Stored {
  std::optional<T> Value = {};
  /// Where it starts in the bytes. 0 if there is none.
  uint64_t Offset = 0;
};

enum class RootKind : uint8_t {
  None,
  Root,
  /// It is a root if a function in another file starts work.
  IfLinked,
};

struct BundledFunction {
  /// For a function that the file only declares.
  uint64_t Symbol = 0;
  RootKind Kind = RootKind::None;
  /// It is a coroutine, or has a call that makes or starts work.
  bool InvolvesWork = false;
  std::vector<FunctionId> Callees = {};
  Stored<Function> Graph = {};
};

/// A function that other files can call, or that the class index lists.
struct Definition {
  /// Its own, or the number that it is listed under.
  uint64_t Symbol = 0;
  /// A hash of where it is written.
  uint64_t Position = 0;
  FunctionId Id = NoFunction;
  /// As in a Mention.
  unsigned Holder = 0;
};

/// What baselines know a function or a variable by.
struct EnclosingFunction {
  std::string Name;
  /// Such as `(int, const std::string &) const`. Empty for a variable.
  std::string Signature;
  bool IsOverloaded = false;
  /// Its first and its last token.
  clang::SourceLocation Begin, End;
};

struct Bundle {
  std::vector<Definition> Definitions;
  bool HasRoots = false;
  /// The FunctionId N stands for the function at N - 1.
  Stored<std::vector<BundledFunction>> Functions;
  Stored<std::vector<EnclosingFunction>> Outline;
};

std::string writeBundle(Bundle Contents, SourceEntries &Sources);

/// Reads all but the stored parts.
Bundle readBundle(llvm::StringRef Bytes);

class Archive;

/// Reads the stored parts. It owns the model entries that its graphs point to.
class BundleReader {
public:
  BundleReader(llvm::StringRef Bytes, PlaceTable &Places,
               SourceEntries &Sources);
  ~BundleReader();

  /// Returns the value of \p Part, which it reads the first time.
  template <typename T> T &load(Stored<T> &Part);

private:
  std::unique_ptr<Archive> Input;
};

/// Calls \p Visit with each function that \p Graph names, and keeps its answer.
void renumberCallees(Function &Graph,
                     llvm::function_ref<FunctionId(FunctionId)> Visit);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_PROJECT_BUNDLE_H

//===--- Inference.h - Entries that a library's source shows ----*- C++ -*-===//
//
// Where no model speaks, the source may. Only the functions that work on a bare
// handle need an entry, since the analysis follows those built on them. A name
// counts only where a standard concept fixes it.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_MODEL_INFERENCE_INFERENCE_H
#define AWAITLINT_CHECKS_MODEL_INFERENCE_INFERENCE_H

#include "checks/model/Entries.h"
#include "checks/model/inference/HandleUse.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace awaitlint {

/// An entry as a model would spell it, without its name.
struct Deduction {
  std::string Keys;
  std::string Evidence;
  /// For a task type, the source doesn't show what a second await does.
  bool IsPartial = false;
};

struct InferredEntry {
  std::string Name;
  bool IsType = false;
  Deduction Found;
};

class Inference {
public:
  explicit Inference(Classifier &Roles) : Roles(Roles), Handles(Roles) {}

  const TypeEntry *entryOf(const clang::CXXRecordDecl &Class);
  const FunctionEntry *entryOf(const clang::FunctionDecl &Function);

  /// Whether \p Class is a task type whose source leaves a key open.
  bool isPartial(const clang::CXXRecordDecl &Class) {
    return Partial.contains(entryOf(Class));
  }

  /// Those that have been asked for.
  llvm::ArrayRef<InferredEntry> entries() const { return Entries; }

private:
  template <typename Entry>
  const Entry *record(const clang::NamedDecl &Named,
                      std::optional<Deduction> Found,
                      std::deque<Entry> &Storage);

  Classifier &Roles;
  HandleUses Handles;
  llvm::DenseMap<const clang::Decl *, const TypeEntry *> OfClasses;
  llvm::DenseMap<const clang::Decl *, const FunctionEntry *> OfFunctions;
  std::deque<TypeEntry> Types;
  std::deque<FunctionEntry> Functions;
  llvm::DenseSet<const void *> Partial;
  std::vector<InferredEntry> Entries;
};

/// Whether \p Function is called \p Word in some style, such as `AsyncLock`.
bool isCalled(const clang::FunctionDecl &Function, llvm::StringRef Word);

// Tasks.cpp
std::optional<Deduction> inferTask(Classifier &Roles, HandleUses &Handles,
                                   const clang::CXXRecordDecl &Class);
/// The member of the promise by which an await starts the lazy task \p Class,
/// if nothing else in the await can.
const clang::FunctionDecl *findStarter(HandleUses &Handles,
                                       const clang::CXXRecordDecl &Class);
std::optional<Deduction> inferAwaiter(Classifier &Roles, HandleUses &Handles,
                                      const clang::CXXRecordDecl &Class);

// TaskFunctions.cpp
std::optional<Deduction> inferTaskFunction(Classifier &Roles,
                                           HandleUses &Handles,
                                           const clang::FunctionDecl &Function);

// Streams.cpp
std::optional<Deduction> inferStreamStep(Classifier &Roles,
                                         const clang::FunctionDecl &Function);

// Tokens.cpp
std::optional<Deduction> inferStopToken(const clang::CXXRecordDecl &Class);
std::optional<Deduction> inferStopFunction(const clang::FunctionDecl &Function);

// Closers.cpp
std::string inferCloser(Classifier &Roles, const clang::CXXRecordDecl &Class);

// Locks.cpp
std::optional<Deduction> inferLockType(Classifier &Roles,
                                       const clang::CXXRecordDecl &Class);
std::optional<Deduction> inferLockFunction(Classifier &Roles,
                                           const clang::FunctionDecl &Function);

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_INFERENCE_INFERENCE_H

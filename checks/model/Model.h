//===--- Model.h - The entries of all model files, by name ------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_MODEL_H
#define AWAITLINT_CHECKS_MODEL_MODEL_H

#include "checks/model/Entries.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <deque>

namespace awaitlint {

struct ModelFile;

/// A name as one file wrote it. Each of the file's namespaces gives a spelling.
struct ModelName {
  std::string File;
  std::vector<std::string> Spellings;
  bool IsType = false;
};

/// Names are fully qualified, without inline namespaces or template arguments.
class Model {
public:
  using NameTest = llvm::function_ref<bool(llvm::StringRef)>;

  /// Reads the built-in models and then \p Files. A later entry wins. With
  /// \p IsDeclared, it leaves out the libraries and the advice whose `needs`
  /// fails that test. The built-in models in \p Without are left out.
  static llvm::Expected<std::unique_ptr<Model>>
  load(llvm::ArrayRef<std::string> Files, NameTest IsDeclared = {},
       llvm::ArrayRef<std::string> Without = {});

  /// The name of each built-in model, and the first sentence of its file.
  static std::vector<std::pair<llvm::StringRef, llvm::StringRef>> builtins();

  const TypeEntry *findType(llvm::StringRef Name) const {
    return TypesByName.lookup(Name);
  }

  /// The entries for a function's overloads, the strongest first.
  llvm::ArrayRef<const FunctionEntry *>
  findFunction(llvm::StringRef Name) const;

  /// The entries for a member of every type that has the role \p Of.
  llvm::ArrayRef<const FunctionEntry *> findMember(TypeRole Of,
                                                   llvm::StringRef Name) const;

  /// The strongest last.
  llvm::ArrayRef<FixEntry> fixes() const { return Fixes; }

  bool isOpaqueNamespace(llvm::StringRef Name) const {
    return Opaque.contains(Name);
  }

  llvm::ArrayRef<ModelName> names() const { return Names; }
  /// The namespaces of the model whose file has the stem \p Name.
  std::vector<std::string> namespacesOf(llvm::StringRef Name) const {
    return Namespaces.lookup(Name);
  }

private:
  void add(const ModelFile &File, llvm::StringRef Path, NameTest IsDeclared);
  void add(TypeEntry Entry, llvm::StringRef Namespace, NameTest IsDeclared);
  void add(FunctionEntry Entry, llvm::StringRef Namespace, NameTest IsDeclared);
  void add(FixEntry Entry, llvm::StringRef Namespace);

  std::vector<FixEntry> Fixes;
  std::deque<TypeEntry> Types;
  std::deque<FunctionEntry> Functions;
  llvm::StringMap<const TypeEntry *> TypesByName;
  llvm::StringMap<std::vector<const FunctionEntry *>> FunctionsByName;
  llvm::StringSet<> Opaque;
  std::vector<ModelName> Names;
  llvm::StringMap<std::vector<std::string>> Namespaces;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_MODEL_H

//===--- Inference.cpp - Entries that a library's source shows ------------===//

#include "checks/model/inference/Inference.h"
#include "checks/model/Classifier.h"
#include "checks/model/ModelFile.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace awaitlint {

bool isCalled(const FunctionDecl &Function, StringRef Word) {
  std::string Name = Function.getIdentifier() ? Function.getName().lower() : "";
  llvm::erase(Name, '_');
  return Name == Word || Name == "async" + Word.str() ||
         Name == "co" + Word.str() || Name == Word.str() + "async";
}

template <typename Entry>
const Entry *Inference::record(const NamedDecl &Named,
                               std::optional<Deduction> Found,
                               std::deque<Entry> &Storage) {
  if (!Found)
    return nullptr;
  llvm::cantFail(
      parseAnnotation("{" + Found->Keys + "}", Storage.emplace_back()));
  if (!Roles.owners().isOpaque(Named) && !Named.isTemplated()) {
    if (Found->IsPartial)
      Partial.insert(&Storage.back());
    Entries.push_back({DeclLookup::nameOf(Named),
                       std::is_same_v<Entry, TypeEntry>, std::move(*Found)});
  }
  return &Storage.back();
}

/// The bodies of the user's own guards are read, and those of a library aren't.
static std::optional<Deduction> inferScopeGuard(Classifier &Roles,
                                                const CXXRecordDecl &Class) {
  const SmallVector<QualType> Arguments =
      typeArgumentsOf(Class.getASTContext().getCanonicalTagType(&Class));
  const CXXRecordDecl *Lambda =
      Arguments.size() == 1 ? classOf(Arguments.front()) : nullptr;
  if (Lambda && Lambda->isLambda() && callOperatorOf(*Lambda)->param_empty() &&
      callOperatorOf(*Lambda)->getReturnType()->isVoidType() &&
      Class.hasUserDeclaredDestructor() && !Class.hasTrivialDestructor() &&
      !Class.isPolymorphic() && !Roles.owners().isOpaque(Class) &&
      !Roles.mayRead(*Class.getDestructor()))
    return Deduction{"role: scope-guard",
                     "it keeps a lambda, and has a destructor"};
  return std::nullopt;
}

// A question that leads back to itself sees no entry.
const TypeEntry *Inference::entryOf(const CXXRecordDecl &Class) {
  if (const auto [Slot, IsNew] =
          OfClasses.try_emplace(Class.getCanonicalDecl());
      !IsNew)
    return Slot->second;
  std::optional<Deduction> Found = inferTask(Roles, Handles, Class);
  if (!Found && Class.hasDefinition() && !Class.isLambda()) {
    Found = inferAwaiter(Roles, Handles, *Class.getDefinition());
    if (!Found)
      Found = inferLockType(Roles, *Class.getDefinition());
    if (!Found)
      Found = inferStopToken(Class);
    if (!Found)
      Found = inferScopeGuard(Roles, *Class.getDefinition());
  }
  const TypeEntry *Entry = record(Class, std::move(Found), Types);
  return OfClasses[Class.getCanonicalDecl()] = Entry;
}

const FunctionEntry *Inference::entryOf(const FunctionDecl &Function) {
  if (const auto [Slot, IsNew] =
          OfFunctions.try_emplace(Function.getCanonicalDecl());
      !IsNew)
    return Slot->second;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    return nullptr;
  std::optional<Deduction> Found = inferLockFunction(Roles, Function);
  if (!Found)
    Found = inferStopFunction(Function);
  if (!Found)
    Found = inferStreamStep(Roles, Function);
  if (!Found)
    Found = inferTaskFunction(Roles, Handles, Function);
  const FunctionEntry *Entry = record(Function, std::move(Found), Functions);
  return OfFunctions[Function.getCanonicalDecl()] = Entry;
}

} // namespace awaitlint

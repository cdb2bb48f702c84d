//===--- Unlisted.cpp - What a model leaves out of its library ------------===//

#include "checks/model/Unlisted.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Sema/HeuristicResolver.h"

using namespace clang;

namespace awaitlint {

namespace {

class Survey {
public:
  Survey(const Model &Entries, Classifier &Roles, ASTContext &Context)
      : Entries(Entries), Roles(Roles), Context(Context), Resolver(Context) {}

  void addScope(const DeclContext &Scope);

  std::set<std::string> Found;

private:
  bool hasEntry(const FunctionDecl &Function);
  QualType classTypeOf(QualType Type) const;
  bool runsWork(const Stmt *Within, const FunctionDecl &Function);
  bool mayNeedEntry(const FunctionDecl &Function);

  const Model &Entries;
  Classifier &Roles;
  ASTContext &Context;
  const HeuristicResolver Resolver;
};

} // namespace

/// By custom, a library's users don't name these.
static bool isInternal(const NamedDecl &Named) {
  const StringRef Name = Named.getIdentifier() ? Named.getName() : "";
  return Named.getAccess() == AS_private || Named.getAccess() == AS_protected ||
         Named.isImplicit() || Name.starts_with("_") ||
         Name.starts_with("await_") || Name.ends_with("detail") ||
         llvm::is_contained<StringRef>(
             {"details", "impl", "internal", "promise_type"}, Name);
}

bool Survey::hasEntry(const FunctionDecl &Function) {
  return !Entries.findFunction(DeclLookup::nameOf(Function)).empty() ||
         Roles.lookup().entryOf(CallSignature{&Function});
}

/// \p Type, or its template if it is dependent.
QualType Survey::classTypeOf(QualType Type) const {
  const TagDecl *Class =
      Resolver.resolveTypeToTagDecl(Type.getNonReferenceType());
  return Class ? Context.getCanonicalTagType(Class) : QualType();
}

/// Whether \p Within calls a parameter of \p Function, blocks or starts work.
bool Survey::runsWork(const Stmt *Within, const FunctionDecl &Function) {
  if (!Within)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(Within)) {
    const Expr *Callee = Call->getCallee()->IgnoreParenCasts();
    if (const auto *Forward = dyn_cast<CallExpr>(Callee);
        Forward && Forward->getNumArgs() == 1)
      Callee = Forward->getArg(0);
    if (llvm::is_contained(Function.parameters(),
                           Callee->getReferencedDeclOfCallee()))
      return true;
    for (const NamedDecl *Each : Resolver.resolveCalleeOfCallExpr(Call))
      for (const FunctionEntry *Entry :
           Entries.findFunction(DeclLookup::nameOf(*Each)))
        if (Entry->Blocks || Entry->Role >= FunctionRole::Invoke ||
            (Entry->Role >= FunctionRole::Operation &&
             Entry->Role <= FunctionRole::Spawn))
          return true;
  }
  return llvm::any_of(Within->children(), [&](const Stmt *Child) {
    return runsWork(Child, Function);
  });
}

bool Survey::mayNeedEntry(const FunctionDecl &Function) {
  if (isa<CXXConstructorDecl>(Function) || Function.isDeleted() ||
      Function.getOverloadedOperator() == OO_Equal ||
      Function.getOverloadedOperator() == OO_Coawait)
    return false;
  return (!Function.getReturnType()->isReferenceType() &&
          Roles.isAwaitable(classTypeOf(Function.getReturnType()))) ||
         llvm::any_of(Function.parameters(),
                      [&](const ParmVarDecl *Each) {
                        return Roles.roleOf(classTypeOf(Each->getType())) ==
                               TypeRole::Callable;
                      }) ||
         runsWork(Function.getBody(), Function);
}

void Survey::addScope(const DeclContext &Scope) {
  for (const Decl *Written : Scope.decls()) {
    const auto *Named = dyn_cast<NamedDecl>(Written);
    if (!Named || isInternal(*Named) ||
        Named->getDeclContext() != Named->getLexicalDeclContext())
      continue;
    if (const auto *Template = dyn_cast<TemplateDecl>(Named))
      Named = Template->getTemplatedDecl();
    if (const auto *Function = dyn_cast_if_present<FunctionDecl>(Named)) {
      if (!hasEntry(*Function) && mayNeedEntry(*Function))
        Found.insert(DeclLookup::nameOf(*Function));
    } else if (const auto *Class = dyn_cast_if_present<CXXRecordDecl>(Named);
               Class && Class->isThisDeclarationADefinition()) {
      if (findMember(Class, "unlock") && !Roles.lookup().entryOf(*Class))
        Found.insert(DeclLookup::nameOf(*Class));
      addScope(*Class);
    } else if (const auto *Inner = dyn_cast_if_present<NamespaceDecl>(Named)) {
      addScope(*Inner);
    }
  }
}

std::vector<std::string> findUnlisted(const Model &Entries,
                                      ArrayRef<std::string> Namespaces,
                                      Classifier &Roles, ASTContext &Context) {
  Survey Library(Entries, Roles, Context);
  for (const std::string &Name : Namespaces)
    if (const auto *Namespace = dyn_cast_if_present<NamespaceDecl>(
            DeclLookup::findDecl(Context, Name)))
      for (const NamespaceDecl *Part : Namespace->redecls())
        Library.addScope(*Part);
  return {Library.Found.begin(), Library.Found.end()};
}

} // namespace awaitlint

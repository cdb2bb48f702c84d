//===--- Mentions.cpp - The entries of the class index --------------------===//

#include "checks/project/Mentions.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace awaitlint {

/// How many containers and pointers deep a member is searched for objects.
static constexpr unsigned MaxHolderDepth = 3;

/// The member or the global that \p E names.
static const ValueDecl *variableOf(const Expr *E) {
  const Decl *Named = nullptr;
  if (const auto *Member = dyn_cast_if_present<MemberExpr>(E))
    Named = Member->getMemberDecl();
  else if (const auto *Reference = dyn_cast_if_present<DeclRefExpr>(E))
    Named = Reference->getDecl();
  const auto *Variable = dyn_cast_if_present<VarDecl>(Named);
  if (Variable && Variable->hasGlobalStorage())
    return Variable;
  return dyn_cast_if_present<FieldDecl>(Named);
}

void MentionCollector::note(const FunctionDecl &By, const Stmt &Statement) {
  const auto *E = dyn_cast<Expr>(&Statement);
  if (!E || By.isDependentContext())
    return;
  if (const ValueDecl *Variable = variableOf(E);
      Variable && !E->getType().isConstQualified()) {
    if (isa<FieldDecl>(Variable))
      Named.insert({&By, Variable});
    else if (Roles.roleOf(E->getType()) == TypeRole::Container)
      Shared.insert({&By, Variable});
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
    if (const ValueDecl *Pointer =
            variableOf(Delete->getArgument()->IgnoreParenImpCasts());
        Pointer && Pointer->getType()->isPointerType())
      Deleted.insert({&By, Pointer});
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionEntry *Entry = Call && Call->getDirectCallee()
                                   ? Roles.entryOf(signatureOf(*Call))
                                   : nullptr;
  if (!Entry || !(Entry->takesLock() || Entry->Role == FunctionRole::Remove))
    return;
  const Expr *Subject = Call->getNumArgs() != 0 ? Call->getArg(0) : nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
    Subject = Member->getImplicitObjectArgument();
  if (const ValueDecl *Variable =
          variableOf(Subject ? Subject->IgnoreParenImpCasts() : nullptr))
    Shared.insert({&By, Variable});
}

void MentionCollector::noteWork(const FunctionDecl &Function) {
  if (const auto *Method =
          dyn_cast_if_present<CXXMethodDecl>(Function.getNonClosureContext());
      Method && Method->getBody() && !Method->isDependentContext()) {
    Workers.insert(Method);
    WorkClasses[Method->getParent()] = true;
  }
}

bool MentionCollector::hasWork(const CXXRecordDecl &Class) {
  const auto [Slot, IsNew] = WorkClasses.try_emplace(&Class);
  if (IsNew)
    Slot->second =
        !Roles.owners().isInSystemHeader(Class.getLocation()) &&
        llvm::any_of(Class.methods(), [&](const CXXMethodDecl *Each) {
          const CXXRecordDecl *Result = classOf(Each->getReturnType());
          const TypeEntry *Entry =
              Result ? Roles.lookup().entryOf(*Result) : nullptr;
          return Entry ? Entry->Role == TypeRole::Task
                       : Roles.isTaskClass(Result);
        });
  return Slot->second;
}

/// Whether the class of \p By has work, and keeps \p Field behind a pointer to
/// its private part.
bool MentionCollector::isPrivatePart(const FunctionDecl &By,
                                     const ValueDecl &Field) {
  const auto *Method =
      dyn_cast_if_present<CXXMethodDecl>(By.getNonClosureContext());
  return Method && hasWork(*Method->getParent()) &&
         llvm::any_of(
             Method->getParent()->fields(), [&](const FieldDecl *Holder) {
               const QualType Type = Holder->getType();
               const CXXRecordDecl *Part =
                   Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                   : Roles.roleOf(Type) == TypeRole::UniquePointer
                       ? classOf(typeArgumentsOf(Type).front())
                       : nullptr;
               return declaresSameEntity(
                   Part, cast<CXXRecordDecl>(Field.getDeclContext()));
             });
}

/// Adds the classes, with their bases, of the objects that a \p Type owns.
void MentionCollector::findOwned(QualType Type, unsigned Depth,
                                 Classes &Found) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || Depth > MaxHolderDepth)
    return;
  // Nothing may have instantiated the pointer that a container holds.
  Class = Class->getDefinition();

  if (llvm::is_contained({TypeRole::Container, TypeRole::Optional,
                          TypeRole::UniquePointer, TypeRole::SharedPointer},
                         Roles.roleOf(Type))) {
    for (const QualType Part : typeArgumentsOf(Type))
      findOwned(Part, Depth + 1, Found);
  } else if (Class && Depth != 0 &&
             !Roles.owners().isInSystemHeader(Class->getLocation())) {
    if (hasWork(*Class))
      Found.insert(Class);
    for (const CXXBaseSpecifier &Base : Class->bases())
      findOwned(Base.getType(), Depth, Found);
    if (Class->isAggregate())
      for (const FieldDecl *Field : Class->fields())
        findOwned(Field->getType(), Depth, Found);
  }
}

/// Lists the callers of each helper too, since they show what comes before a
/// change. Of a virtual one they can't, and so it is left out.
static std::vector<MentionedDecl>
addCallers(std::vector<MentionedDecl> Listed,
           MentionCollector::Callers CallersOf) {
  llvm::DenseSet<std::tuple<const Decl *, const Decl *, const Decl *>> Seen;
  std::vector<MentionedDecl> Found;
  for (size_t Next = 0; Next != Listed.size(); ++Next) {
    const auto [By, Subject, Holder] = Listed[Next];
    if (!Seen.insert({By, Subject, Holder}).second || By->isDependentContext())
      continue;
    const auto *Method = dyn_cast<CXXMethodDecl>(By);
    const bool IsHelper = Method && (Method->getParent()->isLambda() ||
                                     Method->getAccess() != AS_public);
    const ArrayRef<const FunctionDecl *> Callers =
        IsHelper ? CallersOf(By) : ArrayRef<const FunctionDecl *>();
    for (const FunctionDecl *Caller : Callers)
      Listed.push_back({Caller, Subject, Holder});
    const auto IsCalled = [&](const CXXMethodDecl *Each) {
      return Each->isDefined() && !CallersOf(Each->getDefinition()).empty();
    };
    if (!IsHelper || !Method->isVirtual() ||
        (Callers.empty() &&
         llvm::none_of(Method->overridden_methods(), IsCalled)))
      Found.push_back({By, Subject, Holder});
  }
  return Found;
}

std::vector<MentionedDecl> MentionCollector::finish(Callers CallersOf) {
  std::vector<MentionedDecl> Found;
  for (const auto &[By, Field] : Named) {
    Classes Owned;
    if (Deleted.contains({By, Field}))
      findOwned(Field->getType()->getPointeeType(), 1, Owned);
    else
      findOwned(Field->getType(), 0, Owned);
    for (const CXXRecordDecl *Class : Owned)
      Found.push_back({By, Class, Field});
    if (hasWork(*cast<CXXRecordDecl>(Field->getDeclContext())) ||
        isPrivatePart(*By, *Field))
      Shared.insert({By, Field});
  }
  for (const auto &[By, Variable] : Shared)
    Found.push_back({By, Variable});
  Found = addCallers(std::move(Found), CallersOf);
  for (const CXXMethodDecl *Method : Workers)
    Found.push_back({Method, Method->getParent()});
  return Found;
}

} // namespace awaitlint

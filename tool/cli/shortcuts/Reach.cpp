//===--- Reach.cpp - Where a library can reach the user's code ------------===//

#include "tool/cli/shortcuts/Reach.h"
#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace awaitlint::cli {

namespace {

/// Stops at the first declaration that involves the user.
class UserFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UserFinder(Reach &Users) : Users(Users) {}

  bool VisitTagType(TagType *Type) override {
    return !Users.involvesUser(*Type->getDecl());
  }

  bool TraverseTemplateName(TemplateName Name) override {
    const TemplateDecl *Template = Name.getAsTemplateDecl();
    return !Template || !Users.involvesUser(*Template);
  }

  bool TraverseTemplateArgument(const TemplateArgument &Argument) override {
    switch (Argument.getKind()) {
    case TemplateArgument::Declaration:
      return !Users.involvesUser(*Argument.getAsDecl());
    case TemplateArgument::Integral:
    case TemplateArgument::NullPtr:
    case TemplateArgument::StructuralValue:
      return TraverseType(Argument.getNonTypeTemplateArgumentType());
    default:
      return DynamicRecursiveASTVisitor::TraverseTemplateArgument(Argument);
    }
  }

private:
  Reach &Users;
};

} // namespace

static ArrayRef<TemplateArgument> argumentsOf(const Decl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return Class->getTemplateArgs().asArray();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    return Variable->getTemplateArgs().asArray();
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      return Arguments->asArray();
  return {};
}

bool hasUnlock(const CXXRecordDecl &Class) {
  return !findMembers(&Class, &Class.getASTContext().Idents.get("unlock"))
              .empty();
}

bool Reach::isInLibrary(const Decl &D) const {
  // What has no location is the compiler's own.
  return D.getLocation().isInvalid() ||
         Sources.isInSystemHeader(D.getLocation()) ||
         Roles.owners().isOpaqueSoFar(D);
}

bool Reach::hasUserArgument(const Decl &D) {
  return !UserFinder(*this).TraverseTemplateArguments(argumentsOf(D));
}

/// A library can call the members of a class, and those of what they return.
bool Reach::hasTemplates(const Decl &D) {
  const auto Involves = [&](QualType Type) {
    return !UserFinder(*this).TraverseType(Type.getCanonicalType());
  };
  if (const auto *Value = dyn_cast<ValueDecl>(&D))
    return Involves(Value->getType());
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  if (!Class)
    return isa<TemplateDecl>(D);
  Class = Class->getDefinition();
  if (!Class || Class->isBeingDefined() ||
      (Class->getTemplateInstantiationPattern() && !Class->isLocalClass()))
    return true;
  return llvm::any_of(
             Class->bases(),
             [&](const auto &Base) { return Involves(Base.getType()); }) ||
         llvm::any_of(Class->decls(), [&](const Decl *Member) {
           const auto *Method = dyn_cast<CXXMethodDecl>(Member);
           return isa<FunctionTemplateDecl>(Member) ||
                  (Method && (Method->getReturnType()->isUndeducedType() ||
                              Involves(Method->getReturnType())));
         });
}

void Reach::widen() {
  IsWide = true;
  Known.clear();
}

bool Reach::involvesUser(const Decl &D) {
  if (const auto [Slot, IsNew] = Known.try_emplace(&D); !IsNew)
    return Slot->second;
  if (!isInLibrary(D)) {
    const bool Result = IsWide || hasTemplates(D);
    return Known[&D] = Result;
  }
  const DeclContext *Scope = D.getDeclContext();
  const Decl *Owner =
      isa<TagDecl, FunctionDecl>(Scope) ? cast<Decl>(Scope) : nullptr;
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  if (Class && Class->isLambda() && Class->getLambdaContextDecl())
    Owner = Class->getLambdaContextDecl();
  // A friend that a class template defines lives outside the class.
  if (D.getFriendObjectKind() != Decl::FOK_None)
    Owner = cast<Decl>(D.getLexicalDeclContext());
  const bool Result =
      hasUserArgument(D) || (Owner && involvesUser(*Owner)) ||
      (Class && Class->getTemplateInstantiationPattern() && hasUnlock(*Class));
  return Known[&D] = Result;
}

bool Reach::extendsLibrary(const Decl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return isInLibrary(*Class->getSpecializedTemplate()) &&
           !hasUserArgument(*Class);
  const FunctionDecl *Function = D.getAsFunction();
  if (!Function || !Function->isTemplated())
    return false;
  const DeclContext *Home = D.getDeclContext()->getRedeclContext();
  const bool IsLibrarysScope =
      !Home->isTranslationUnit() &&
      isInLibrary(*cast<Decl>(Home)->getCanonicalDecl());
  return (IsLibrarysScope || isInLibrary(*Function->getFirstDecl())) &&
         !takesUsersType(*Function);
}

bool Reach::mayInvolveWork(const Stmt *Code) {
  if (!Code)
    return false;
  const auto HandlesWork = [&](const NamedDecl *Named) {
    const FunctionDecl *Function = Named->getUnderlyingDecl()->getAsFunction();
    return Function && Roles.handlesWork(*Function);
  };
  const auto *Name = dyn_cast<DeclRefExpr>(Code);
  const auto *Member = dyn_cast<MemberExpr>(Code);
  const auto *Overloads = dyn_cast<OverloadExpr>(Code);
  return isa<CoroutineBodyStmt>(Code) ||
         (Name && HandlesWork(Name->getDecl())) ||
         (Member && HandlesWork(Member->getMemberDecl())) ||
         (Overloads && llvm::any_of(Overloads->decls(), HandlesWork)) ||
         llvm::any_of(Code->children(),
                      [&](const Stmt *Child) { return mayInvolveWork(Child); });
}

bool Reach::hasTemplateWithWork(const Decl &D) {
  if (const auto *Friend = dyn_cast<FriendDecl>(&D))
    return Friend->getFriendDecl() &&
           hasTemplateWithWork(*Friend->getFriendDecl());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return llvm::any_of(Class->decls(), [&](const Decl *Member) {
      return hasTemplateWithWork(*Member);
    });
  const FunctionDecl *Function = D.getAsFunction();
  return Function && Function->isTemplated() &&
         mayInvolveWork(Function->getBody());
}

bool Reach::takesUsersType(const FunctionDecl &Function) {
  return llvm::any_of(Function.parameters(), [&](const ParmVarDecl *Each) {
    return !UserFinder(*this).TraverseType(Each->getType().getCanonicalType());
  });
}

/// A template is hardly a library's hook if the user's code has instantiated
/// it, or if a header offers it for types of any kind.
bool Reach::mayBeHook(const Decl &D) {
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D))
    return Template->specializations().empty() &&
           (Sources.isInMainFile(D.getLocation()) ||
            takesUsersType(*Template->getTemplatedDecl()));
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  return isa<ClassTemplateSpecializationDecl>(D) ||
         (Class && Class->hasDefinition() && Class->hasFriends());
}

Reach::Hooks Reach::findHooks(const DeclContext &Scope) {
  Hooks Found = Hooks::None;
  for (const Decl *Member : Scope.decls()) {
    if (isInLibrary(*Member) ||
        Roles.owners().isInDependency(Member->getLocation()))
      continue;
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Member))
      Found = std::max(Found, findHooks(*cast<DeclContext>(Member)));
    else if (extendsLibrary(*Member) && hasTemplateWithWork(*Member))
      return Hooks::ForAnyType;
    else if (mayBeHook(*Member) && hasTemplateWithWork(*Member))
      Found = std::max(Found, Hooks::ForUsersTypes);
  }
  return Found;
}

} // namespace awaitlint::cli

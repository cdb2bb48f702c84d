//===--- Reach.cpp - Where a library can reach the user's code ------------===//

#include "tool/cli/shortcuts/Reach.h"
#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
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
         Sources.isInSystemHeader(D.getLocation());
}

bool Reach::hasUserArgument(const Decl &D) {
  return !UserFinder(*this).TraverseTemplateArguments(argumentsOf(D));
}

bool Reach::involvesUser(const Decl &D) {
  if (const auto [Slot, IsNew] = Known.try_emplace(&D); !IsNew)
    return Slot->second;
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
      !isInLibrary(D) || hasUserArgument(D) ||
      (Owner && involvesUser(*Owner)) ||
      (Class && Class->getTemplateInstantiationPattern() && hasUnlock(*Class));
  return Known[&D] = Result;
}

bool Reach::extendsLibrary(const DeclContext &Scope) {
  return llvm::any_of(Scope.decls(), [&](const Decl *Member) {
    if (isInLibrary(*Member))
      return false;
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Member))
      return extendsLibrary(*cast<DeclContext>(Member));
    const DeclContext *Home = Member->getDeclContext()->getRedeclContext();
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Member))
      return isInLibrary(*Class->getSpecializedTemplate()) &&
             !hasUserArgument(*Class);
    const FunctionDecl *Function = Member->getAsFunction();
    if (!Function || !Function->isTemplated())
      return false;
    const bool IsLibrarysScope =
        !Home->isTranslationUnit() &&
        isInLibrary(*cast<Decl>(Home)->getCanonicalDecl());
    return (IsLibrarysScope || isInLibrary(*Function->getFirstDecl())) &&
           llvm::all_of(Function->parameters(), [&](const ParmVarDecl *Each) {
             return UserFinder(*this).TraverseType(
                 Each->getType().getCanonicalType());
           });
  });
}

} // namespace awaitlint::cli

//===--- UsedClasses.cpp - The classes that a check can meet --------------===//

#include "tool/cli/shortcuts/UsedClasses.h"
#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace awaitlint::cli {

namespace {

class ClassFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ClassFinder(const SourceManager &Sources) : Sources(Sources) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    return !D || Sources.isInSystemHeader(D->getLocation()) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitValueDecl(ValueDecl *D) override { return add(D->getType()); }
  bool VisitExpr(Expr *E) override { return add(E->getType()); }

  bool add(QualType Type) {
    while (!Type.isNull() && !Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    if (!Type.isNull())
      if (const auto *Class =
              Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
        Classes.insert(Class);
    return true;
  }

  llvm::SetVector<const CXXRecordDecl *, std::vector<const CXXRecordDecl *>>
      Classes;

private:
  const SourceManager &Sources;
};

} // namespace

std::vector<const CXXRecordDecl *> findUsedClasses(ASTContext &Context,
                                                   ClassTest IsRead) {
  ClassFinder Finder(Context.getSourceManager());
  Finder.TraverseAST(Context);
  for (size_t Next = 0; Next != Finder.Classes.size(); ++Next) {
    const CXXRecordDecl *Class = Finder.Classes[Next];
    for (const QualType Argument :
         typeArgumentsOf(Context.getCanonicalTagType(Class)))
      Finder.add(Argument);
    Class = Class->getDefinition();
    if (!Class)
      continue;
    for (const CXXBaseSpecifier &Base : Class->bases())
      Finder.add(Base.getType());
    for (const FieldDecl *Field : Class->fields())
      Finder.add(Field->getType());
    if (IsRead(*Class))
      for (const CXXMethodDecl *Method : Class->methods())
        Finder.TraverseStmt(Method->getBody());
  }
  return Finder.Classes.takeVector();
}

} // namespace awaitlint::cli

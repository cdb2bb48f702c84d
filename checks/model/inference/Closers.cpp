//===--- Closers.cpp - Classes that need an awaited close -----------------===//

#include "checks/model/Classifier.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace awaitlint {

namespace {
/// The members that a body names, and whether it may end the program.
struct Contents {
  llvm::SmallPtrSet<const ValueDecl *, 4> Fields;
  llvm::StringSet<> Methods;
  bool Aborts = false;
};
} // namespace

static Contents contentsOf(const FunctionDecl *Function) {
  Contents Found;
  SmallVector<const Stmt *> Pending = {Function ? Function->getBody()
                                                : nullptr};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Pending, Next->children());
    if (const auto *Member = dyn_cast<MemberExpr>(Next)) {
      if (isa<FieldDecl>(Member->getMemberDecl()))
        Found.Fields.insert(Member->getMemberDecl());
      else
        Found.Methods.insert(Member->getMemberDecl()->getNameAsString());
    } else if (const auto *Call = dyn_cast<CallExpr>(Next)) {
      Found.Aborts |=
          Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn();
    }
  }
  return Found;
}

/// The member that closes what \p Field owns, if that needs it.
static std::string closerOfField(Classifier &Roles, const FieldDecl &Field) {
  // A group that is a member may never have had a task.
  return Roles.roleOf(Field.getType()) == TypeRole::Group
             ? ""
             : Roles.closerOf(Field.getType());
}

// A class needs a close if it owns something that does, or if its destructor
// asserts on a member. The close is the task that deals with that member.
std::string inferCloser(Classifier &Roles, const CXXRecordDecl &Class) {
  if (Roles.owners().isInSystemHeader(Class.getLocation()))
    return "";
  SmallVector<const CXXMethodDecl *> Candidates;
  for (const CXXMethodDecl *Method : Class.methods())
    if (const SmallVector<QualType> Values =
            typeArgumentsOf(Method->getReturnType());
        Method->getIdentifier() && Method->param_empty() &&
        !Method->isConst() && Method->getAccess() == AS_public &&
        (Values.empty() || Values.front()->isVoidType()) &&
        Roles.taskTraitsOf(Method->getReturnType()))
      Candidates.push_back(Method);
  if (Candidates.empty())
    return "";

  for (const FieldDecl *Field : Class.fields()) {
    const std::string Inner = closerOfField(Roles, *Field);
    for (const CXXMethodDecl *Method : Candidates)
      if (!Inner.empty() && Method->getName() == Inner)
        return Inner;
    for (const CXXMethodDecl *Method : Candidates)
      if (const Contents Body = Inner.empty() ? Contents() : contentsOf(Method);
          Body.Fields.contains(Field) && Body.Methods.contains(Inner))
        return Method->getNameAsString();
  }
  const Contents Destructor = contentsOf(Class.getDestructor());
  llvm::erase_if(Candidates, [&](const CXXMethodDecl *Method) {
    return !Destructor.Aborts ||
           llvm::none_of(contentsOf(Method).Fields, [&](const ValueDecl *Each) {
             return Destructor.Fields.contains(Each);
           });
  });
  return Candidates.size() == 1 ? Candidates.front()->getNameAsString() : "";
}

} // namespace awaitlint

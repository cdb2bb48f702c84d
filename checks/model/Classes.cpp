//===--- Classes.cpp - What the language shows of a class -----------------===//

#include "checks/model/Classes.h"
#include "checks/model/DeclLookup.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace awaitlint {

const CXXRecordDecl *classOf(QualType Type) {
  return Type.isNull() ? nullptr
                       : Type.getNonReferenceType()->getAsCXXRecordDecl();
}

SmallVector<QualType> typeArgumentsOf(QualType Type) {
  SmallVector<QualType> Types;
  const auto *Instance =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(classOf(Type));
  if (!Instance)
    return Types;
  for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &Each :
         Argument.getKind() == TemplateArgument::Pack ? Argument.pack_elements()
                                                      : ArrayRef(Argument))
      if (Each.getKind() == TemplateArgument::Type)
        Types.push_back(Each.getAsType());
  return Types;
}

const CXXRecordDecl *definitionOf(const CXXRecordDecl *Class) {
  if (!Class || Class->hasDefinition())
    return Class ? Class->getDefinition() : nullptr;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    return Instance->getSpecializedTemplate()
        ->getTemplatedDecl()
        ->getDefinition();
  const CXXRecordDecl *Pattern = Class->getInstantiatedFromMemberClass();
  return Pattern ? Pattern->getDefinition() : nullptr;
}

SmallVector<const NamedDecl *> findMembers(const CXXRecordDecl *Class,
                                           DeclarationName Name) {
  SmallVector<const NamedDecl *> Members;
  Class = definitionOf(Class);
  if (!Class)
    return Members;
  for (const NamedDecl *Member : Class->lookup(Name))
    Members.push_back(Member->getUnderlyingDecl());
  if (Members.empty())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Base.getType()->isDependentType())
        Members.append(findMembers(classOf(Base.getType()), Name));
  return Members;
}

const NamedDecl *findMember(const CXXRecordDecl *Class, StringRef Name) {
  if (!Class)
    return nullptr;
  const auto Members =
      findMembers(Class, &Class->getASTContext().Idents.get(Name));
  return Members.empty() ? nullptr : Members.front();
}

const FunctionDecl *findMethod(const CXXRecordDecl *Class, StringRef Name) {
  const NamedDecl *Member = findMember(Class, Name);
  return Member ? Member->getAsFunction() : nullptr;
}

std::optional<bool> constantResultOf(const FunctionDecl *Function,
                                     unsigned Depth) {
  if (!Function)
    return std::nullopt;
  if (!Function->hasBody())
    if (const auto *Pattern = Function->getTemplateInstantiationPattern())
      Function = Pattern;
  std::optional<bool> Result;
  SmallVector<const Stmt *> Pending = {Function->getBody()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    if (!Next || isa<Expr>(Next))
      continue;
    llvm::append_range(Pending, Next->children());
    const auto *Return = dyn_cast<ReturnStmt>(Next);
    if (!Return)
      continue;
    const Expr *Returned = Return->getRetValue();
    bool Value = false;
    if (const auto *Call =
            Returned ? dyn_cast<CallExpr>(Returned->IgnoreImplicit()) : nullptr;
        Call && Depth != 0 && !Result && Pending.empty() &&
        Call->getDirectCallee() &&
        !Call->getDirectCallee()->isVirtualAsWritten() &&
        !Call->getDirectCallee()->isInStdNamespace() &&
        Call->getDirectCallee()->hasBody() &&
        !Call->getDirectCallee()->isConstexpr() &&
        llvm::hasSingleElement(Function->getBody()->children()))
      return constantResultOf(Call->getDirectCallee(), Depth - 1);
    if (!Returned || Returned->isValueDependent() ||
        !Returned->EvaluateAsBooleanCondition(Value,
                                              Function->getASTContext()) ||
        Result.value_or(Value) != Value)
      return std::nullopt;
    Result = Value;
  }
  return Result;
}

bool isAlwaysReady(const CXXRecordDecl *Awaiter) {
  const FunctionDecl *Suspend = findMethod(Awaiter, "await_suspend");
  return constantResultOf(findMethod(Awaiter, "await_ready")) == true ||
         (Suspend && Suspend->getReturnType()->isBooleanType() &&
          constantResultOf(Suspend) == false);
}

bool hasAwaitMembers(const CXXRecordDecl *Class) {
  if (!Class)
    return false;
  const DeclarationName Operator =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Coawait);
  return findMember(Class, "await_ready") ||
         !findMembers(Class, Operator).empty();
}

SmallVector<const FunctionDecl *>
findAwaitOperators(const CXXRecordDecl *Class) {
  SmallVector<const FunctionDecl *> Operators;
  if (Class)
    for (const NamedDecl *Member : findMembers(
             Class, Class->getASTContext().DeclarationNames.getCXXOperatorName(
                        OO_Coawait)))
      if (const FunctionDecl *Operator = Member->getAsFunction())
        Operators.push_back(Operator);
  return Operators;
}

bool isCoroutineHandle(const CXXRecordDecl *Class) {
  return Class && Class->getIdentifier() &&
         Class->getName() == "coroutine_handle" && Class->isInStdNamespace();
}

/// The class that \p Type is, or the template of which it names an instance.
static const CXXRecordDecl *classOrTemplateOf(QualType Type) {
  if (const CXXRecordDecl *Class = classOf(Type))
    return Class;
  const auto *Instance = Type->getAs<TemplateSpecializationType>();
  const auto *Template = dyn_cast_if_present<ClassTemplateDecl>(
      Instance ? Instance->getTemplateName().getAsTemplateDecl() : nullptr);
  return Template ? Template->getTemplatedDecl() : nullptr;
}

/// The specialization of `std::coroutine_traits` for \p Class, if it has one.
static const CXXRecordDecl *findTraits(const CXXRecordDecl *Class) {
  const auto *Traits = dyn_cast_if_present<CXXRecordDecl>(
      DeclLookup::findDecl(Class->getASTContext(), "std::coroutine_traits"));
  const ClassTemplateDecl *Template =
      Traits ? Traits->getDescribedClassTemplate() : nullptr;
  if (!Template)
    return nullptr;
  const auto ResultOf = [](const ClassTemplateSpecializationDecl *Each) {
    return Each->hasDefinition()
               ? classOrTemplateOf(Each->getTemplateArgs()[0].getAsType())
               : nullptr;
  };
  const auto TemplateOf = [](const CXXRecordDecl *Each) {
    const auto *Instance =
        dyn_cast_if_present<ClassTemplateSpecializationDecl>(Each);
    return Instance ? Instance->getSpecializedTemplate()->getTemplatedDecl()
                    : Each;
  };
  SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Template->getPartialSpecializations(Partial);
  for (const ClassTemplatePartialSpecializationDecl *Each : Partial) {
    if (!declaresSameEntity(ResultOf(Each), Class) &&
        !declaresSameEntity(ResultOf(Each), TemplateOf(Class)))
      continue;
    // An instance also shows what the template inherits.
    const CXXRecordDecl *Found = Each;
    for (const ClassTemplateSpecializationDecl *Used :
         Template->specializations()) {
      if (declaresSameEntity(ResultOf(Used), Class))
        return Used;
      if (Used->getInstantiatedFrom()
              .dyn_cast<ClassTemplatePartialSpecializationDecl *>() == Each)
        Found = Used;
    }
    return Found;
  }
  return nullptr;
}

const NamedDecl *findPromise(const CXXRecordDecl *Class) {
  const CXXRecordDecl *Traits = Class ? findTraits(Class) : nullptr;
  const NamedDecl *Member = findMember(Traits ? Traits : Class, "promise_type");
  // In a class of that name, it is the class itself.
  return Member && Member->isImplicit() ? nullptr : Member;
}

const CXXRecordDecl *promiseOf(const CXXRecordDecl *Class) {
  const NamedDecl *Promise = findPromise(Class);
  if (const auto *Alias = dyn_cast_if_present<TypedefNameDecl>(Promise))
    return classOrTemplateOf(Alias->getUnderlyingType());
  return dyn_cast_if_present<CXXRecordDecl>(Promise);
}

bool isSynchronousGenerator(const CXXRecordDecl *Class) {
  if (!Class || hasAwaitMembers(Class))
    return false;
  if (const FunctionDecl *Begin = findMethod(Class, "begin"))
    return !hasAwaitMembers(classOf(Begin->getReturnType()));
  const FunctionDecl *Transform =
      findMethod(promiseOf(Class), "await_transform");
  return Transform && Transform->isDeleted();
}

bool isAsynchronousType(const CXXRecordDecl *Class) {
  if (!findPromise(Class) || isSynchronousGenerator(Class))
    return false;
  return hasAwaitMembers(Class) ||
         findMembers(Class,
                     Class->getASTContext().DeclarationNames.getCXXOperatorName(
                         OO_Star))
             .empty();
}

// A library may probe a generic lambda for what it returns, and then call it
// for its effect. The first shows more.
const FunctionDecl *callOperatorOf(const CXXRecordDecl &Lambda) {
  const FunctionDecl *Chosen = Lambda.getLambdaCallOperator();
  if (const FunctionTemplateDecl *Generic =
          Lambda.getDependentLambdaCallOperator())
    for (const FunctionDecl *Instance : Generic->specializations())
      if (Instance->hasBody() &&
          (Chosen->isTemplated() || !Instance->getReturnType()->isVoidType()))
        Chosen = Instance;
  return Chosen;
}

QualType resultOfCalling(QualType Callable) {
  Callable = Callable.getNonReferenceType();
  const CXXRecordDecl *Class = classOf(Callable);
  if (Class && Class->isLambda())
    return callOperatorOf(*Class)->getReturnType();
  if (const SmallVector<QualType> Arguments = typeArgumentsOf(Callable);
      !Arguments.empty())
    Callable = Arguments.front();
  else if (Callable->isPointerType())
    Callable = Callable->getPointeeType();
  const auto *Signature = Callable->getAs<FunctionType>();
  return Signature ? Signature->getReturnType() : QualType();
}

} // namespace awaitlint

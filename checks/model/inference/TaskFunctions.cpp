//===--- TaskFunctions.cpp - What becomes of a given task -----------------===//

#include "checks/model/Classifier.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace awaitlint {

/// The types of the object, or null, and of the parameters.
static SmallVector<QualType> parameterTypesOf(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  SmallVector<QualType> Types = {
      Method && Method->isImplicitObjectMemberFunction()
          ? Method->getFunctionObjectParameterType()
          : QualType()};
  for (const ParmVarDecl *Param : Function.parameters())
    Types.push_back(Param->getType());
  return Types;
}

/// Whether the coroutine's own machinery is all that calls \p Function.
static bool isPartOfAwait(const FunctionDecl &Function) {
  return Function.isOverloadedOperator() ||
         (Function.getIdentifier() && Function.getName().starts_with("await_"));
}

/// Whether \p Result is there to be awaited in place of the \p Task in it.
static bool isWrapper(Classifier &Roles, QualType Result, QualType Task) {
  return Result->isRecordType() && Roles.roleOf(Result) != TypeRole::Tuple &&
         (Roles.isAwaitable(Result) ||
          (Roles.roleOf(Result) == TypeRole::None &&
           llvm::any_of(typeArgumentsOf(Result), [&](QualType Each) {
             return declaresSameEntity(classOf(Each), classOf(Task));
           })));
}

std::optional<Deduction> inferTaskFunction(Classifier &Roles,
                                           HandleUses &Handles,
                                           const FunctionDecl &Function) {
  const SmallVector<QualType> Types = parameterTypesOf(Function);
  const auto IsTask = [&](QualType Each) {
    return Roles.isTaskClass(classOf(Each));
  };
  if (llvm::count_if(Types, IsTask) != 1 || isPartOfAwait(Function))
    return std::nullopt;
  const unsigned Number = llvm::find_if(Types, IsTask) - Types.begin();
  const FunctionDecl *Definition = Handles.bodyOf(&Function);
  const std::optional<TaskTraits> Traits = Roles.taskTraitsOf(Types[Number]);
  if (!Function.isDefined() && Traits && Traits->Start == TaskStart::Lazy &&
      Number != 0 && !Types[Number]->isLValueReferenceType() &&
      Function.getReturnType()->isVoidType() &&
      Roles.owners().isInSystemHeader(Function.getLocation()) &&
      !Function.isTemplateInstantiation() && Function.getIdentifier() &&
      Function.getName().equals_insensitive("spawn"))
    return Deduction{"role: spawn, work: " + std::to_string(Number - 1) +
                         (Types.front().isNull() ? "" : ", group: this"),
                     "it has the name and the form of the standard's spawn"};
  if (!Definition || isa<CoroutineBodyStmt>(Definition->getBody()) || !Traits ||
      Number > 30 || Types[Number].getNonReferenceType().isConstQualified())
    return std::nullopt;
  const HandleUse Use = *Handles.of(Definition, 1U << Number);
  if (Use.IsPassedOn || Use.Waits || (Use.AsksIfDone && !Use.IsReturned))
    return std::nullopt;

  const QualType Result = Function.getReturnType();
  const std::string Argument =
      Number == 0 ? "this" : std::to_string(Number - 1);
  const std::string Work = ", work: " + Argument + ", consumes: true";
  const bool IsLazy = Traits->Start == TaskStart::Lazy;
  const bool Starts =
      Use.Resumes || Use.Schedules ||
      (!Use.Commands.empty() &&
       Use.Commands.contains(findStarter(Handles, *classOf(Types[Number]))));
  const bool IsLetGo =
      Use.Releases || classOf(Types[Number])->hasTrivialDestructor();
  if (IsLazy && Starts && !Use.Destroys) {
    const std::string Spawn = "role: spawn" + Work + ", start: eager" +
                              (Use.Resumes ? ", inline: true" : "");
    if (Use.IsStored && Number != 0 && !Types.front().isNull())
      return Deduction{Spawn + ", group: this",
                       "it starts the task, and keeps it"};
    if (Use.IsReturned && Result->isRecordType() && !IsLetGo &&
        !Types[Number]->isLValueReferenceType())
      return Deduction{Spawn, "it starts the task, and returns its owner"};
    if (IsLetGo)
      return Deduction{Spawn, Use.Resumes
                                  ? "it resumes the frame, and lets it go"
                                  : "it schedules the frame, and lets it go"};
  }
  if (Starts || Use.IsStored)
    return std::nullopt;
  if (Result->isVoidType() && Use.Releases && IsLazy && Use.Destroys)
    return Deduction{"role: clear, object: " + Argument,
                     "it destroys the frame, and never resumes it"};
  if (Result->isVoidType() && Use.Releases && !IsLazy && !Use.Destroys)
    return Deduction{"role: detach, object: " + Argument,
                     "it lets the running frame go"};
  const std::optional<TaskTraits> Made = Roles.taskTraitsOf(Result);
  const bool IsGivenUp =
      Use.Releases ||
      (Number == 0
           ? cast<CXXMethodDecl>(Function).getRefQualifier() == RQ_RValue
           : !Types[Number]->isLValueReferenceType());
  if (Use.IsReturned && IsGivenUp && isWrapper(Roles, Result, Types[Number]) &&
      (!Made || Made->Start == Traits->Start))
    return Deduction{"role: adapter" + Work + (IsLazy ? "" : ", start: eager"),
                     "it returns the task in another form"};
  return std::nullopt;
}

} // namespace awaitlint

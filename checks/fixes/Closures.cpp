//===--- Closures.cpp - Rewrites that keep a closure or `this` ------------===//

#include "checks/fixes/Copies.h"
#include "checks/fixes/Rewrites.h"
#include "checks/fixes/Snippets.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlint {

/// Stands for the lambda in a snippet, so that its own text is left alone.
static constexpr llvm::StringLiteral LambdaMark = "\2";

static bool isCoroutineClosure(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const FunctionDecl *Body =
      Class && Class->isLambda() && Class->capture_size() != 0
          ? callOperatorOf(*Class)
          : nullptr;
  return Body && isa_and_present<CoroutineBodyStmt>(Body->getBody());
}

/// What stands before and after a lambda to keep its closure, in place of
/// \p Work, which calls it with \p Arguments.
static std::optional<std::pair<std::string, std::string>>
findKeeper(const WrittenBody &Body, const Expr &Work, StringRef Arguments) {
  SnippetQuery Query{FixKind::Closure, Work.getBeginLoc()};
  if (const auto *Taker = dyn_cast<CallExpr>(Body.userOf(Work)))
    Query.Names = namesOf(*Taker);
  Query.Task = Work.getType();
  Query.Arity = Arguments.empty() ? 0 : 1;
  Query.Values = {{"lambda", LambdaMark.str()}, {"args", Arguments.str()}};
  const std::optional<std::string> Code = findSnippet(Query, Body);
  if (!Code)
    return std::nullopt;
  const auto [Before, After] = StringRef(*Code).split(LambdaMark);
  return std::pair(Before.str(), After.str());
}

/// Turns the captures of \p Lambda into parameters, which the frame holds.
static void passCaptures(const WrittenBody &Body, const LambdaExpr &Lambda,
                         const CallExpr &Call, std::vector<Rewrite> &Found) {
  Patch Edits(Body, RewriteKind::KeepClosure);
  std::vector<std::string> Parameters, Arguments;
  for (const LambdaCapture &Capture : Lambda.captures()) {
    const auto *Variable = Capture.capturesVariable()
                               ? dyn_cast<VarDecl>(Capture.getCapturedVar())
                               : nullptr;
    if (!Variable || Variable->isParameterPack() ||
        (Variable->isInitCapture() &&
         Variable->getInitStyle() != VarDecl::CInit))
      return;
    Parameters.push_back(
        (Capture.getCaptureKind() == LCK_ByRef ? "auto &" : "auto ") +
        Variable->getNameAsString());
    Arguments.emplace_back(Variable->isInitCapture()
                               ? Edits.text(*Variable->getInit())
                               : Variable->getName());
  }
  const FunctionDecl &Operator = *Lambda.getCallOperator();
  const FunctionTypeLoc Signature = Operator.getFunctionTypeLoc();
  if (!Lambda.hasExplicitParameters() || !Signature ||
      Operator.getMinRequiredArguments() != Operator.getNumParams())
    return;
  const StringRef Comma = Operator.param_empty() ? "" : ", ";
  Edits.replace(Lambda.getIntroducerRange(), "[]");
  Edits.prepend(Signature.getRParenLoc(), Comma + llvm::join(Parameters, ", "));
  Edits.prepend(Call.getRParenLoc(), Comma + llvm::join(Arguments, ", "));
  Edits.offer(Body.callsAround(Call), "pass the captures as parameters", Found);
}

static void keepCalledClosure(const WrittenBody &Body,
                              const CXXOperatorCallExpr &Call,
                              std::vector<Rewrite> &Found) {
  const Expr &Closure = *Call.getArg(0)->IgnoreUnlessSpelledInSource();
  if (!isCoroutineClosure(Closure.getType()) ||
      isa<CoawaitExpr>(Body.userOf(Call)))
    return;
  Patch Edits(Body, RewriteKind::KeepClosure);
  const SmallVector<const Expr *> Arguments = writtenArguments(Call);
  const auto Keeper = findKeeper(
      Body, Call,
      Arguments.empty() ? ""
                        : Edits.text({Arguments.front()->getBeginLoc(),
                                      Arguments.back()->getEndLoc()}));
  const auto *Lambda = dyn_cast<LambdaExpr>(&Closure);
  if (!Keeper) {
    if (Lambda)
      passCaptures(Body, *Lambda, Call, Found);
    return;
  }
  const VarDecl *Variable = localNamedBy(Closure);
  const bool Moves = Variable && Body.usesOf(*Variable).size() == 1 &&
                     Body.isLastUse(*Variable, Closure);
  if (!Lambda && !Moves && !isCopyable(Closure.getType(), Body.Roles))
    return;
  Edits.replaceAround(Call.getSourceRange(), Closure.getSourceRange(),
                      Keeper->first + (Moves ? "std::move(" : ""),
                      (Moves ? ")" : "") + Keeper->second);
  // The library would copy the arguments, and start an eager task later.
  Edits.Made.IsSafe = (Lambda || Moves) && Arguments.empty() &&
                      Body.Roles.isInert(Call.getType());
  Edits.offer(Body.callsAround(Call), "have the library keep the closure",
              Found);
}

/// A temporary of the statement that awaits the work lasts as long as that.
static void keepContinuation(const WrittenBody &Body, const LambdaExpr &Lambda,
                             std::vector<Rewrite> &Found) {
  const auto *Taker = dyn_cast<CallExpr>(Body.userOf(Lambda));
  if (!Taker || !Body.around<CoawaitExpr>(*Taker) ||
      !isCoroutineClosure(Lambda.getType()))
    return;
  SnippetQuery Query{FixKind::Continuation, Lambda.getBeginLoc(),
                     namesOf(*Taker)};
  Query.Values["lambda"] = LambdaMark;
  const std::optional<std::string> Code = findSnippet(Query, Body);
  if (!Code)
    return;
  const auto [Before, After] = StringRef(*Code).split(LambdaMark);
  Patch Edits(Body, RewriteKind::KeepClosure);
  Edits.replaceAround(Lambda.getSourceRange(), Lambda.getSourceRange(), Before,
                      After);
  Edits.Made.IsSafe = isa<CoawaitExpr>(Body.userOf(*Taker));
  Edits.offer(Body.callsAround(Lambda),
              "keep the closure in the coroutine that awaits", Found);
}

/// The expression that gives a share of `this`. An object that is being built
/// or destroyed has none.
static std::optional<std::string> findShare(const WrittenBody &Body) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Body.Decl);
  if (!Method || !Method->isImplicitObjectMemberFunction() ||
      Method->getParent()->getNumBases() == 0 ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
    return std::nullopt;
  const std::optional<std::string> Code =
      findSnippet({FixKind::Share, Method->getLocation(),
                   DeclLookup::lineageOf(*Method->getParent())},
                  Body);
  return Code && Method->isTemplateInstantiation() ? "this->" + *Code : Code;
}

static void shareInCapture(const WrittenBody &Body, const LambdaExpr &Lambda,
                           StringRef Share, std::vector<Rewrite> &Found) {
  const auto *Taker = dyn_cast<CallExpr>(Body.userOf(Lambda));
  if (!Taker || isa<CXXOperatorCallExpr>(Taker) ||
      llvm::none_of(Lambda.captures(),
                    std::mem_fn(&LambdaCapture::capturesThis)))
    return;
  Patch Edits(Body, RewriteKind::ShareAtStart);
  Edits.prepend(Lambda.getIntroducerRange().getEnd(),
                ", " + Edits.freshName("self") + " = " + Share);
  Edits.offer(Body.callsAround(Lambda), "capture '" + Share + "'", Found);
}

/// A lazy body would take its share too late, so a closure holds one.
static void shareAroundCall(const WrittenBody &Body,
                            const CXXMemberCallExpr &Call, StringRef Share,
                            std::vector<Rewrite> &Found) {
  if (!isa<CXXThisExpr>(
          Call.getImplicitObjectArgument()->IgnoreParenImpCasts()) ||
      isa<CoawaitExpr>(Body.userOf(Call)) ||
      !Body.Roles.isInert(Call.getType()))
    return;
  Patch Edits(Body, RewriteKind::ShareAtStart);
  std::string Captures =
      "this, " + Edits.freshName("self") + " = " + Share.str();
  for (const Expr *Argument : writtenArguments(Call)) {
    const VarDecl *Local = localNamedBy(*Argument);
    if (Local && !Local->getType()->isReferenceType() &&
        Body.onlyReads(
            *cast<DeclRefExpr>(Argument->IgnoreUnlessSpelledInSource())) &&
        isCopyable(Local->getType(), Body.Roles))
      Captures += ", " + Local->getNameAsString();
    else if (!Argument->isPRValue() || !Argument->isEvaluatable(Body.Context))
      return;
  }
  const auto Keeper = findKeeper(Body, Call, "");
  if (!Keeper)
    return;
  Edits.replaceAround(Call.getSourceRange(), Call.getSourceRange(),
                      Keeper->first + "[" + Captures + "] { return ",
                      "; }" + Keeper->second);
  Edits.offer(Body.callsAround(Call), "hold '" + Share + "' from the start",
              Found);
}

static void shareInBody(const WrittenBody &Body, StringRef Share,
                        std::vector<Rewrite> &Found) {
  const Stmt *First = cast<CompoundStmt>(Body.Root).body_front();
  if (!First || Body.Root.getBeginLoc().isInvalid())
    return;
  Patch Edits(Body, RewriteKind::ShareInBody);
  Edits.addBefore(*First,
                  "auto " + Edits.freshName("self") + " = " + Share + ";");
  Edits.offer({Body.Decl.getLocation()},
              "hold '" + Share + "' in the coroutine", Found);
}

void addClosureKeepers(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  for (const CXXOperatorCallExpr &Call : Body.all<CXXOperatorCallExpr>())
    if (Call.getOperator() == OO_Call)
      keepCalledClosure(Body, Call, Found);
  for (const LambdaExpr &Lambda : Body.all<LambdaExpr>())
    keepContinuation(Body, Lambda, Found);

  const std::optional<std::string> Share = findShare(Body);
  if (!Share)
    return;
  for (const LambdaExpr &Lambda : Body.all<LambdaExpr>())
    shareInCapture(Body, Lambda, *Share, Found);
  for (const CXXMemberCallExpr &Call : Body.all<CXXMemberCallExpr>())
    shareAroundCall(Body, Call, *Share, Found);
  if (Body.IsCoroutine)
    shareInBody(Body, *Share, Found);
}

} // namespace awaitlint

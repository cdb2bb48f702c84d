//===--- Lowering.h - From the AST of a function to events ------*- C++ -*-===//
//
// Whatever a model says of values and locks is spelled out here as events, so
// that the core meets only the roles that concern work.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_LOWERING_LOWERING_H
#define AWAITLINT_CHECKS_LOWERING_LOWERING_H

#include "checks/lowering/GraphBuilder.h"
#include "checks/lowering/Program.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace awaitlint {

/// A call as it was written, whatever its syntax.
struct CallView {
  const clang::Expr *Whole = nullptr;
  const clang::FunctionDecl *Callee = nullptr;
  const FunctionEntry *Entry = nullptr;
  /// The global whose operator() is the callee.
  const clang::VarDecl *FunctionObject = nullptr;
  /// Number 0 is the object, or null.
  llvm::SmallVector<const clang::Expr *, 6> Arguments;
  /// The object is given by a pointer.
  bool IsArrow = false;
  /// A virtual call whose target isn't known.
  bool IsDynamic = false;

  FunctionRole role() const { return Entry ? Entry->Role : FunctionRole::None; }
  llvm::ArrayRef<const clang::Expr *> explicitArguments() const {
    return llvm::ArrayRef(Arguments).drop_front();
  }
  /// The number of the argument that the entry works on.
  std::optional<unsigned> subject() const {
    size_t Written = Arguments.size();
    while (Written > 1 && Arguments[Written - 1]->isDefaultArgument())
      --Written;
    return argumentNumber(Entry->Object, Arguments.front(), Written);
  }
  clang::SourceLocation loc() const { return locationOf(*Whole); }
};

/// An evaluated expression.
struct Operand {
  Place At;
  clang::QualType Type;
  /// Whether it may be moved from.
  bool IsExpiring = false;
};

class Lowering {
public:
  Lowering(Program &Functions, const clang::FunctionDecl &Decl,
           Function &Graph);
  void run();

private:
  using Expr = clang::Expr;
  using QualType = clang::QualType;
  using SourceLocation = clang::SourceLocation;
  using Exprs = llvm::ArrayRef<const Expr *>;
  using Action = llvm::function_ref<void()>;
  using Decision = llvm::function_ref<void(BlockId, BlockId)>;

  // Lowering.cpp: the function itself, and what types mean.
  void bindParameters();
  void initialiseMembers(const clang::CXXConstructorDecl &Constructor);
  Shape shapeOf(QualType Type);
  std::optional<PathStep> pointeeStepOf(QualType Type);
  Place pointeeOf(const Operand &Pointer);
  Place findHeld(Place At, QualType Type, TypeRole Role, unsigned Depth = 0);
  Holdings holdingsOf(Place At, QualType Type);
  std::optional<unsigned> numberType(QualType Type);
  Place fieldOf(Place Whole, const clang::FieldDecl &Field);
  std::optional<Stability> stabilityOf(QualType Type);

  // LowerClass.cpp
  void presumeMembers();
  std::vector<PreparedMember>
  findPreparedMembers(const clang::CXXRecordDecl &Class);
  void describeMembership();

  void open(const clang::VarDecl &Variable, Place At);
  bool hasOnePermit(const Expr *Semaphore);

  // LowerStmt.cpp
  void lower(const clang::Stmt *Statement);
  void lowerDeclaration(const clang::VarDecl &Variable);
  void lowerIf(const clang::IfStmt &If);
  void lowerSwitch(const clang::SwitchStmt &Switch);
  void lowerTry(const clang::CXXTryStmt &Try);
  void lowerThrow(const clang::CXXThrowExpr &Throw);
  void lowerReturn(const Expr *Value, QualType Type, SourceLocation Loc);
  void leaveLoops(size_t From);

  // LowerLoop.cpp
  void lowerLoop(SourceLocation Loc, Decision Condition, Action Body,
                 Action Increment = {}, bool IsOverRange = false);
  void lowerWhile(const clang::Stmt &Whole, const clang::DeclStmt *Variable,
                  const Expr *Condition, const clang::Stmt *Body,
                  const Expr *Increment);
  void lowerDo(const clang::DoStmt &Do);
  void lowerRangeFor(const clang::CXXForRangeStmt &For);
  void lowerLoopOver(Place Range, SourceLocation Loc, Action Body,
                     Action Increment = {});
  void lowerLabel(const clang::LabelStmt &Statement);
  void lowerGoto(const clang::GotoStmt &Goto);

  // LowerExpr.cpp
  static const Expr *peel(const Expr *E);
  /// Returns where the value is. A new one is made in \p Hint, if given.
  Place evaluate(const Expr *E, Place Hint = {});
  Operand operandOf(const Expr *E);
  void initialise(Place Dest, const Expr *E);
  /// Like initialise, but binds a reference if \p Type is one.
  void bind(Place Dest, QualType Type, const Expr *E);
  void transfer(Place Dest, const Operand &Source, SourceLocation Loc);
  Place orNew(Place Hint) { return Hint ? Hint : Build.newLocal(); }
  Place constant(Place Hint, int64_t Value, SourceLocation Loc);
  Place address(Place Hint, Place Of, SourceLocation Loc);
  /// Makes a \p Result that points to or into \p Of.
  Place view(Place Hint, QualType Result, const Operand &Of,
             SourceLocation Loc);
  void derive(Place Dest, QualType Type, Exprs Sources, bool IsSum = false);
  Place placeOfDecl(const clang::ValueDecl &Named);
  Place evaluateCast(const clang::CastExpr &Cast, Place Hint);
  Place evaluateConditional(const clang::AbstractConditionalOperator &Choice,
                            Place Hint);
  void evaluateNew(const clang::CXXNewExpr &New, Place Dest);
  Place evaluateStatements(const clang::StmtExpr &Statements, Place Hint);

  // LowerOperator.cpp
  Place evaluateUnary(const clang::UnaryOperator &Unary, Place Hint);
  Place evaluateBinary(const clang::BinaryOperator &Binary, Place Hint);
  std::optional<Place> evaluateOverload(const CallView &View, Place Hint);
  Place step(Place Counter, int64_t By, bool YieldsOld, SourceLocation Loc);
  void awaitFirst(const Expr *Value);
  Place stepBy(Place Counter, const Expr *Amount, bool Down, bool YieldsOld);
  Place assign(const Expr *Target, const Expr *Value);
  void replace(Place Dest, const Operand &Value, SourceLocation Loc,
               bool IsConstant = false);
  Place pick(const Operand &Container, const Expr *Index, SourceLocation Loc,
             event::Lookup How = event::Lookup::Reference);
  bool mayInsert(const CallView &View);

  // LowerCondition.cpp
  void branch(const Expr *Condition, BlockId Yes, BlockId No);
  bool isDecision(const Expr *E);
  Place evaluateDecision(const Expr *E, Place Hint);
  Place materialise(Decision Decide, Place Hint, SourceLocation Loc);
  std::optional<int64_t> constantOf(const Expr *E);
  void callUserOperator(const Expr *E, Exprs Operands);
  void compare(const Expr *Left, Relation Holds, const Expr *Right, BlockId Yes,
               BlockId No);
  void test(Place At, Relation Holds, int64_t Value, SourceLocation Loc,
            BlockId Yes, BlockId No);

  // LowerCall.cpp
  CallView viewOf(const clang::CallExpr &Written);
  bool callsVisibleBody(const Expr *E);
  bool callsCallersLambda(const CallView &View);
  Operand argumentOf(const CallView &View, unsigned Number);
  Place evaluateCall(const clang::CallExpr &Written, Place Hint);
  std::optional<Place> evaluateGetter(const CallView &View, Place Hint);
  CallSite describeCallee(const clang::FunctionDecl *Callee);
  static Place elementBehind(Place Iterator);
  void leadToElement(Place Iterator, clang::QualType Type,
                     const Operand &Container, clang::SourceLocation Loc);
  const Expr *containerBehind(const Expr *E);
  TypeRole executorOf(clang::QualType Type);
  bool comesFromPool(const Expr *Executor);
  Argument pass(Operand Value, QualType Parameter, SourceLocation Loc);
  void passAll(CallSite &Site, const clang::FunctionDecl *Callee,
               Exprs Arguments);
  void describeTokens(CallSite &Site, const CallView &View);
  void describeResult(CallSite &Site, QualType Result);
  Gap findGap(const CallSite &Site, const CallView &View);
  FunctionId addRoutine(SourceLocation Loc,
                        llvm::function_ref<void(Function &)> Write) {
    return Functions.addRoutine(Loc, Graph.IsInDependency, Write);
  }
  Place emitCall(CallSite Site, QualType Result, bool IsReference, Place Hint,
                 SourceLocation Loc);
  Place evaluateUnknown(const Expr &E, Place Hint);

  // LowerConstruct.cpp
  Place evaluateConstruct(const clang::CXXConstructExpr &Construct, Place Hint);
  /// Makes a \p Type from \p Arguments, as a library does out of sight.
  void construct(Place Dest, QualType Type, Exprs Arguments,
                 SourceLocation Loc);
  bool constructWrapper(Place Dest, QualType Type, Exprs Arguments,
                        SourceLocation Loc);
  void callConstructor(Place Dest, QualType Type,
                       const clang::CXXConstructorDecl *Constructor,
                       Exprs Arguments, SourceLocation Loc);
  void callInherited(const clang::CXXInheritedCtorInitExpr &Init, Place Dest);
  void initialiseAggregate(Place Dest, QualType Type, Exprs Values,
                           SourceLocation Loc);
  bool forward(Place Dest, QualType Signature, const Expr &Target);
  bool guardByDeleter(Place Dest, QualType Deleter, const Expr &Pointer);
  void own(Place Dest, QualType Type, SourceLocation Loc);
  bool defer(Place Dest, Exprs Arguments, SourceLocation Loc);
  Place evaluateLambda(const clang::LambdaExpr &Lambda, Place Hint);
  void closure(Place Dest, const clang::FunctionDecl *Body, SourceLocation Loc);

  // LowerRole.cpp
  void throwUnless(Place At, Relation Holds, int64_t Value, SourceLocation Loc);
  std::optional<Place> evaluateAccess(const CallView &View, Place Hint);
  std::optional<Place> evaluateChange(const CallView &View, Place Hint);
  std::optional<Place> evaluateRun(const CallView &View, Place Hint);
  std::optional<unsigned> alternativeOf(const CallView &View, QualType Holder);
  Place perThread(const CallView &View, Place Hint);
  Place evaluateMake(const CallView &View, Place Hint);
  void store(const Operand &Container, Exprs Values, SourceLocation Loc);
  void visit(const CallView &View, Place Dest);

  // LowerLock.cpp
  std::optional<Place> evaluateLock(const CallView &View, Place Hint);
  void constructGuard(Place Guard, QualType Type, Exprs Arguments,
                      SourceLocation Loc);
  void setLocked(Place Lock, bool IsGuard, bool Locked, SourceLocation Loc,
                 bool IsTry = false);

  // LowerAwait.cpp
  std::optional<Place> evaluateEnding(const Expr *Value, Place Hint);
  Place evaluateAwait(const Expr &Whole, const Expr *Awaited, Place Hint);
  Place evaluateYield(const clang::CoyieldExpr &Yield, Place Hint);
  bool runsVisibleAwaiter(const clang::CoroutineSuspendExpr &Suspend);
  Place emitAwait(AwaitSite Point, Place Awaited, const Expr &Whole,
                  Place Hint);
  void lowerCoreturn(const clang::CoreturnStmt &Return);

  struct JumpTarget {
    BlockId Block;
    /// The first of the open loops that the jump leaves.
    size_t FirstLoop;
  };
  struct Label {
    BlockId Block;
    /// Set once the label has been passed, so that a goto to it is a loop.
    std::optional<Loop> Round;
  };

  Program &Functions;
  Classifier &Roles;
  PlaceTable &Places;
  const clang::FunctionDecl &Decl;
  clang::ASTContext &Context;
  Function &Graph;
  GraphBuilder Build;

  /// Where each variable's object is, behind the reference if it is one.
  llvm::DenseMap<const clang::ValueDecl *, Place> Variables;
  llvm::DenseMap<const Expr *, Place> OpaqueValues;
  /// The integers that have turned out to be no constants.
  llvm::DenseSet<const Expr *> Varying;
  llvm::DenseMap<const clang::Stmt *, BlockId> Cases;
  llvm::DenseMap<const clang::LabelDecl *, Label> Labels;
  /// What `this` points to.
  Place Self;
  /// The exception that the innermost handler caught.
  Place Caught;
  /// The variable being initialised, which owns the temporaries it extends.
  Place Declared;
  /// One past the number of the last variable in scope.
  unsigned LiveLocals = 0;
  /// The call that is the operand of the await being lowered.
  const Expr *AwaitedCall = nullptr;
  /// The latest expression that is a statement of its own.
  const Expr *Discarded = nullptr;
  std::vector<Loop> OpenLoops;
  std::optional<JumpTarget> Break;
  std::optional<BlockId> Continue;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_LOWERING_LOWERING_H

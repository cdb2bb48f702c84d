//===--- Copies.cpp - Rewrites that give work its own copy ----------------===//

#include "checks/fixes/Copies.h"
#include "checks/fixes/Patch.h"
#include "checks/fixes/Rewrites.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace awaitlint {

bool isCopyable(QualType Type, Classifier &Roles, unsigned Depth) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class)
    return Type->isScalarType() || Type->isLValueReferenceType();
  if (!(Class = Class->getDefinition()) || Class->isPolymorphic())
    return false;
  const auto Copy = llvm::find_if(Class->ctors(), [](const auto *Each) {
    return Each->isCopyConstructor();
  });
  const bool IsDeclared = Copy != Class->ctor_end();
  if (IsDeclared ? Copy->isDeleted() || Copy->getAccess() != AS_public
                 : !Class->hasSimpleCopyConstructor() ||
                       Class->hasUserDeclaredMoveOperation())
    return false;
  // The copy of a container is declared whatever its elements are.
  const auto IsPartCopyable = [&](QualType Part) {
    Part = Class->getASTContext().getBaseElementType(Part);
    return Depth == 0 || Part->isIncompleteType() ||
           isCopyable(Part, Roles, Depth - 1);
  };
  if (llvm::is_contained({TypeRole::Container, TypeRole::Optional,
                          TypeRole::Tuple, TypeRole::Variant},
                         Roles.roleOf(Type)))
    return llvm::all_of(typeArgumentsOf(Type), IsPartCopyable);
  return (IsDeclared && Copy->isUserProvided()) ||
         llvm::all_of(Class->fields(), [&](const FieldDecl *Each) {
           return IsPartCopyable(Each->getType());
         });
}

static bool isMovable(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->isPolymorphic() &&
         llvm::any_of(Class->getDefinition()->ctors(), [](const auto *Each) {
           return Each->isMoveConstructor() && !Each->isDeleted() &&
                  Each->getAccess() == AS_public;
         });
}

/// A copy of a number or a string stands for it in every way but its address.
static bool isPlainValue(QualType Type, Classifier &Roles) {
  const SmallVector<QualType> Members = typeArgumentsOf(Type);
  return !Type.isVolatileQualified() &&
         (Type->isArithmeticType() ||
          (Roles.roleOf(Type) == TypeRole::Container && !Members.empty() &&
           Members.front()->isAnyCharacterType()));
}

/// Whether \p Use would mean something else for a copy.
static bool needsOriginal(const WrittenBody &Body, const DeclRefExpr &Use) {
  const auto *User = dyn_cast<Expr>(Body.userOf(Use));
  const auto *Operator = dyn_cast_if_present<UnaryOperator>(User);
  return (User && User->isXValue()) ||
         (Operator && Operator->getOpcode() == UO_AddrOf);
}

/// Takes the reference off parameter \p Index in each declaration.
static bool dropReference(const FunctionDecl &Written, unsigned Index,
                          Patch &Edits) {
  const ASTContext &Context = Written.getASTContext();
  for (const FunctionDecl *Each : Written.redecls()) {
    const ParmVarDecl &Param = *Each->getParamDecl(Index);
    const auto Reference =
        Param.getTypeSourceInfo()->getTypeLoc().getAs<ReferenceTypeLoc>();
    if (!Reference || Param.getType()->isDependentType() ||
        Reference.getSigilLoc().isMacroID())
      return false;
    const SourceLocation Next = Lexer::getLocForEndOfToken(
        Reference.getSigilLoc(), 0, Context.getSourceManager(),
        Context.getLangOpts());
    Edits.replace(
        {Param.getBeginLoc(), Reference.getSigilLoc()},
        Edits.text(Reference.getPointeeLoc().getSourceRange()) +
            (Param.getIdentifier() && Next == Param.getLocation() ? " " : ""));
  }
  return true;
}

static void copyParameters(const WrittenBody &Body,
                           std::vector<Rewrite> &Found) {
  const FunctionDecl *Pattern = Body.Decl.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : Body.Decl;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Body.Decl);
  if ((Method && Method->isVirtual()) ||
      Written.getNumParams() != Body.Decl.getNumParams() ||
      !Written.getDeclContext()
           ->getRedeclContext()
           ->lookup(Written.getDeclName())
           .isSingleResult())
    return;
  const SourceManager &Sources = Body.Context.getSourceManager();
  const bool HasAllCallersHere =
      llvm::all_of(Written.redecls(), [&](const FunctionDecl *Each) {
        return Sources.isInMainFile(Each->getLocation());
      });
  const bool GivesValue =
      llvm::all_of(typeArgumentsOf(Body.Decl.getReturnType()), [&](auto Each) {
        return !Each->isReferenceType() && !Each->isPointerType() &&
               !Body.Roles.findWithin(Each, TypeRole::View);
      });

  for (const auto [Index, Param] : llvm::enumerate(Body.Decl.parameters())) {
    const QualType Type = Param->getType().getNonReferenceType();
    const ArrayRef<const DeclRefExpr *> Uses = Body.usesOf(*Param);
    if (!Param->getType()->isReferenceType() || Uses.empty() ||
        Type->isPointerType())
      continue;
    const bool IsRead = llvm::all_of(
        Uses, [&](const DeclRefExpr *Use) { return Body.onlyReads(*Use); });
    const bool Copies = Param->getType()->isRValueReferenceType()
                            ? isMovable(Type) || isCopyable(Type, Body.Roles)
                            : IsRead && isCopyable(Type, Body.Roles);
    if (!Copies &&
        (!HasAllCallersHere || Type.isConstQualified() || !isMovable(Type)))
      continue;
    Patch Edits(Body, Copies ? RewriteKind::CopyParameter
                             : RewriteKind::TakeParameter);
    if (!dropReference(Written, Index, Edits))
      continue;
    Edits.Made.Subject = Param->getName();
    Edits.Made.IsSafe = Type.isConstQualified() &&
                        isPlainValue(Type, Body.Roles) && GivesValue &&
                        llvm::none_of(Uses, [&](const DeclRefExpr *Use) {
                          return needsOriginal(Body, *Use);
                        });
    Edits.offer({Body.Decl.getLocation()},
                "take '" + Param->getName() + "' by value", Found);
  }
}

static void moveArguments(const WrittenBody &Body, const CallExpr &Call,
                          std::vector<Rewrite> &Found) {
  for (const Expr *Argument : writtenArguments(Call)) {
    const VarDecl *Local = localNamedBy(*Argument);
    if (!Local || !isa<DeclRefExpr>(Argument) ||
        !Body.isLastUse(*Local, *Argument))
      continue;
    Patch Edits(Body, RewriteKind::MoveArgument);
    Edits.replace(Argument->getSourceRange(),
                  "std::move(" + Local->getName() + ")");
    Edits.offer({Argument->getBeginLoc()}, "", Found);
  }
}

static void copyCaptures(const WrittenBody &Body, const LambdaExpr &Lambda,
                         std::vector<Rewrite> &Found) {
  if (Lambda.getCaptureDefault() == LCD_ByCopy)
    return;
  for (const LambdaCapture &Capture : Lambda.captures()) {
    const auto *Variable = Capture.getCaptureKind() == LCK_ByRef
                               ? dyn_cast<VarDecl>(Capture.getCapturedVar())
                               : nullptr;
    if (!Variable || Variable->isInitCapture() || Variable->isParameterPack() ||
        !isCopyable(Variable->getType().getNonReferenceType(), Body.Roles))
      continue;
    bool IsChangedInside = false;
    bool IsSafe = isPlainValue(Variable->getType(), Body.Roles);
    for (const DeclRefExpr *Use : Body.usesOf(*Variable)) {
      const bool Reads = Body.onlyReads(*Use);
      IsChangedInside |= !Reads && Body.contains(Lambda, Use->getLocation());
      IsSafe &= Reads && !needsOriginal(Body, *Use);
    }
    if (IsChangedInside)
      continue;
    Patch Edits(Body, RewriteKind::CopyCapture);
    if (Capture.isImplicit())
      Edits.append(Lambda.getCaptureDefaultLoc(), ", " + Variable->getName());
    else if (const std::optional<Token> Sigil = Lexer::findPreviousToken(
                 Capture.getLocation(), Body.Context.getSourceManager(),
                 Body.Context.getLangOpts(), /*IncludeComments=*/false))
      Edits.replaceUpTo(Sigil->getLocation(), Capture.getLocation(), "");
    else
      continue;
    Edits.Made.Subject = Variable->getName();
    Edits.Made.IsSafe = IsSafe;
    Edits.offer({Lambda.getCallOperator()->getLocation()},
                "capture '" + Variable->getName() + "' by value", Found);
  }
}

static void copyRange(const WrittenBody &Body, const CXXForRangeStmt &For,
                      std::vector<Rewrite> &Found) {
  const Expr &Range = *For.getRangeInit();
  const VarDecl &Element = *For.getLoopVariable();
  SmallVector<const ValueDecl *> Names = {&Element};
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Element))
    llvm::append_range(Names, Parts->bindings());
  const auto IsChanged = [&](const ValueDecl *Name) {
    return llvm::any_of(Body.usesOf(*Name), [&](const DeclRefExpr *Use) {
      return !Body.onlyReads(*Use);
    });
  };
  if (For.getInit() || !Range.isLValue() ||
      Body.Roles.roleOf(Range.getType()) != TypeRole::Container ||
      !isCopyable(Range.getType(), Body.Roles) ||
      (Element.getType()->isReferenceType() && llvm::any_of(Names, IsChanged)))
    return;
  Patch Edits(Body, RewriteKind::CopyRange);
  const std::string Copy = Edits.freshName("snapshot");
  const StringRef Original = Edits.text(Range);
  Edits.prepend(For.getLoopVarStmt()->getBeginLoc(),
                "auto " + Copy + " = " + Original + "; ");
  Edits.replace(Range.getSourceRange(), Copy);
  Edits.offer({For.getColonLoc()}, "loop over a copy of '" + Original + "'",
              Found);
}

void addCopies(const WrittenBody &Body, std::vector<Rewrite> &Found) {
  for (const LambdaExpr &Lambda : Body.all<LambdaExpr>())
    copyCaptures(Body, Lambda, Found);
  for (const CallExpr &Call : Body.all<CallExpr>())
    if (Body.Roles.isTaskClass(classOf(Call.getType())) &&
        !isa<CoawaitExpr>(Body.userOf(Call)))
      moveArguments(Body, Call, Found);
  if (!Body.IsCoroutine)
    return;
  copyParameters(Body, Found);
  for (const CXXForRangeStmt &For : Body.all<CXXForRangeStmt>())
    copyRange(Body, For, Found);
}

} // namespace awaitlint

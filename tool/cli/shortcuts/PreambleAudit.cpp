//===--- PreambleAudit.cpp - Whether a preamble changed a source ----------===//

#include "tool/cli/shortcuts/PreambleAudit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint::cli {

PreambleAudit::Reading::Reading(const IncludeGraph &Graph)
    : Graph(Graph), Entered(Graph.size(), Never), Left(Entered) {
  include(IncludeGraph::Predefines);
}

void PreambleAudit::Reading::include(FileNumber File) {
  if (Entered[File] != Never)
    return;
  Entered[File] = ++Clock;
  for (const IncludeGraph::Step &Next : Graph.stepsOf(File))
    if (Next.Macro.Uses != 0)
      change(Next.Macro);
    else
      include(Next.Included);
  Left[File] = ++Clock;
}

void PreambleAudit::Reading::change(IncludeGraph::MacroChange Macro) {
  Changes[Macro.Uses].emplace_back(++Clock, Macro.Value);
}

uint64_t PreambleAudit::Reading::valueIn(FileNumber File, uint64_t Uses) const {
  for (const auto History = Changes.lookup(Uses);
       const auto &[Time, Value] : llvm::reverse(History))
    if (Time < Left[File])
      return Value;
  return 0;
}

class PreambleAudit::Follower : public PPCallbacks {
public:
  explicit Follower(PreambleAudit &Audit) : Audit(Audit) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (const auto Number = File ? Audit.find(*File) : std::nullopt)
      Audit.Written.include(*Number);
  }
  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile)
      Audit.Ends[Previous] = ++Audit.Written.Clock;
  }
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    noteChange(Name, Macro);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    noteChange(Name, nullptr);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    noteUse(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    noteUse(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    noteUse(Name, Macro);
  }

private:
  bool isUsers(const Token &Name) const {
    return !Audit.Sources.isInSystemHeader(
        Audit.Sources.getSpellingLoc(Name.getLocation()));
  }

  void noteChange(const Token &Name, const MacroDirective *Macro) {
    if (isUsers(Name))
      Audit.Written.change(IncludeGraph::describe(Name, Macro, Audit.Tokens));
  }

  /// Several headers may define a macro for whoever comes first.
  void noteUse(const Token &Name, const MacroDefinition &Macro) {
    Audit.UsesExtraMacro |=
        Macro && isUsers(Name) &&
        Audit.isEarly(Macro.getMacroInfo()->getDefinitionLoc(), Never) &&
        Audit.isEarly(IncludeGraph::hash(Name.getIdentifierInfo()->getName(),
                                         IncludeGraph::Use::Definition),
                      Never);
  }

  PreambleAudit &Audit;
};

/// Stops where the user's code names a declaration that it would not have yet.
class PreambleAudit::ReferenceFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ReferenceFinder(PreambleAudit &Audit) : Audit(Audit) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || Audit.Sources.isInSystemHeader(D->getLocation()) ||
        Audit.isEarly(D->getLocation(), Never))
      return true;
    // An instance may use what comes after its template.
    const llvm::SaveAndRestore Instance(IsInInstance,
                                        IsInInstance || isInstance(*D));
    const llvm::SaveAndRestore Time(
        End, IsInInstance ? Never : Audit.endOf(D->getEndLoc()));
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return isKnown(E->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return isKnown(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return isKnown(E->getConstructor());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return isKnown(Type.getDecl());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc Type) override {
    return isKnown(Type.getDecl());
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return isKnown(Type.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return isKnown(Type.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }

private:
  static bool isInstance(const Decl &D) {
    const FunctionDecl *Function = D.getAsFunction();
    return isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(
               D) ||
           (Function && Function->isTemplateInstantiation());
  }

  bool isKnown(const NamedDecl *D) { return !D || !Audit.isEarly(*D, End); }

  PreambleAudit &Audit;
  bool IsInInstance = false;
  unsigned End = Never;
};

PreambleAudit::PreambleAudit(const IncludeGraph &Graph, Preprocessor &Tokens)
    : Graph(Graph), Tokens(Tokens), Sources(Tokens.getSourceManager()),
      Written(Graph), Parsed(Graph) {
  Parsed.include(IncludeGraph::MainFile);
  Tokens.addPPCallbacks(std::make_unique<Follower>(*this));
}

std::optional<IncludeGraph::FileNumber>
PreambleAudit::find(FileEntryRef File) const {
  return Graph.find(Sources.getFileManager().getCanonicalName(File));
}

bool PreambleAudit::isExtra(StringRef RealPath) const {
  const std::optional<FileNumber> Number = Graph.find(RealPath);
  return Number && Written.Entered[*Number] == Never;
}

std::optional<IncludeGraph::FileNumber>
PreambleAudit::find(SourceLocation Loc) {
  Loc = Sources.getExpansionLoc(Loc);
  if (Loc.isInvalid() || Sources.isLocalSourceLocation(Loc))
    return std::nullopt;
  const auto [Slot, IsNew] = Numbers.try_emplace(Sources.getFileID(Loc));
  if (IsNew)
    if (const OptionalFileEntryRef File =
            Sources.getFileEntryRefForID(Slot->first))
      Slot->second = find(*File);
  return Slot->second;
}

unsigned PreambleAudit::endOf(SourceLocation Loc) {
  if (const std::optional<FileNumber> Number = find(Loc))
    return Written.Left[*Number];
  return Loc.isValid()
             ? Ends.lookup_or(Sources.getDecomposedExpansionLoc(Loc).first,
                              Never)
             : Never;
}

bool PreambleAudit::isEarly(SourceLocation Loc, unsigned Time) {
  const std::optional<FileNumber> Number = find(Loc);
  return Number && Written.Entered[*Number] >= Time;
}

bool PreambleAudit::isEarly(uint64_t Use, unsigned Time) const {
  return llvm::all_of(Graph.filesWith(Use), [&](FileNumber File) {
    return Written.Entered[File] >= Time;
  });
}

bool PreambleAudit::isEarly(const NamedDecl &D, unsigned Time) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const Decl *Declared = &D;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Declared = Class->getSpecializedTemplate();
  else if (Function && Function->getPrimaryTemplate())
    Declared = Function->getPrimaryTemplate();
  if (!llvm::all_of(Declared->redecls(), [&](const Decl *Each) {
        return isEarly(Each->getLocation(), Time);
      }))
    return false;
  // A builtin is declared where it is first used, and a type of the C library
  // by whichever of several headers comes first.
  if (Function && Function->getBuiltinID() != 0 && Function->isImplicit())
    return false;
  const bool IsCType =
      isa<TypeDecl>(D) && D.getIdentifier() &&
      D.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
      Sources.isInSystemHeader(D.getLocation());
  return !IsCType ||
         isEarly(IncludeGraph::hash(D.getName(), IncludeGraph::Use::Any), Time);
}

bool PreambleAudit::keepsMacros() const {
  for (const Reading *Order : {&Written, &Parsed})
    for (const uint64_t Uses : Order->Changes.keys())
      for (const FileNumber File : Graph.filesWith(Uses))
        if (Written.Left[File] != Never &&
            Written.valueIn(File, Uses) != Parsed.valueIn(File, Uses))
          return false;
  return !UsesExtraMacro;
}

bool PreambleAudit::passes(ASTContext &Context) {
  return keepsMacros() && ReferenceFinder(*this).TraverseAST(Context);
}

class PreambleAudit::EarlyStop : public ASTConsumer {
public:
  explicit EarlyStop(const PreambleAudit &Audit) : Audit(Audit) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    const SourceManager &Sources = Audit.Sources;
    if (!HasSeenSource &&
        Sources.isInMainFile((*Group.begin())->getLocation())) {
      HasSeenSource = true;
      HasFailed = !Audit.keepsMacros();
    }
    return !HasFailed && !Sources.getDiagnostics().hasErrorOccurred();
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

private:
  const PreambleAudit &Audit;
  bool HasSeenSource = false, HasFailed = false;
};

std::unique_ptr<ASTConsumer> PreambleAudit::stopEarly() const {
  return std::make_unique<EarlyStop>(*this);
}

} // namespace awaitlint::cli

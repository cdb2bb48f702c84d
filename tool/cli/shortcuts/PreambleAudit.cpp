//===--- PreambleAudit.cpp - Whether a preamble changed a source ----------===//

#include "tool/cli/shortcuts/PreambleAudit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace awaitlint::cli {

PreambleAudit::Reading::Reading(const IncludeGraph &Graph)
    : Graph(Graph), Left(Graph.size()) {
  include(IncludeGraph::Predefines);
}

void PreambleAudit::Reading::include(FileNumber File) {
  if (Left[File] != 0)
    return;
  Left[File] = ++Clock;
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

  void noteUse(const Token &Name, const MacroDefinition &Macro) {
    Audit.UsesExtraMacro |=
        Macro && isUsers(Name) &&
        Audit.isExtra(*Name.getIdentifierInfo(), *Macro.getMacroInfo());
  }

  PreambleAudit &Audit;
};

/// Stops at the first use of an extra declaration in the user's code.
class PreambleAudit::ReferenceFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ReferenceFinder(PreambleAudit &Audit) : Audit(Audit) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *D) override {
    return !D || Audit.Sources.isInSystemHeader(D->getLocation()) ||
           Audit.isExtra(D->getLocation()) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return !Audit.isExtra(*E->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return !Audit.isExtra(*E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return !Audit.isExtra(*E->getConstructor());
  }

private:
  PreambleAudit &Audit;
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
  return Number && Written.Left[*Number] == 0;
}

bool PreambleAudit::isExtra(SourceLocation Loc) {
  if (Loc.isInvalid() || Sources.isLocalSourceLocation(Loc))
    return false;
  const FileID Id = Sources.getFileID(Sources.getExpansionLoc(Loc));
  const auto [Slot, IsNew] = Numbers.try_emplace(Id);
  if (IsNew)
    if (const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id))
      Slot->second = find(*File);
  const std::optional<FileNumber> Number = Slot->second;
  return Number && Written.Left[*Number] == 0;
}

bool PreambleAudit::isExtra(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  // A builtin is declared where it is first used.
  if (Function && Function->getBuiltinID() != 0 && Function->isImplicit())
    return false;
  const Decl *Template = Function ? Function->getPrimaryTemplate() : nullptr;
  return llvm::all_of(
      (Template ? Template : &D)->redecls(),
      [&](const Decl *Each) { return isExtra(Each->getLocation()); });
}

/// Several headers may define a macro for whoever comes first.
bool PreambleAudit::isExtra(const IdentifierInfo &Name,
                            const MacroInfo &Macro) {
  return isExtra(Macro.getDefinitionLoc()) &&
         llvm::all_of(Graph.filesWith(IncludeGraph::hash(
                          Name.getName(), IncludeGraph::Use::Definition)),
                      [&](FileNumber File) { return Written.Left[File] == 0; });
}

bool PreambleAudit::keepsMacros() const {
  for (const Reading *Order : {&Written, &Parsed})
    for (const uint64_t Uses : Order->Changes.keys())
      for (const FileNumber File : Graph.filesWith(Uses))
        if (Written.Left[File] != 0 &&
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

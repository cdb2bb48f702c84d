//===--- BodySkipper.cpp - Leaves out what no check reads -----------------===//

#include "tool/cli/shortcuts/BodySkipper.h"
#include "checks/model/Classifier.h"
#include "tool/cli/shortcuts/Reach.h"
#include "tool/cli/shortcuts/UsedClasses.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace awaitlint::cli {

namespace {

/// Turns on Clang's late parsing of templates within dependencies alone,
/// since it looks names up as at the end of the file. A header with awaiters
/// is left out: the checks read those, and Clang fails on a local one.
class LateParsingSwitch : public PPCallbacks {
public:
  LateParsingSwitch(LangOptions &Language, const SourceManager &Sources,
                    Ownership &Owners)
      : Language(Language), Sources(Sources), Owners(Owners),
        IsAlwaysOn(Language.DelayedTemplateParsing) {}

  void FileChanged(SourceLocation Location, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID Previous) override {
    const auto [Slot, IsNew] = IsLate.try_emplace(Sources.getFileID(Location));
    if (IsNew)
      Slot->second = !Sources.getBufferData(Slot->first).contains("await_");
    Language.DelayedTemplateParsing =
        IsAlwaysOn ||
        (Slot->second && (isSystem(Kind) || Owners.isInDependency(Location)));
  }

private:
  LangOptions &Language;
  const SourceManager &Sources;
  llvm::DenseMap<FileID, bool> IsLate;
  Ownership &Owners;
  bool IsAlwaysOn;
};

class BodySkipper : public SemaConsumer {
public:
  BodySkipper(CompilerInstance &Compiler, const Model &Entries,
              ArrayRef<std::string> OwnFiles)
      : Lookup(Entries, Compiler.getASTContext()),
        Owners(Entries, Compiler.getASTContext(), OwnFiles),
        Roles(Lookup, Owners), Users(Compiler.getSourceManager(), Roles),
        IsPreamble(Compiler.getPreprocessor().TUKind == TU_Prefix) {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    // To parse one template of a preamble late, Clang would load them all.
    if (!IsPreamble)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<LateParsingSwitch>(
              Compiler.getLangOpts(), Compiler.getSourceManager(), Owners));
  }

  void InitializeSema(Sema &Given) override {
    Actions = &Given;
    if (auto *Preamble = dyn_cast_if_present<ExternalSemaSource>(
            Given.Context.getExternalSource()))
      adoptPendingInstantiations(*Preamble);
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    FunctionDecl *Function = D->getAsFunction();
    return Function && Users.isInLibrary(*Function) &&
           Roles.isDispensable(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    if (IsPreamble || isNeeded(*Function))
      return;
    Function->setHasSkippedBody();
    PutOff.push_back(Function);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (IsPreamble)
      return;
    // Sema has closed the scope that instantiation declares builtins in.
    const llvm::SaveAndRestore Reopen(Actions->TUScope, Actions->getCurScope());
    instantiateForHooks(*Context.getTranslationUnitDecl());

    for (const CXXRecordDecl *Class : findUsedClasses(
             Context, [&](const CXXRecordDecl &Each) { return isRead(Each); }))
      if (!Lookup.entryOf(*Class) && hasUnlock(*Class))
        completeMutex(*Class);
  }

private:
  /// Errs towards yes, where the classifier's own test needs every body.
  bool mayHoldLock(const CXXRecordDecl &Class, unsigned Depth = 2) {
    return Depth != 0 && llvm::any_of(Class.fields(), [&](const FieldDecl *F) {
             const QualType Pointee = F->getType()->getPointeeType();
             const QualType Type = Pointee.isNull() ? F->getType() : Pointee;
             const CXXRecordDecl *Held = classOf(Type);
             const TypeEntry *Entry = Held ? Lookup.entryOf(*Held) : nullptr;
             const TypeRole Role = Entry ? Entry->Role : TypeRole::None;
             return Held &&
                    (Role == TypeRole::Mutex || Role == TypeRole::Guard ||
                     !Held->hasDefinition() || hasUnlock(*Held) ||
                     mayHoldLock(*Held, Depth - 1));
           });
  }

  bool isRead(const CXXRecordDecl &Class) {
    return Users.isInLibrary(Class) && !Owners.isInOpaqueNamespace(Class) &&
           mayHoldLock(Class);
  }

  bool isNeeded(const FunctionDecl &Function) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    return Classifier::isReadByName(Function) || Function.isDefined() ||
           !Users.isInLibrary(Function) || Users.involvesUser(Function) ||
           (Method && isRead(*Method->getParent())) ||
           (!Owners.isInOpaqueNamespace(Function) &&
            Roles.handlesWork(Function));
  }

  void adoptPendingInstantiations(ExternalSemaSource &Preamble) {
    SmallVector<Sema::PendingImplicitInstantiation> Pending;
    Preamble.ReadPendingInstantiations(Pending);
    llvm::append_range(Actions->PendingInstantiations, Pending);
    for (ValueDecl *Each : llvm::make_first_range(Pending))
      if (auto *Function = dyn_cast<FunctionDecl>(Each)) {
        Function->setInstantiationIsPending(true);
        HandleCXXImplicitFunctionInstantiation(Function);
      }
  }

  /// Gives \p Function its body, if that was put off.
  void instantiate(FunctionDecl &Function) {
    if (!Function.isTemplateInstantiation() || !Function.hasSkippedBody())
      return;
    Function.setHasSkippedBody(false);
    Actions->InstantiateFunctionDefinition(Function.getPointOfInstantiation(),
                                           &Function, /*Recursive=*/true);
  }

  void instantiateForHooks(const TranslationUnitDecl &Unit) {
    Users.widen();
    const Reach::Hooks Found = Users.findHooks(Unit);
    while (Found != Reach::Hooks::None && !PutOff.empty())
      if (FunctionDecl *Next = PutOff.pop_back_val();
          Found == Reach::Hooks::ForAnyType || isNeeded(*Next))
        instantiate(*Next);
  }

  /// Instantiates all that \p Body calls, short of what the model describes.
  void completeCalls(Stmt *Body, llvm::DenseSet<const FunctionDecl *> &Seen) {
    if (!Body)
      return;
    auto *Call = dyn_cast<CallExpr>(Body);
    FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Callee && !Lookup.entryOf(signatureOf(*Call)) &&
        Seen.insert(Callee).second) {
      instantiate(*Callee);
      completeCalls(Callee->getBody(), Seen);
    }
    for (Stmt *Child : Body->children())
      completeCalls(Child, Seen);
  }

  /// The checks read a template itself where nothing instantiated it.
  void parseLate(const FunctionDecl &Function) {
    const FunctionDecl *Definition = Function.getDefinition();
    if (Definition && Definition->isLateTemplateParsed())
      Actions->LateTemplateParser(Actions->OpaqueParser,
                                  *Actions->LateParsedTemplateMap[Definition]);
  }

  /// Whether \p Class is a thread's mutex is told from all that its lock()
  /// does.
  void completeMutex(const CXXRecordDecl &Class) {
    ASTContext &Context = Class.getASTContext();
    for (const NamedDecl *Member :
         findMembers(&Class, &Context.Idents.get("lock"))) {
      const auto *Lock =
          dyn_cast_if_present<CXXMethodDecl>(Member->getAsFunction());
      if (!Lock || !Lock->param_empty() || Lookup.entryOf(*Lock->getParent()))
        continue;
      parseLate(*Lock);
      llvm::DenseSet<const FunctionDecl *> Seen;
      completeCalls(Lock->getBody(), Seen);
    }
  }

  DeclLookup Lookup;
  Ownership Owners;
  Classifier Roles;
  Reach Users;
  bool IsPreamble;
  Sema *Actions = nullptr;
  SmallVector<FunctionDecl *> PutOff;
};

} // namespace

std::unique_ptr<ASTConsumer> createBodySkipper(CompilerInstance &Compiler,
                                               const Model &Entries,
                                               ArrayRef<std::string> OwnFiles) {
  return std::make_unique<BodySkipper>(Compiler, Entries, OwnFiles);
}

} // namespace awaitlint::cli

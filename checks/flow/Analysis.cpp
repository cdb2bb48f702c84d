//===--- Analysis.cpp - The hazards of one translation unit ---------------===//

#include "checks/flow/Analysis.h"
#include "checks/flow/dataflow/Attribution.h"
#include "checks/model/Verification.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <mutex>
#include <set>

using namespace clang;

namespace awaitlint {

namespace {
/// A language server has several ASTs at once, each on one thread at a time.
struct Registry {
  std::mutex Mutex;
  std::map<const void *, std::unique_ptr<Analysis>> ByContext;
};
} // namespace

static Registry &registry() {
  static Registry Instance;
  return Instance;
}

Analysis::Analysis(ASTContext &Context, std::unique_ptr<Model> Entries,
                   const AnalysisOptions &Options)
    : Entries(std::move(Entries)), Lookup(*this->Entries, Context),
      Owners(*this->Entries, Context, Options.OwnFiles), Roles(Lookup, Owners),
      Functions(Roles), Engine(Functions, Options.MaxSteps) {}

const Analysis *Analysis::find(const ASTContext &Context) {
  const std::lock_guard Guard(registry().Mutex);
  const auto Found = registry().ByContext.find(&Context);
  return Found == registry().ByContext.end() ? nullptr : Found->second.get();
}

Analysis &Analysis::of(ASTContext &Context, const AnalysisOptions &Options) {
  std::unique_lock Guard(registry().Mutex);
  std::unique_ptr<Analysis> &Slot = registry().ByContext[&Context];
  Guard.unlock();
  if (Slot)
    return *Slot;
  Context.AddDeallocation(
      [](void *Key) {
        const std::lock_guard Guard(registry().Mutex);
        registry().ByContext.erase(Key);
      },
      &Context);

  llvm::Expected<std::unique_ptr<Model>> Loaded =
      Model::load(Options.ModelFiles, [&](StringRef Name) {
        return DeclLookup::findDecl(Context, Name) != nullptr;
      });
  if (Loaded) {
    Slot.reset(new Analysis(Context, std::move(*Loaded), Options));
    if (llvm::Error Failure = Slot->run(Context, Options))
      Slot->Errors.push_back({{}, llvm::toString(std::move(Failure))});
    if (!Options.Verify.empty())
      for (std::string &Message :
           verifyModel(*Slot->Entries, Options.Verify, Context))
        Slot->Errors.push_back({{}, std::move(Message)});
  } else {
    Slot.reset(new Analysis(Context, std::make_unique<Model>(), Options));
    Slot->Errors.push_back({{}, llvm::toString(Loaded.takeError())});
  }
  return *Slot;
}

static FilePosition positionOf(const SourceManager &Sources,
                               SourceLocation Loc) {
  const auto [Id, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
  return {File ? Sources.getFileManager().getCanonicalName(*File).str() : "",
          Offset};
}

/// Opens the file if it is another source, so that a note can lead there.
static SourceLocation locationOf(SourceManager &Sources,
                                 const FilePosition &Where) {
  const OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(Where.File);
  if (!File || Where.Offset > File->getSize())
    return {};
  return Sources.getComposedLoc(
      Sources.getOrCreateFileID(*File, SrcMgr::C_User), Where.Offset);
}

static bool isReportedBefore(const Hazard &Left, const Hazard &Right) {
  return std::pair(Left.Kind, Left.At.asWritten().loc()) <
         std::pair(Right.Kind, Right.At.asWritten().loc());
}

ArrayRef<Hazard> Analysis::hazardsAt(const Hazard &Found) const {
  const auto [First, Last] = std::equal_range(
      hazards().begin(), hazards().end(), Found, isReportedBefore);
  return {First, Last};
}

llvm::Error Analysis::run(ASTContext &Context, const AnalysisOptions &Options) {
  SourceManager &Sources = Context.getSourceManager();
  const DumpKind Dump = Options.Dump;
  Own = findUserFunctions(Context, Roles);
  const auto AllRoots = llvm::to_vector(
      llvm::concat<const FunctionDecl *const>(Own.Roots, Own.LinkedRoots));
  for (const std::string &File : Options.Imports) {
    const auto Bytes = llvm::MemoryBuffer::getFile(File);
    if (!Bytes)
      return llvm::createFileError(File, Bytes.getError());
    auto Loaded =
        Functions.load((*Bytes)->getBuffer(), [&](const FilePosition &Where) {
          return locationOf(Sources, Where);
        });
    if (!Loaded)
      return Loaded.takeError();
  }

  for (const FunctionDecl *Root :
       Options.Imports.empty() ? ArrayRef(Own.Roots)
                               : ArrayRef<const FunctionDecl *>(AllRoots)) {
    const FunctionId Id = Functions.idOf(*Root);
    if (Dump == DumpKind::Events)
      Functions.function(Id).print(llvm::outs());
    const Summary *Solved = Engine.rootSummaryOf(Id);
    if (Solved && Dump == DumpKind::Summaries) {
      llvm::outs() << Functions.function(Id).Name << '\n';
      Solved->print(llvm::outs());
    }
  }
  const Attribution Blame(Engine, Functions);
  // Solving a caller can add the root summary of a callee.
  for (const auto &[Id, Each] : Engine.rootSummaries())
    if (!Functions.isLoaded(Id))
      llvm::copy_if(Each.Hazards, std::back_inserter(Hazards),
                    [&](const Hazard &Found) {
                      return Blame.stands(Found) &&
                             (Found.Obstacle != FalseCap::UnreapedGroup ||
                              !isReapedElsewhere(Found.Object));
                    });
  const std::multiset Sorted(Hazards.begin(), Hazards.end(), isReportedBefore);
  Hazards.assign(Sorted.begin(), Sorted.end());
  llvm::append_range(Errors, Lookup.errors());
  for (const FunctionId Id : Engine.skipped()) {
    const Function &Graph = Functions.function(Id);
    Errors.push_back(
        {Graph.Loc,
         llvm::formatv(
             "'{0}' was skipped: it takes more than {1} steps to analyse; "
             "split it, or raise the option awaitlint.MaxSteps",
             Graph.Name, Options.MaxSteps)});
  }

  if (Options.Export.empty())
    return llvm::Error::success();
  return llvm::writeToOutput(Options.Export, [&](llvm::raw_ostream &OS) {
    Bundle Contents = Functions.bundle(AllRoots, Own.Exports);
    Contents.MaxSteps = Options.MaxSteps;
    writeBundle(OS, Contents,
                [&](SourceLocation Loc) { return positionOf(Sources, Loc); });
    return llvm::Error::success();
  });
}

/// Whether a loop in another task may be reaping \p Group.
bool Analysis::isReapedElsewhere(Place Group) {
  if (!Group || Group.isInFrame())
    return false;
  for (const auto &[Id, Solved] : Engine.rootSummaries())
    for (const Effect &Done : Solved.Does)
      if (Done.Kind == EffectKind::Reap && Done.Object &&
          Done.Object.name() == Group.name() &&
          Functions.function(Id).loopAround(Done.Event, Done.Event))
        return true;
  return false;
}

StringRef Analysis::advise(ArrayRef<Advice> Advices,
                           const AdviceCase &Case) const {
  for (const Advice &Each : Advices)
    if ((!Each.For || Each.For == Case.Grade) &&
        (Case.MayLend || !Each.Lends) && (Case.MayResume || !Each.Resumes) &&
        (Each.Needs.empty() || Lookup.findDecl(Each.Needs)))
      return Each.Text;
  return {};
}

} // namespace awaitlint

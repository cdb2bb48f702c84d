//===--- Analysis.cpp - The hazards of one translation unit ---------------===//

#include "checks/project/Analysis.h"
#include "checks/model/Verification.h"
#include "checks/project/Survey.h"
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
      Functions(Roles), Resolved(Functions, Options.MaxSteps) {}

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

Findings Analysis::findingsOf(const Rule &Checked) {
  std::multimap<unsigned, Finding> ByRank;
  if (Facts)
    for (Finding &Each : Checked.Check(*Facts))
      ByRank.emplace(Each.Rank, std::move(Each));
  const auto Ranked = llvm::make_second_range(ByRank);
  return {Ranked.begin(), Ranked.end()};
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

  std::vector<FunctionId> Roots;
  for (const FunctionDecl *Root :
       Options.Imports.empty() ? ArrayRef(Own.Roots)
                               : ArrayRef<const FunctionDecl *>(AllRoots)) {
    const FunctionId Id = Roots.emplace_back(Functions.idOf(*Root));
    if (Dump == DumpKind::Events)
      Functions.function(Id).print(llvm::outs());
  }
  Facts.emplace(
      Resolved, Roots, [&](FunctionId Id) { return !Functions.isLoaded(Id); },
      [this](StringRef Name) { return Lookup.findDecl(Name) != nullptr; });
  if (Dump == DumpKind::Summaries)
    for (const Flow *Each : Facts->flows())
      Each->print(llvm::outs());
  llvm::append_range(Errors, Lookup.errors());
  for (const FunctionId Id : Resolved.skipped()) {
    const Function &Graph = Functions.function(Id);
    Errors.push_back(
        {Graph.Loc,
         llvm::formatv(
             "'{0}' was skipped: it takes more than {1} steps to analyse; "
             "split it, or raise the option awaitlint.MaxSteps",
             Graph.Name, Options.MaxSteps)});
  }

  return Options.Export.empty() ? llvm::Error::success()
                                : exportBundle(Sources, Options);
}

llvm::Error Analysis::exportBundle(const SourceManager &Sources,
                                   const AnalysisOptions &Options) {
  const auto AllRoots = llvm::to_vector(
      llvm::concat<const FunctionDecl *const>(Own.Roots, Own.LinkedRoots));
  return llvm::writeToOutput(Options.Export, [&](llvm::raw_ostream &OS) {
    Bundle Contents = Functions.bundle(AllRoots, Own.Exports);
    Contents.MaxSteps = Options.MaxSteps;
    writeBundle(OS, Contents,
                [&](SourceLocation Loc) { return positionOf(Sources, Loc); });
    return llvm::Error::success();
  });
}

} // namespace awaitlint

//===--- Analysis.cpp - The hazards of one translation unit ---------------===//

#include "checks/project/Analysis.h"
#include "checks/model/Unlisted.h"
#include "checks/model/Verification.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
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
      Functions(Roles) {}

Analysis *Analysis::find(const ASTContext &Context) {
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

  llvm::Expected<std::unique_ptr<Model>> Loaded = Model::load(
      Options.ModelFiles,
      [&](StringRef Name) {
        return DeclLookup::findDecl(Context, Name) != nullptr;
      },
      Options.WithoutModels);
  if (Loaded) {
    Slot.reset(new Analysis(Context, std::move(*Loaded), Options));
    Slot->run(Context, Options);
    if (!Options.Verify.empty())
      Slot->verify(Context, Options.Verify);
  } else {
    Slot.reset(new Analysis(Context, std::make_unique<Model>(), Options));
    Slot->Errors.push_back({{}, llvm::toString(Loaded.takeError())});
  }
  return *Slot;
}

void Analysis::run(ASTContext &Context, const AnalysisOptions &Options) {
  Own = findUserFunctions(Context, Roles);
  Functions.Mentions = std::move(Own.Mentions);
  std::vector<FunctionId> Roots;
  for (const FunctionDecl *Root : Own.Roots)
    Roots.push_back(Functions.idOf(*Root));
  if (Options.IsDeferred)
    // Lowering finds the mistakes in the annotations of callees.
    Functions.lowerAll();
  else
    Solved.emplace(Functions, Roots, Options);
  llvm::append_range(Errors, Lookup.errors());
}

void Analysis::verify(ASTContext &Context, StringRef Models) {
  for (std::string &Message : verifyModel(*Entries, Models, Context))
    Errors.push_back({{}, std::move(Message)});
  for (const StringRef File : llvm::split(Models, ','))
    llvm::append_range(Unlisted, findUnlisted(*Entries,
                                              Entries->namespacesOf(
                                                  llvm::sys::path::stem(File)),
                                              Roles, Context));
}

std::vector<AnnotationError> Analysis::takeErrors() {
  return std::exchange(Errors, {});
}

} // namespace awaitlint

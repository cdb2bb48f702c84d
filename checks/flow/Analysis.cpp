//===--- Analysis.cpp - The hazards of one translation unit ---------------===//

#include "checks/flow/Analysis.h"
#include "checks/flow/Roots.h"
#include "clang/AST/ASTContext.h"
#include <mutex>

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

Analysis::Analysis(ASTContext &Context, std::unique_ptr<Model> Entries)
    : Entries(std::move(Entries)), Lookup(*this->Entries, Context),
      Roles(Lookup, Context.getSourceManager()), Functions(Roles),
      Engine(Functions) {}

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
      Model::load(Options.ModelFiles);
  if (Loaded) {
    Slot.reset(new Analysis(Context, std::move(*Loaded)));
    Slot->run(Context, Options.Dump);
  } else {
    Slot.reset(new Analysis(Context, std::make_unique<Model>()));
    Slot->Errors.push_back({{}, llvm::toString(Loaded.takeError())});
  }
  return *Slot;
}

void Analysis::run(ASTContext &Context, DumpKind Dump) {
  for (const FunctionDecl *Root : findRoots(Context, Roles)) {
    const FunctionId Id = Functions.idOf(*Root);
    if (Dump == DumpKind::Events)
      Functions.function(Id).print(llvm::outs());
    const Summary &Solved = *Engine.rootSummaryOf(Id);
    if (Dump == DumpKind::Summaries) {
      llvm::outs() << Functions.function(Id).Name << '\n';
      Solved.print(llvm::outs());
    }
  }
  // Solving a caller can add the root summary of a callee.
  for (const Summary &Each : llvm::make_second_range(Engine.rootSummaries()))
    llvm::append_range(Hazards, Each.Hazards);
  llvm::append_range(Errors, Lookup.errors());
}

StringRef Analysis::advise(ArrayRef<Advice> Advices,
                           std::optional<CancelGrade> Grade) const {
  for (const Advice &Each : Advices)
    if ((!Each.For || Each.For == Grade) &&
        (Each.Needs.empty() || Lookup.findDecl(Each.Needs)))
      return Each.Text;
  return {};
}

} // namespace awaitlint

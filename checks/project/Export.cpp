//===--- Export.cpp - Gathers the bundle of a file ------------------------===//

#include "checks/project/Export.h"
#include "checks/lowering/Program.h"
#include "checks/project/Roots.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"

namespace awaitlint {

static uint64_t hashPosition(clang::SourceLocation Loc,
                             SourceEntries &Entries) {
  Loc = Entries.Sources.getFileLoc(Loc);
  const SourceEntry Entry = Entries.describe(Loc);
  const auto *File = std::get_if<SourceFile>(&Entry);
  return llvm::xxh3_64bits(File ? File->Path : "") +
         Entries.Sources.getFileOffset(Loc);
}

static BundledFunction bundleFunction(Program &Functions, FunctionId Id) {
  if (!Functions.definitionOf(Id))
    return {symbolOf(*Functions.declOf(Id))};
  Function Graph = Functions.function(Id);
  llvm::SetVector<FunctionId> Callees;
  renumberCallees(Graph, [&](FunctionId Callee) {
    Callees.insert(Callee);
    return Callee;
  });
  return {.InvolvesWork = Graph.involvesWork(),
          .Callees = {Callees.begin(), Callees.end()},
          .Graph = {std::move(Graph)}};
}

Bundle exportFunctions(Program &Functions, const UserFunctions &Own,
                       SourceEntries &Sources) {
  Bundle Result;
  for (const clang::FunctionDecl *Each : Own.Exports)
    if (const uint64_t Symbol = symbolOf(*Each))
      Result.Definitions.push_back({Symbol,
                                    hashPosition(Each->getLocation(), Sources),
                                    Functions.idOf(*Each)});
  for (const MentionedDecl &Each : Functions.Mentions) {
    const auto [By, Holder] = Functions.numberMention(Each);
    Result.Definitions.push_back({Functions.numberOf(*Each.Subject),
                                  hashPosition(Each.By->getLocation(), Sources),
                                  By, Holder});
  }
  llvm::DenseMap<FunctionId, RootKind> Kinds;
  for (const clang::FunctionDecl *Each : Own.Roots)
    Kinds[Functions.idOf(*Each)] = RootKind::Root;
  for (const clang::FunctionDecl *Each : Own.LinkedRoots)
    Kinds[Functions.idOf(*Each)] = RootKind::IfLinked;
  Result.HasRoots = !Kinds.empty();

  std::vector<BundledFunction> &Bundled = Result.Functions.Value.emplace();
  // Lowering a function numbers its callees.
  for (FunctionId Id = 1; Id <= Functions.size(); ++Id)
    Bundled.emplace_back(bundleFunction(Functions, Id)).Kind = Kinds.lookup(Id);
  return Result;
}

} // namespace awaitlint

//===--- Linker.cpp - The graphs that one file leads to -------------------===//

#include "checks/project/Linker.h"
#include "llvm/ADT/DenseSet.h"

namespace awaitlint {

Linker::Loaded::Loaded(Linker &Owner, unsigned Number)
    : Reader(Owner.All.bundle(Number), Owner.Places, Owner.Sources),
      Contents(readBundle(Owner.All.bundle(Number))),
      Configuration(Owner.All.member(Number).Configuration),
      Base(Owner.Slots.size()) {
  for (BundledFunction &Each : Reader.load(Contents.Functions))
    Owner.Slots.push_back({this, &Each});
}

Linker::Linker(const Library &All, unsigned Own, SourceEntries &Sources)
    : All(All), Sources(Sources), Own(load(Own)) {}

Linker::Loaded &Linker::load(unsigned Number) {
  return Bundles.try_emplace(Number, *this, Number).first->second;
}

const Function &Linker::function(FunctionId Id) {
  const Slot &Wanted = Slots[Id - 1];
  Stored<Function> &Graph = Wanted.Entry->Graph;
  if (!Graph.Value)
    renumberCallees(Wanted.From->Reader.load(Graph), [&](FunctionId Callee) {
      return Wanted.From->Base + Callee;
    });
  return *Graph.Value;
}

FunctionId Linker::definitionOf(FunctionId Id) {
  if (Id == NoFunction || Slots[Id - 1].Entry->Graph.Offset != 0)
    return Id;
  auto &[From, Entry, Definition] = Slots[Id - 1];
  if (!Definition) {
    Lookups.push_back(All.record(Entry->Symbol, From->Configuration));
    // Two programs of the project may each have their own.
    const auto Found = All.find(Entry->Symbol, From->Configuration);
    Definition = Found.size() == 1 ? load(Found[0]->Bundle).Base + Found[0]->Id
                                   : NoFunction;
  }
  return *Definition;
}

std::vector<Mention> Linker::mentionsOf(unsigned Number) {
  Lookups.push_back(All.record(Number, Own.Configuration));
  std::vector<Mention> Found;
  llvm::DenseSet<uint64_t> Positions;
  // A function in a header has a graph in each file that includes it.
  for (const Definition &Each : Own.Contents.Definitions)
    if (Each.Symbol == Number) {
      Found.push_back({Own.Base + Each.Id, Each.Holder});
      Positions.insert(Each.Position);
    }
  for (const Library::Entry *Each : All.find(Number, Own.Configuration))
    if (!Positions.contains(Each->Position))
      Found.push_back({load(Each->Bundle).Base + Each->Id,
                       static_cast<unsigned>(Each->Holder)});
  return Found;
}

bool Linker::leadsToWork(FunctionId Id) {
  Id = definitionOf(Id);
  return Id != NoFunction && Working.get(Id, [&](bool &Known) {
    if (Known)
      return false;
    const Slot &Caller = Slots[Id - 1];
    Known = Caller.Entry->InvolvesWork ||
            llvm::any_of(Caller.Entry->Callees, [&](FunctionId Callee) {
              return leadsToWork(Caller.From->Base + Callee);
            });
    return Known;
  });
}

std::vector<FunctionId> Linker::findRoots() {
  std::vector<FunctionId> Roots;
  for (const auto &[Number, Each] :
       llvm::enumerate(Own.Reader.load(Own.Contents.Functions)))
    if (Each.Kind == RootKind::Root ||
        (Each.Kind == RootKind::IfLinked && leadsToWork(Number + 1)))
      Roots.push_back(Number + 1);
  return Roots;
}

} // namespace awaitlint

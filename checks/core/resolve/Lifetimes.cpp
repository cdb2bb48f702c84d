//===--- Lifetimes.cpp - What the end of an object runs -------------------===//

#include "checks/core/resolve/Lifetimes.h"
#include "checks/core/resolve/Calls.h"
#include "checks/core/resolve/Invoke.h"
#include "checks/core/resolve/Values.h"

namespace awaitlint {

/// Whether \p Pointer keeps an object on the heap from ending with \p Ended.
static bool keepsAlive(const Fact &Pointer, const action::End &Ended) {
  return Pointer.is<fact::Pointer>() && Ended.covers(Pointer.Target) &&
         !Ended.covers(Pointer.At) &&
         Pointer.Target.derefs() > (Ended.Whole ? Ended.Whole.derefs() : 0);
}

static bool survives(const Memory &Known, Place At, const action::End &Ended) {
  return llvm::any_of(Known.facts(), [&](const Fact &Each) {
    return At.isWithin(Each.Target) && keepsAlive(Each, Ended);
  });
}

static void write(FlowWriter &W, action::End Ended) {
  Memory &Known = W.known();
  llvm::SmallVector<action::Renaming> Renamings;
  while (true) {
    std::optional<Fact> Heir;
    for (const Fact &Each : Known.facts())
      if (keepsAlive(Each, Ended) &&
          (!Heir || Heir->Target.isWithin(Each.Target)))
        Heir = Each;
    if (!Heir)
      break;
    const action::Renaming &Added =
        Renamings.emplace_back(Heir->Target, Heir->At.deref());
    Known.erase([&](const Fact &Each) { return Each == *Heir; });
    // A pointer that had other targets too still has.
    if (Known.has<fact::Pointer>(Heir->At))
      Known.add({Heir->At, Heir->What, Added.To});
    Known.rename(Added.From, Added.To);
  }
  Ended.Renamings = W.keep(Renamings);
  W.emit(Ended);

  // A pointer to an object that is assigned to stays good.
  const bool KeepsStorage =
      Ended.How == action::Ending::Value || Ended.How == action::Ending::Reset;
  Known.erase([&](const Fact &Each) {
    return Ended.covers(Each.At) ||
           (Ended.covers(Each.Target) &&
            !(KeepsStorage && Each.is<fact::Pointer>()));
  });
}

static void runDestructor(FlowWriter &W, const Fact &Owned, bool Unwinds) {
  W.known().erase([&](const Fact &Each) { return Each == Owned; });
  const FunctionId Body =
      W.Functions.definitionOf(Owned.as<fact::Destructor>()->Body);
  if (Body == NoFunction) {
    for (const Place Part : W.known().reachOf(Owned.At))
      W.emit(action::Escape{Part});
    return touch(W, Owned.At, /*IsDestructor=*/true);
  }
  // The object ends whatever its destructor does.
  const Path Before = W.Now;
  W.catching(
      [&] {
        invoke(W, Body, Slot{{}, Owned.At}, {}, W.here(),
               Unwinds ? action::Occasion::Unwinding
                       : action::Occasion::Destructor);
      },
      /*Observes=*/false);
  if (!W.Now.isLive())
    W.Now = Before;
}

void end(FlowWriter &W, action::End Ended, bool Unwinds) {
  Memory &Known = W.known();
  const auto Ends = [&](const Fact &Each) {
    return Ended.covers(Each.At) && !survives(Known, Each.At, Ended);
  };
  // The last local ends first, the parameters last, and a part after its whole.
  FactList Owned = Known.select([&](const Fact &Each) {
    return Each.is<fact::Destructor>() && Ends(Each);
  });
  llvm::sort(Owned, [](const Fact &Left, const Fact &Right) {
    const auto Rank = [](Place At) {
      return std::pair(At.hasRoot(PathStep::Local), At.root().number());
    };
    return Rank(Left.At) == Rank(Right.At) ? Left < Right
                                           : Rank(Left.At) > Rank(Right.At);
  });
  const auto GivePermits = [&](const action::End &Part) {
    for (const Fact &Permit : Known.extract([&](const Fact &Each) {
           return Each.is<fact::Permit>() && Part.covers(Each.At) &&
                  (Each.At.derefs() == 0 || llvm::is_contained(Owned, Each));
         }))
      if (!Unwinds)
        W.emit(action::Give{Permit.Target});
  };
  const size_t Destructors = Owned.size();
  Owned.append(Known.select(
      [&](const Fact &Each) { return Each.is<fact::Permit>() && Ends(Each); }));

  Place Previous;
  for (const Fact &Each : llvm::ArrayRef(Owned).take_front(Destructors)) {
    const Place Root = Each.At.root();
    if (!Ended.Whole && std::exchange(Previous, Root) != Root) {
      const action::End Later{
          {}, Root.step() == PathStep::Local ? Root.number() + 1 : 0};
      GivePermits(Later);
      write(W, Later);
    }
    if (llvm::is_contained(Known.factsAt(Each.At), Each))
      runDestructor(W, Each, Unwinds);
  }
  GivePermits(Ended);
  write(W, Ended);
}

void discard(FlowWriter &W, Place Object) {
  if (Object)
    write(W, {Object});
}

} // namespace awaitlint

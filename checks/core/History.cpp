//===--- History.cpp - Questions about what came before -------------------===//

#include "checks/core/History.h"

namespace awaitlint {

static bool grow(History::Answer &Known, const History::Answer &New) {
  const size_t Before = Known.Found.size() + Known.Open.size();
  Known.Found.insert(New.Found.begin(), New.Found.end());
  Known.Open.insert(New.Open.begin(), New.Open.end());
  return Known.Found.size() + Known.Open.size() != Before;
}

void History::askCallee(Point Call, Question Asked, Reply &Out) {
  const auto &Invoked = *Call.as<action::Invoke>();
  const Flow &Callee = *Invoked.Callee;
  const Bindings &Names = *Invoked.Names;
  Place Name;
  if (Asked.About.isWithin(Names.Dest))
    Name = Asked.About.rebase(
        Names.Dest, Facts.All.functions().places().root(PathStep::Result));
  else if (Asked.About.hasRoot(PathStep::Nowhere))
    Name = Facts.hasBelow(Callee, Relevant) ? Asked.About : Place();
  else
    Name = Touched.nameIn(Invoked, Asked.About);
  if (!Name || Invoked.When == action::Occasion::Callback) {
    Out.Earlier.push_back(Asked);
    return;
  }
  const Question Inside{Name, Asked.Kind};
  const Answer &Summary =
      Answers.get({&Callee, std::nullopt, Inside}, [&](Answer &Known) {
        llvm::SmallVector<NodeId> Exits;
        for (const Point At : Callee.points())
          if (const auto *Left = At.as<action::Exit>(); Left && !Left->Throws)
            Exits.push_back(At.Id);
        return grow(Known, search(Callee, Exits, Inside));
      });
  for (const auto &[About, Kind] : Summary.Found)
    Out.Found.push_back({Names.toCaller(About), Kind});
  for (const auto &[About, Kind] : Summary.Open)
    if (!About.hasRoot(PathStep::Result))
      Out.Earlier.push_back({Names.toCaller(About), Kind});
}

History::Answer History::search(const Flow &In, llvm::ArrayRef<NodeId> From,
                                Question Asked) {
  Answer Result;
  llvm::DenseSet<std::tuple<NodeId, Place, unsigned>> Seen;
  llvm::SmallVector<std::pair<NodeId, Question>> Pending;
  const auto AskBefore = [&](NodeId Id, Question Next) {
    if (Id == 0 && Next.About && !Next.About.hasRoot(PathStep::Local))
      Result.Open.insert(Next);
    for (const NodeId Each : In.predecessors(Id))
      if (Next.About && Seen.insert({Each, Next.About, Next.Kind}).second)
        Pending.emplace_back(Each, Next);
  };
  for (const NodeId Id : From)
    AskBefore(Id, Asked);
  while (!Pending.empty()) {
    const auto [Id, Next] = Pending.pop_back_val();
    const Point At{&In, Id};
    Reply Out;
    Ask(At, Next, Out);
    if (At.is<action::Invoke>())
      for (const Question Each : std::exchange(Out.Earlier, {}))
        askCallee(At, Each, Out);
    Result.Found.insert(Out.Found.begin(), Out.Found.end());
    for (const Question Each : Out.Earlier)
      // Nothing is known of a local before it is declared.
      if (!In.isBeforeDeclaration(Each.About, Id))
        AskBefore(Id, Each);
  }
  return Result;
}

const History::Answer &History::before(Point At, Question Asked) {
  return Answers.get({At.In, At.Id, Asked}, [&](Answer &Known) {
    return grow(Known, search(*At.In, At.Id, Asked));
  });
}

History::Answer History::before(const CallPath &Path, Question InLeaf) {
  if (!Path.inner())
    return before(Path.top(), InLeaf);
  const Bindings &Names = *Path.top().as<action::Invoke>()->Names;
  const Answer Inside = before(Path.inner(), InLeaf);
  Answer Result;
  for (const auto &[About, Kind] : Inside.Found)
    Result.Found.insert({Names.toCaller(About), Kind});
  for (const auto &[About, Kind] : Inside.Open)
    grow(Result, before(Path.top(), {Names.toCaller(About), Kind}));
  return Result;
}

} // namespace awaitlint

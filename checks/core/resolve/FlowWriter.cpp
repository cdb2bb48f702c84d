//===--- FlowWriter.cpp - Appends actions to a flow -----------------------===//

#include "checks/core/resolve/FlowWriter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace awaitlint {

/// Above the number of any local in a function.
static constexpr unsigned FirstScratch = 1U << 30;
/// Callers seldom know what lies behind more pointers than this.
static constexpr unsigned MaxNotedDerefs = 2;

void Path::merge(const Path &Other) {
  if (!Other.isLive())
    return;
  if (isLive())
    Known.join(Other.Known);
  else
    Known = Other.Known;
  Tails.append(Other.Tails);
}

Trail FlowWriter::here(clang::SourceLocation Loc) const {
  return All.trails().get(Graph, Event, Loc);
}

Place FlowWriter::newScratch() {
  return root(PathStep::Local, FirstScratch + Scratches++);
}

void FlowWriter::emit(const Action &What, Trail At) {
  if (!Now.isLive())
    return;
  const NodeId Id = nextNode();
  Out.Nodes.push_back({.What = What,
                       .At = At ? At : here(),
                       .Event = Event,
                       .TaskDepth = TaskDepth,
                       .IsInPreview = IsInPreview});
  Out.Nodes.back().IsJoin = Now.Tails.size() > 1;
  link(Now.Tails, Id);
  Now.Tails = {Id};
}

void FlowWriter::link(llvm::ArrayRef<NodeId> Tails, NodeId Next) {
  for (const NodeId Tail : Tails)
    if (!llvm::is_contained(Out.Nodes[Tail].Next, Next))
      Out.Nodes[Tail].Next.push_back(Next);
}

void FlowWriter::choose(size_t Count, llvm::function_ref<void(size_t)> Write) {
  if (Count == 1)
    return Write(0);
  emit(action::Branch());
  const Path Before = std::exchange(Now, {});
  Path After;
  for (size_t Number = 0; Number != Count && Before.isLive(); ++Number) {
    Now = Before;
    Write(Number);
    After.merge(Now);
  }
  Now = std::move(After);
}

void FlowWriter::mayRaise(action::Evidence Why, Trail At) {
  // Nearly every call may throw, and few of those paths can show anything.
  const bool MaySkipClose =
      !Graph.Closables.empty() &&
      (Graph.Events[Event].as<event::Await>() ||
       std::holds_alternative<action::Wait>(Out.Nodes.back().What));
  if (!IsCaught && !MaySkipClose &&
      (Why == action::Evidence::None ||
       (Why == action::Evidence::Hidden && !Out.Outside.Lends)))
    return;
  const llvm::SaveAndRestore Tails(Now.Tails);
  emit(action::Raise{Why}, At);
  Handler->merge(Now);
}

void FlowWriter::unwind() {
  Handler->merge(Now);
  Now.Tails.clear();
}

Path FlowWriter::catching(Procedure Body, bool Observes) {
  Path Failed;
  const llvm::SaveAndRestore Target(Handler, &Failed);
  const llvm::SaveAndRestore Caught(IsCaught, IsCaught || Observes);
  Body();
  return Failed;
}

Span FlowWriter::aside(action::BeginTask Kind, Procedure Body) {
  const llvm::SaveAndRestore Own(Now);
  const llvm::SaveAndRestore Caught(IsCaught, false);
  const llvm::SaveAndRestore Task(TaskDepth,
                                  static_cast<uint8_t>(TaskDepth + 1));
  const llvm::SaveAndRestore Preview(IsInPreview,
                                     IsInPreview || Kind.IsPreview);
  const NodeId Begin = nextNode();
  emit(Kind);
  catching(Body, /*Observes=*/false);
  return {Begin, nextNode()};
}

void FlowWriter::note(llvm::SetVector<Place> &Set, Place At) {
  if (At.hasRoot(PathStep::Outer) && At.derefs() <= MaxNotedDerefs)
    Set.insert(At);
}

} // namespace awaitlint

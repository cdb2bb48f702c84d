//===--- Frontier.cpp - The paths that are still to be followed -----------===//

#include "checks/core/Frontier.h"

namespace awaitlint {

void Frontier::add(NodeId Id, Token Arriving, bool Merges) {
  if (In.Nodes[Id].IsInPreview)
    return;
  if (!Merges && !In.Nodes[Id].IsJoin) {
    Ready.emplace_back(Id, std::move(Arriving));
    return;
  }
  Arriving.Known.erase([&](Place At) { return !In.isLive(At, Id); });
  const auto [Slot, IsNew] = Seen.try_emplace({Id, Arriving.Mark});
  if (IsNew)
    Slot->second.Milestone = Arriving.Milestone;
  if (Slot->second.Known.add(std::move(Arriving.Known)))
    Waiting.emplace(Id, Arriving.Mark);
}

void Frontier::addAfter(NodeId Id, Token Arriving, bool Merges) {
  const llvm::ArrayRef<NodeId> Next = In.Nodes[Id].Next;
  if (Next.empty())
    return;
  for (const NodeId Each : llvm::reverse(Next.drop_front()))
    add(Each, Arriving, Merges);
  add(Next.front(), std::move(Arriving), Merges);
}

void Frontier::addAfterCall(NodeId Id, Token Arriving, bool Throws) {
  const std::optional<NodeId> Unwind =
      Point{&In, Id}.as<action::Invoke>()->Unwind;
  for (const NodeId Each : In.Nodes[Id].Next)
    if ((Each == Unwind) == Throws)
      add(Each, Arriving, /*Merges=*/true);
}

std::optional<std::pair<NodeId, Token>> Frontier::next() {
  while (Ready.empty() && !Waiting.empty()) {
    const auto [Id, Mark] = Waiting.extract(Waiting.begin()).value();
    Merged &Here = Seen[{Id, Mark}];
    for (Scalars &Known : Here.Known.takeFresh())
      Ready.emplace_back(Id, Token{Mark, std::move(Known), Here.Milestone});
  }
  if (Ready.empty())
    return std::nullopt;
  return Ready.pop_back_val();
}

} // namespace awaitlint

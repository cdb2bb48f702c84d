//===--- Frontier.cpp - The paths that are still to be followed -----------===//

#include "checks/core/Frontier.h"

namespace awaitlint {

/// With this many scalars, a path drops the dead ones even between joins.
static constexpr size_t ManyScalars = 16;

void Frontier::add(NodeId Id, Token Arriving, bool Merges) {
  if (In.Nodes[Id].IsInPreview)
    return;
  Merges |= In.Nodes[Id].IsJoin;
  if (Merges || (Arriving.Known.entries().size() >= ManyScalars &&
                 Point{&In, Id}.is<action::Branch, action::End>()))
    Arriving.Known.erase([&](Place At) { return !In.isLive(At, Id); });
  if (!Merges) {
    Ready.emplace_back(Id, std::move(Arriving));
    return;
  }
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

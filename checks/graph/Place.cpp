//===--- Place.cpp - Objects as access paths ------------------------------===//

#include "checks/graph/Place.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlint {

// These bounds end the walk along a linked structure.
static constexpr unsigned MaxDerefs = 4;
static constexpr unsigned MaxDepth = 32;

Place PlaceTable::intern(const Place::Node *Parent, PathStep Step,
                         unsigned Number, llvm::StringRef Name) {
  const Place::Node *&Slot =
      Nodes[{Parent, static_cast<unsigned>(Step), Number, Name.data()}];
  if (Slot)
    return Place(Slot);
  auto *Added = new (Arena) Place::Node{
      this, Parent, nullptr, Name, Number, Nodes.size(), Step, 0, 0};
  Added->Root = Parent ? Parent->Root : Added;
  if (Parent) {
    Added->Depth = Parent->Depth + 1;
    Added->Derefs = Parent->Derefs + (Step == PathStep::Deref ? 1 : 0);
  }
  return Place(Slot = Added);
}

Place Place::child(PathStep Step, unsigned Number, llvm::StringRef Name) const {
  if (!Path || Path->Depth == MaxDepth ||
      (Step == PathStep::Deref && Path->Derefs == MaxDerefs))
    return {};
  // A loop may wrap a task in itself again and again.
  for (const Node *Outer = Path; Step == PathStep::Frame && Outer;
       Outer = Outer->Parent)
    if (Outer->Step == Step && Outer->Number == Number)
      return {};
  return Path->Table->intern(Path, Step, Number, Path->Table->save(Name));
}

Place Place::stepLike(Place Other) const {
  if (Other.name().empty())
    return child(Other.step(), Other.number());
  return !Path || Path->Depth == MaxDepth
             ? Place()
             : Path->Table->intern(Path, Other.step(), Other.number(),
                                   Other.name());
}

Place Place::wholeObject() const {
  Place At = *this;
  while (At && At.parent() && At.step() != PathStep::Deref)
    At = At.parent();
  return At;
}

bool Place::isWithin(Place Whole) const {
  if (!Path || !Whole || Path->Root != Whole.Path->Root)
    return false;
  const Node *Prefix = Path;
  while (Prefix->Depth > Whole.Path->Depth)
    Prefix = Prefix->Parent;
  return Prefix == Whole.Path;
}

Place Place::rebase(Place From, Place To) const {
  return *this == From ? To : parent().rebase(From, To).stepLike(*this);
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, Place At) {
  if (!At)
    return OS << '?';
  switch (At.step()) {
  case PathStep::Local:
    return OS << '%' << At.name() << At.number();
  case PathStep::Param:
    return OS << "param" << At.number();
  case PathStep::Outer:
    return OS << "outer" << At.number();
  case PathStep::Elsewhere:
    return OS << "elsewhere" << At.number();
  case PathStep::Frame:
    return OS << At.parent() << ".frame";
  case PathStep::Global:
  case PathStep::ThreadLocal:
    return OS << '@' << At.name();
  case PathStep::Result:
    return OS << "result";
  case PathStep::Exception:
    return OS << "exception";
  case PathStep::Nowhere:
    return OS << "nowhere";
  case PathStep::Field:
    return OS << At.parent() << '.' << At.name();
  case PathStep::Index:
    return OS << At.parent() << '.' << At.number();
  case PathStep::Deref:
    return OS << At.parent() << ".*";
  case PathStep::Content:
    return OS << At.parent() << ".content";
  case PathStep::Element:
    return OS << At.parent() << "[]";
  }
  llvm_unreachable("unknown step");
}

} // namespace awaitlint

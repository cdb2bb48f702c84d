//===--- Handshakes.cpp - Two tasks that heed each other ------------------===//

#include "checks/core/Handshakes.h"

namespace awaitlint {

using namespace action;

static void addField(Point At, Place Field, Occurrences::List &Found) {
  if (ownerOf(Field) && Field.step() == PathStep::Field)
    Found.push_back({CallPath(At), {}, Field, Field.number()});
}

static void selectTest(Point At, Occurrences::List &Found) {
  if (const auto *Tested = At.as<Test>()) {
    addField(At, Tested->Left, Found);
    addField(At, Tested->Right, Found);
  } else if (const Copy &Read = *At.as<Copy>();
             Read.Type == Shape::Count && Read.Dest.hasRoot(PathStep::Result)) {
    addField(At, Read.Source, Found);
  }
}

static void selectWrite(Point At, Occurrences::List &Found) {
  if (const auto *Stepped = At.as<Step>(); Stepped && Stepped->IsNumber)
    addField(At, Stepped->Counter, Found);
  else if (const auto *Ended = At.as<End>();
           Ended && Ended->How == Ending::Reset &&
           At.event().as<event::Destroy>()->IsNumber)
    addField(At, Ended->Whole, Found);
}

static void selectJoin(Point At, Occurrences::List &Found) {
  const auto *Reaped = At.as<Reap>();
  const auto *Polled = At.as<Poll>();
  const auto *Moved = At.as<Move>();
  if ((Reaped && Reaped->Waits && !Reaped->Group.isInFrame()) ||
      (Polled && ownerOf(Polled->Holder)) ||
      (Moved && Moved->Type == Shape::OneShot && ownerOf(Moved->Source)) ||
      (At.is<Address>() && At.site() &&
       At.site()->role() == FunctionRole::Reap))
    Found.push_back({CallPath(At)});
}

Handshakes::Handshakes(Core &Facts)
    : Tests(Facts, kindsOf<Test, Copy>(), selectTest),
      Writes(Facts, kindsOf<Step, End>(), selectWrite, {.EntersTasks = true}),
      Joins(Facts, kindsOf<Reap, Poll, Move, Address>(), selectJoin) {}

/// What \p Wanted finds in the functions on \p Path, before its leaf.
static Occurrences::List findBefore(Occurrences &Wanted, const CallPath &Path) {
  Occurrences::List Found;
  for (CallPath Rest = Path; Rest; Rest = Rest.inner()) {
    const auto [In, Goal] = Rest.top();
    const llvm::BitVector Leads = In->leadingTo(Goal);
    for (Occurrence &Each : Wanted.within(*In, {0, Goal}))
      if (Leads[Each.Path.top().Id])
        Found.push_back(std::move(Each));
  }
  return Found;
}

static bool shareField(const Occurrences::List &Left,
                       const Occurrences::List &Right) {
  llvm::DenseSet<uintptr_t> Fields;
  for (const Occurrence &Each : Left)
    Fields.insert(Each.Kind);
  return llvm::any_of(Right, [&](const Occurrence &Each) {
    return Fields.contains(Each.Kind);
  });
}

bool Handshakes::joinsFirst(const Change &Made) {
  return !findBefore(Joins, Made.Path).empty();
}

bool Handshakes::asksFirst(const Change &Made, const Flow &Reader, Span Nodes) {
  Occurrences::List Asked = findBefore(Tests, Made.Path);
  if (Asked.empty() || shareField(Asked, Writes.within(Reader, Nodes)))
    return !Asked.empty();
  // The writer erases only an element in a state that the reader rules out.
  llvm::erase_if(Asked, [](const Occurrence &Each) {
    const auto *Tested = Each.Path.leaf().as<Test>();
    return !Tested || Tested->Right || !Each.Other.hasRoot(PathStep::Local) ||
           Each.Other.isInFrame();
  });
  return !Asked.empty() && shareField(Asked, Tests.within(Reader, Nodes));
}

bool Handshakes::announces(const Change &Made, const Flow &Reader, Span Nodes) {
  const Flow &Writer = *Made.Path.top().In;
  Occurrences::List Asked = Tests.within(Reader, Nodes);
  llvm::erase_if(
      Asked, [](const Occurrence &Each) { return Each.Path.top().suspends(); });
  return !Asked.empty() &&
         shareField(Asked, Writes.within(Writer, Writer.whole()));
}

} // namespace awaitlint

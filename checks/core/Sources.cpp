//===--- Sources.cpp - Where a tested value comes from --------------------===//

#include "checks/core/Sources.h"

namespace awaitlint {

using namespace action;

namespace {
enum Finding : uint8_t { Gauge, Consulted, Ordered, Opaque, Claimed };
} // namespace

std::optional<Point> Sources::testOf(Point Branch) {
  if (!Branch.is<action::Branch>() || Branch.node().Next.size() < 2)
    return std::nullopt;
  Point At{Branch.In, Branch.node().Next.front()};
  while (At.is<Use>())
    ++At.Id;
  return At.is<Test>() || (At.is<Derive>() && At.event().as<event::Test>())
             ? std::optional(At)
             : std::nullopt;
}

static Places sidesOf(Point At) {
  Places Sides;
  forEachOperand(At.action(), [&](Place Side) {
    if (Side)
      Sides.push_back(Side);
  });
  return Sides;
}

static bool isOrdered(Point At) {
  const auto *Written = At.event().as<event::Test>();
  return Written && Written->isOrdered();
}

/// The tests that lead straight to \p At.
static llvm::SmallVector<Point> testsBefore(Point At) {
  llvm::SmallVector<Point> Found;
  llvm::SmallVector<NodeId> Pending(At.In->predecessors(At.Id));
  llvm::SmallDenseSet<NodeId> Seen;
  while (!Pending.empty()) {
    const Point Each{At.In, Pending.pop_back_val()};
    if (!Seen.insert(Each.Id).second)
      continue;
    if (Each.is<Test>())
      Found.push_back(Each);
    else if (Each.is<End, Use, Step, Assign>())
      llvm::append_range(Pending, Each.In->predecessors(Each.Id));
  }
  return Found;
}

void Sources::askForGauges(Point At, Question Asked, History::Reply &Out) {
  const Place Value = Asked.About;
  const auto Follow = [&](Place Source) {
    Out.Found.push_back({Source, Gauge});
    if (Source.isInFrame())
      Out.Earlier.push_back({Source});
  };
  if (const auto *Copied = At.as<Copy>(); Copied && Copied->Dest == Value)
    return Follow(Copied->Source);
  if (const auto *Moved = At.as<Move>(); Moved && Value.isWithin(Moved->Dest))
    return Follow(Value.rebase(Moved->Dest, Moved->Source));
  if (const auto *Ended = At.as<End>(); Ended && Ended->covers(Value))
    return;
  if (const auto *Call = At.as<External>(); Call && Call->Dest == Value) {
    if (Call->IsHidden)
      Out.Found.push_back({{}, Opaque});
    if (At.site() && At.site()->role() == FunctionRole::Spins)
      Out.Found.push_back({{}, Claimed});
    for (const Passed &Each : Call->Arguments)
      if (Each.Formal->How != Passing::Value || Each.Formal->Pointee)
        Out.Found.push_back({Each.Object, Consulted});
    return;
  }
  // A constant may be the answer of a test, kept for a later branch.
  if (const auto *Assigned = At.as<Assign>();
      Assigned && Assigned->Dest == Value) {
    for (const Point Each : testsBefore(At)) {
      for (const Place Side : sidesOf(Each)) {
        Out.Found.push_back({Side, Gauge});
        if (Side.isInFrame())
          llvm::append_range(Out.Found, Gauges.before(Each, {Side}).Found);
      }
      if (isOrdered(Each))
        Out.Found.push_back({{}, Ordered});
    }
    return;
  }
  if (const auto *Measured = At.as<Measure>();
      Measured && Measured->Dest == Value)
    Out.Found.push_back({Measured->Container, Gauge});
  if (const auto *Derived = At.as<Derive>(); Derived && Derived->Dest == Value)
    Follow(Derived->Source);
  Out.Earlier.push_back(Asked);
}

/// Whether \p At lets a path pass only if \p Value, or its size, is below a
/// limit in which input has no say.
bool Sources::isBounded(Point At, Place Value) {
  if (const auto *Clamped = At.as<Clamp>())
    return Clamped->Dest == Value && !isInput(At, Clamped->Bound);
  const auto *Tested = At.as<Test>();
  if (!Tested || !Tested->isOrdered())
    return false;
  const bool IsBelow =
      Tested->Holds == Relation::LT || Tested->Holds == Relation::LE;
  const Place Lower = IsBelow ? Tested->Left : Tested->Right;
  return Lower &&
         (Lower == Value ||
          (Lower.isInFrame() &&
           Gauges.before(At, {Lower}).Found.contains({Value, Gauge}))) &&
         !isInput(At, IsBelow ? Tested->Right : Tested->Left);
}

/// Whether each path to \p At has found the size of \p Container to be under a
/// constant.
static bool followsSizeLimit(Point At, Place Container) {
  const auto IsLimit = [&](NodeId Id) {
    const auto *Tested = Point{At.In, Id}.as<Test>();
    return Tested && !Tested->Right &&
           (Tested->Holds == Relation::LT || Tested->Holds == Relation::LE) &&
           llvm::any_of(At.In->statementBefore(Id), [&](Point Each) {
             const auto *Measured = Each.as<Measure>();
             return Measured && Measured->Dest == Tested->Left &&
                    Measured->Container == Container;
           });
  };
  return !At.In->reachableFrom(0, IsLimit)[At.Id];
}

void Sources::askForInput(Point At, Question Asked, History::Reply &Out) {
  const Place Value = Asked.About;
  const auto Follow = [&](Place Source) { Out.Earlier.push_back({Source}); };
  // Returns whether the value is all new.
  const auto FollowPart = [&](Place Dest, Place Source) {
    if (Value.overlaps(Dest))
      Follow(Value.isWithin(Dest) ? Value.rebase(Dest, Source) : Source);
    return Value.isWithin(Dest);
  };
  const auto *Waited = At.as<Wait>();
  const auto *Done = At.as<Deliver>();
  if ((Waited && Value.overlaps(Waited->Dest)) ||
      (Done && Done->Entry->Input != InputKind::None &&
       (Value.overlaps(Done->Dest) || Value.overlaps(Done->Buffer))))
    return Out.Found.push_back({});
  const auto *Copied = At.as<Copy>();
  const auto *Moved = At.as<Move>();
  const auto *Ended = At.as<End>();
  if ((Copied && FollowPart(Copied->Dest, Copied->Source)) ||
      (Moved && FollowPart(Moved->Dest, Moved->Source)) ||
      (Ended && Ended->covers(Value)) || isBounded(At, Value))
    return;

  if (const auto *Derived = At.as<Derive>();
      Derived && Value.overlaps(Derived->Dest))
    Follow(Derived->Source);
  if (const auto *Measured = At.as<Measure>();
      Measured && Measured->Dest == Value)
    Follow(Measured->Container);
  if (const auto *Picked = At.as<Pick>();
      Picked && Value.isWithin(Picked->Dest))
    Follow(Picked->Container);
  // Input has no say in the size of what is filled at fixed positions, or only
  // up to a limit.
  if (const auto *Stored = At.as<Store>();
      Stored && !Stored->IsAtFixedPosition &&
      Value.overlaps(Stored->Container) &&
      !(Value == Stored->Container && followsSizeLimit(At, Value)))
    Follow(Stored->Item);
  if (const auto *Call = At.as<External>();
      Call && (Value.overlaps(Call->Dest) ||
               (!Call->IsHidden &&
                llvm::any_of(Call->Arguments, [&](const Passed &Each) {
                  return Each.mayChange() && Value.overlaps(Each.Object);
                }))))
    for (const Passed &Each : Call->Arguments)
      for (const Place Part : Each.Reach)
        if (!Part.overlaps(Value))
          Follow(Part);
  Follow(Value);
}

Sources::Sources(Core &Facts)
    : Gauges(Facts, {},
             [this](Point At, Question Asked, History::Reply &Out) {
               askForGauges(At, Asked, Out);
             }),
      Inputs(Facts,
             kindsOf<Wait, Deliver, Copy, Move, Derive, Store, External, End,
                     Clamp>(),
             [this](Point At, Question Asked, History::Reply &Out) {
               askForInput(At, Asked, Out);
             }) {}

Condition Sources::conditionOf(Point Test) {
  Condition Result{
      .Gauges = sidesOf(Test), .Consulted = {}, .IsOrdered = isOrdered(Test)};
  for (const Place Side : sidesOf(Test)) {
    if (!Side.isInFrame())
      continue;
    for (const auto &[About, Kind] : Gauges.before(Test, {Side}).Found) {
      Result.IsOrdered |= Kind == Ordered;
      Result.IsOpaque |= Kind == Opaque;
      Result.Claims |= Kind == Claimed;
      if (About)
        (Kind == Gauge ? Result.Gauges : Result.Consulted).push_back(About);
    }
  }
  return Result;
}

Sources::Input Sources::inputOf(const CallPath &Test) {
  Input Result;
  for (const Place Side : sidesOf(Test.leaf())) {
    const History::Answer Past = Inputs.before(Test, {Side});
    Result.IsInput |= !Past.Found.empty();
    Result.DependsOnCaller |= !Past.Open.empty();
  }
  return Result;
}

} // namespace awaitlint

//===--- InvalidatedAcrossAwait.cpp - A member changes meanwhile ----------===//

#include "checks/rules/Rules.h"
#include "checks/rules/invalidated/Reliances.h"
#include "checks/rules/invalidated/Rivals.h"

namespace awaitlint {

using namespace action;

/// How many callers up a parameter is followed to the member that it stands
/// for.
static constexpr unsigned MaxCallerDepth = 2;

using Form = RelianceForm;
using StaleUse = Reliances::Hazard;

static bool harms(const StaleUse &Found, ChangeKind Done) {
  const Form How = Found.Reported.How;
  if (How == Form::Tested)
    return Done == ChangeKind::Reset;
  if (Done == ChangeKind::Overwrite)
    return How == Form::Indirect;
  if (Done != ChangeKind::Insertion || How == Form::View)
    return true;
  const Stability Keeps = *Found.Birth.leaf().as<Pick>()->Keeps;
  return How == Form::Reference
             ? Keeps == Stability::Nothing
             : How != Form::Indirect && Keeps != Stability::Iterators;
}

/// Whether \p In reaches \p At through `this`, or it is a global.
static bool isOfThis(const Function &In, Place At) {
  if (At.hasGlobalRoot())
    return true;
  if (!At.hasRoot(PathStep::Outer) || At.root().number() != In.ClosureParam)
    return false;
  while (In.IsLambda && At.parent() && At.parent().parent())
    At = At.parent();
  return !In.IsLambda || At.name() == "this";
}

/// Finds who changes what \p Found relies on. If that is a parameter, the paths
/// are carried on to a caller that passes a member.
static const Change *findRival(Core &Facts, Rivals &Others, StaleUse &Found,
                               unsigned Depth = 0) {
  const Place Shared = Found.Birth.lift(Found.Born.Shared);
  // An object that is only passed in may be a value that was built for this
  // call. It counts if the reader looks into it itself, and others erase.
  const bool IsOwn = isOfThis(Found.Birth.top().function(), Shared);
  if (IsOwn || !Found.Birth.inner())
    if (const Change *Rival = Others.find(
            Shared, Found.Milestone, Found.Where, [&](ChangeKind Done) {
              return harms(Found, Done) &&
                     (IsOwn || Done != ChangeKind::Insertion);
            }))
      return Rival;
  if (IsOwn || Depth == MaxCallerDepth || !Shared.hasRoot(PathStep::Outer))
    return nullptr;
  for (const Point Call : Facts.callersOf(*Found.Birth.top().In)) {
    StaleUse Lifted = Found;
    for (CallPath *Path : {&Lifted.Birth, &Lifted.Milestone, &Lifted.Where})
      *Path = CallPath(Call, *Path);
    if (const Change *Rival = findRival(Facts, Others, Lifted, Depth + 1)) {
      Found = Lifted;
      return Rival;
    }
  }
  return nullptr;
}

static std::string headline(Form How, const std::string &Name) {
  const std::string Meanwhile =
      " after a suspension, during which another task can ";
  const std::string Invalid = " is used" + Meanwhile + "invalidate it";
  switch (How) {
  case Form::Loop:
    return "this loop over " + Name + " goes on" + Meanwhile +
           "invalidate its iterator";
  case Form::Tested:
    return Name + " is followed" + Meanwhile + "reset it";
  case Form::Iterator:
    return "an iterator into " + Name + Invalid;
  case Form::View:
    return "a view of " + Name + Invalid;
  case Form::Reference:
  case Form::Indirect:
    return "a reference into " + Name + Invalid;
  }
  llvm_unreachable("unknown form");
}

static llvm::StringRef verbFor(ChangeKind Done, Form How) {
  switch (Done) {
  case ChangeKind::Insertion:
    return "adds to it";
  case ChangeKind::Overwrite:
    return "replaces an element";
  case ChangeKind::Removal:
    return "erases from it";
  default:
    return How == Form::Tested ? "resets it" : "replaces it";
  }
}

static llvm::StringRef adviceFor(Form How) {
  if (How == Form::Loop)
    return "loop over a copy, or take an async lock that every writer takes "
           "too";
  if (How == Form::Tested)
    return "test it again after the await, or keep a share of its object in a "
           "local";
  return "copy what is needed before the await, or look it up again afterwards";
}

static Finding describe(const StaleUse &Found, const Change &Rival) {
  const Trail At = Found.Where.trail().inContinuation();
  const Form How = Found.Reported.How;
  Finding Result(At, headline(How, quoted(Found.Birth.spell(Found.Born.Shared),
                                          "a container")));
  if (At.next() && !At.last().function().IsRoutine)
    Result.note(At, How == Form::Loop ? "the loop is here" : "it is used here");
  if (How != Form::Loop)
    Result.note(Found.Birth.trail(),
                How == Form::Tested ? "it is tested here" : "it is taken here");
  if (!Found.Milestone.top().function().IsRoutine)
    Result.note(Found.Milestone.top().event().Loc, "the task suspends here");
  const Function &Writer = Rival.Path.top().function();
  Result.note(Rival.Path.trail(),
              quoted(Writer.IsLambda ? "" : Writer.Name, "a lambda") + " " +
                  verbFor(Rival.How, How) + " here");
  Result.advise({}, adviceFor(How));
  if (How == Form::Loop)
    Result.Fix = Found.Birth.trail().last().rewrite(RewriteKind::CopyRange);
  return Result;
}

Findings checkInvalidatedAcrossAwait(Core &Facts) {
  Reliances Marks(Facts);
  Rivals Others(Facts);
  std::vector<StaleUse> Uses = Marks.hazards();
  // One finding stands for all that follow from one lookup: the loop, or else
  // the first use.
  llvm::sort(Uses, [](const StaleUse &Left, const StaleUse &Right) {
    return std::pair(Left.Reported.How != Form::Loop, Left.Where.top().Id) <
           std::pair(Right.Reported.How != Form::Loop, Right.Where.top().Id);
  });
  llvm::DenseSet<const Event *> Reported;
  Findings Found;
  for (StaleUse &Each : Uses) {
    const Event *Lookup = &Each.Birth.top().event();
    if (!Each.Milestone || Reported.contains(Lookup))
      continue;
    const Change *Rival = findRival(Facts, Others, Each);
    // Not for a view: a buffer among the elements is mostly one task's own.
    if (!Rival && Each.Birth.leaf().is<Pick>()) {
      Each.Born.Shared = nameInContainer(Each.Birth.leaf(), Each.Born.Shared);
      Rival = findRival(Facts, Others, Each);
    }
    if (Rival) {
      Reported.insert(Lookup);
      Found.push_back(describe(Each, *Rival));
    }
  }
  return Found;
}

} // namespace awaitlint

//===--- Action.cpp - What a function does to which object ----------------===//

#include "checks/core/Action.h"
#include "checks/core/Bindings.h"
#include "checks/graph/Members.h"

namespace awaitlint {

using namespace action;

bool End::covers(Place At) const {
  if (Whole)
    return At.isWithin(Whole);
  return (At.hasRoot(PathStep::Local) && At.root().number() >= FirstLocal) ||
         (How == Ending::Function && At.hasRoot(PathStep::Param));
}

Place End::survivor(Place At) const {
  if (!covers(At))
    return At;
  for (const Renaming &Each : Renamings)
    if (At.isWithin(Each.From))
      At = At.rebase(Each.From, Each.To);
  return covers(At) ? Place() : At;
}

void forEachOperand(const Action &What, llvm::function_ref<void(Place)> Visit) {
  const auto Each = [&]<typename Kind>(const Kind &Done) {
    if constexpr (llvm::is_one_of<Kind, Copy, Move>::value) {
      Visit(Done.Source);
    } else if constexpr (llvm::is_one_of<Kind, Measure, Pick>::value) {
      Visit(Done.Container);
    } else if constexpr (std::is_same_v<Kind, Address>) {
      Visit(Done.Target);
    } else if constexpr (std::is_same_v<Kind, Invoke>) {
      for (const Bindings::Pair &Bound : Done.Names->pairs())
        Visit(Bound.InCaller);
    } else if constexpr (std::is_same_v<Kind, External>) {
      for (const Passed &Given : Done.Arguments)
        llvm::for_each(Given.Reach, Visit);
    } else if constexpr (std::is_same_v<Kind, Wait>) {
      llvm::for_each(Done.Reach, Visit);
    } else if constexpr (std::is_same_v<Kind, Start>) {
      llvm::for_each(Done.Reach, Visit);
    } else if constexpr (std::is_same_v<Kind, Apply>) {
      Visit(Done.Subject);
    } else if constexpr (std::is_same_v<Kind, Lose>) {
      Visit(Done.Loser->Holder);
    } else if constexpr (!llvm::is_one_of<Kind, Assign, End, Make, Deliver,
                                          Take, Decide, Open>::value) {
      forEachMember<Place>(Done, Visit);
    }
  };
  std::visit(Each, What);
}

bool mentions(const Action &What, Place At) {
  bool Found = false;
  forEachOperand(What, [&](Place Each) { Found |= Each == At; });
  return Found;
}

bool hides(const Action &What, Place At) {
  if (const auto *Exposed = std::get_if<Expose>(&What))
    return At == Exposed->Object;
  const auto *Given = std::get_if<Escape>(&What);
  return Given && At.isWithin(Given->Object);
}

bool reads(const Action &What, Place At) {
  if (const auto *Call = std::get_if<Invoke>(&What))
    // A callee that gets all of it shows itself what it reads.
    return Call->Names->passes(At) && Call->Names->toCallee(At).empty();
  static const ActionKinds Readers =
      kindsOf<Copy, Move, Derive, Measure, Test, Step, Store, External, Wait>();
  bool Found = false;
  if (Readers[What.index()])
    forEachOperand(What, [&](Place Each) { Found |= Each.overlaps(At); });
  return Found;
}

void forEachPlace(const Action &What, llvm::function_ref<void(Place)> Visit) {
  forEachOperand(What, Visit);
  const auto Each = [&]<typename Kind>(const Kind &Done) {
    if constexpr (std::is_same_v<Kind, Start>) {
      Visit(Done.Handle);
      Visit(Done.Group);
    } else {
      forEachMember<Place>(Done, Visit);
    }
  };
  std::visit(Each, What);
}

Places followedBy(const Action &What) {
  Places Followed;
  Place Object;
  if (const auto *Used = std::get_if<Use>(&What)) {
    Object = Used->Object;
    if (Used->Pointer)
      Followed.push_back(Used->Pointer);
  } else if (const auto *Taken = std::get_if<Address>(&What)) {
    Object = Taken->Target;
  }
  for (; Object && Object.step() != PathStep::Deref; Object = Object.parent())
    if (Object.step() == PathStep::Content)
      Followed.push_back(Object.parent());
  return Followed;
}

/// The same for both, as long as nothing is moved.
static Place followName(Place At, const Action &What) {
  if (const auto *Ended = std::get_if<End>(&What))
    return Ended->survivor(At);
  // An iterator now leads to another object.
  if (const auto *Stepped = std::get_if<Step>(&What))
    if (At.isWithin(Stepped->Counter) &&
        At.derefs() > Stepped->Counter.derefs())
      return {};
  return At;
}

Place followValue(Place At, const Action &What) {
  if (const auto *Moved = std::get_if<Move>(&What))
    return At.isWithin(Moved->Source) ? At.rebase(Moved->Source, Moved->Dest)
                                      : At;
  if (const auto *Stored = std::get_if<Store>(&What))
    return At.isWithin(Stored->Item) ? Stored->Container.element() : At;
  if (const auto *Lost = std::get_if<Forget>(&What))
    return At.isWithin(Lost->Object) ? Place() : At;
  return followName(At, What);
}

Place followObject(Place At, const Action &What) {
  if (const auto *Moved = std::get_if<Move>(&What))
    return At.isWithin(Moved->Source) && isIndirectPart(At, Moved->Source)
               ? At.rebase(Moved->Source, Moved->Dest)
               : At;
  if (const auto *Stored = std::get_if<Store>(&What))
    return At.isWithin(Stored->Item) ? Place() : At;
  return followName(At, What);
}

} // namespace awaitlint

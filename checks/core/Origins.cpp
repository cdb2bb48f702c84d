//===--- Origins.cpp - Where an object was made ---------------------------===//

#include "checks/core/Origins.h"

namespace awaitlint {

using namespace action;

namespace {
/// What is found is a count up to MaxCount, or one of the others.
enum Found : uint8_t { MaxCount = 2, Uncounted, Shared, Foreign };
} // namespace

/// The constant that the library's constructor at \p At gets first.
static unsigned countAt(Point At) {
  const llvm::ArrayRef<Passed> Given = At.as<External>()->Arguments;
  for (; Given.size() > 1 && At.Id != 0 && !At.is<End>(); --At.Id)
    if (const auto *Set = At.as<Assign>(); Set && Set->Dest == Given[1].Value)
      return std::clamp<int64_t>(Set->Value, 0, MaxCount);
  return Uncounted;
}

static bool shares(Point At, Place Object) {
  const auto *Call = At.as<External>();
  bool Result = false;
  if (At.is<Share, Expose, Escape, Forget, Start, Store>() ||
      (Call && Call->IsHidden))
    forEachOperand(At.action(),
                   [&](Place Each) { Result |= Object.isWithin(Each); });
  return Result;
}

static void askForOrigin(Point At, Question Asked, History::Reply &Out) {
  Place &Object = Asked.About;
  const auto *Call = At.as<External>();
  if (Call && Object.isWithin(Call->Dest))
    return Out.Found.push_back({{},
                                Call->IsHidden || Object != Call->Dest
                                    ? unsigned(Foreign)
                                    : countAt(At)});
  if (const auto *Made = At.as<Allocate>(); Made && Made->Object == Object)
    Out.Found.push_back({{}, Uncounted});
  if (shares(At, Object))
    Out.Found.push_back({{}, Shared});
  if (const auto *Moved = At.as<Move>(); Moved && Object.isWithin(Moved->Dest))
    Object = Object.rebase(Moved->Dest, Moved->Source);
  else if (const auto *Ended = At.as<End>())
    for (const Renaming &Each : llvm::reverse(Ended->Renamings))
      if (Object.isWithin(Each.To))
        Object = Object.rebase(Each.To, Each.From);
  Out.Earlier.push_back(Asked);
}

Origins::Origins(Core &Facts)
    : Past(Facts,
           kindsOf<External, Allocate, Share, Expose, Escape, Forget, Start,
                   Store, Move>(),
           askForOrigin) {}

Origin Origins::of(const CallPath &Path, Place Object) {
  const History::Answer Answer = Past.before(Path, {Object});
  Origin Result{.IsShared = Answer.has(Shared)};
  if (Answer.Found.empty() || !Answer.Open.empty() || Answer.has(Foreign))
    return Result;
  const unsigned Least = Answer.Found.begin()->Kind;
  Result.IsInSight = Least <= Uncounted;
  if (Least <= MaxCount && !Answer.has(Uncounted))
    Result.Count = Least;
  return Result;
}

} // namespace awaitlint

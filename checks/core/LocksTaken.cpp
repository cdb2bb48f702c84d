//===--- LocksTaken.cpp - The async locks before a point ------------------===//

#include "checks/core/LocksTaken.h"

namespace awaitlint {

using namespace action;

static constexpr unsigned MaxCallerDepth = 3;

/// A channel that serves as a lock carries no more than a number. The last
/// argument may be a completion token.
static bool sendsData(const CallSite *Send) {
  return Send && Send->Arguments.size() > 2 &&
         llvm::any_of(llvm::ArrayRef(Send->Arguments).drop_front().drop_back(),
                      [](const Argument &Each) {
                        return Each.Type != Shape::Scalar &&
                               Each.Type != Shape::Count;
                      });
}

static void selectTake(Point At, Occurrences::List &Found) {
  const bool IsShared =
      At.site() && At.site()->Entry && At.site()->Entry->IsShared;
  if (const auto *Taken = At.as<Take>();
      Taken && Taken->What != Unit::Item &&
      !(Taken->What == Unit::Slot && sendsData(At.site())))
    Found.push_back({CallPath(At), Taken->Pool, {}, IsShared});
  else if (const auto *Step = At.as<Operation>(); Step && Step->Entry->Locks)
    Found.push_back({CallPath(At), Step->Object, {}, IsShared});
}

bool LocksTaken::exclude(const Set &Left, const Set &Right) {
  return llvm::any_of(Left, [&](const auto &Each) {
    const auto [Lock, IsShared] = Each;
    return Right.contains({Lock, false}) ||
           (!IsShared && Right.contains({Lock, true}));
  });
}

LocksTaken::LocksTaken(Core &Facts, ClassIndex &Index)
    : Facts(Facts), Index(Index), Takes(Facts, kindsOf<Take, Operation>(),
                                        selectTake, {.KeepsNameless = true}) {}

LocksTaken::Set LocksTaken::before(const CallPath &Path) {
  Set Found;
  CallPath Above;
  for (CallPath Rest = Path; Rest; Rest = Rest.inner()) {
    const Point Here = Rest.top();
    Above = Above ? Above.then(CallPath(Here)) : CallPath(Here);
    for (const Point At : Here.In->points({0, Here.Id})) {
      if (At.node().IsInPreview || At.node().TaskDepth > Here.node().TaskDepth)
        continue;
      for (const Occurrence &Each : Takes.at(At)) {
        Place Member = Index.memberOf(Above.lift(Each.Object));
        if (!Member)
          Member = Index.memberOf(Each.Object);
        Found.emplace(Member ? Member : Facts.nowhere(), Each.Kind != 0);
      }
    }
  }
  return Found;
}

void LocksTaken::addCallers(const Flow &Callee, unsigned Depth, Set &Found) {
  if (Depth == MaxCallerDepth)
    return;
  for (const Point Call : Facts.callersOf(Callee)) {
    Found.merge(before(CallPath(Call)));
    addCallers(*Call.In, Depth + 1, Found);
  }
}

LocksTaken::Set LocksTaken::around(const CallPath &Path) {
  Set Found = before(Path);
  addCallers(*Path.top().In, 0, Found);
  return Found;
}

} // namespace awaitlint

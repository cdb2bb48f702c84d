//===--- Footprint.cpp - The objects that a callee mentions ---------------===//

#include "checks/core/Footprint.h"

namespace awaitlint {

const Footprint::Index &Footprint::indexOf(const Flow &In) {
  const auto [Slot, IsNew] = Indexes.try_emplace(&In);
  Index &Found = Slot->second;
  if (!IsNew)
    return Found;
  for (const Node &Each : In.Nodes) {
    if (Each.IsInPreview)
      continue;
    if (const auto *Call = std::get_if<action::Invoke>(&Each.What))
      Found.Calls.push_back(Call);
    else if (Counted[Each.What.index()])
      forEachPlace(Each.What, [&](Place At) {
        if (!isInInterface(At) || !Found.Mentioned.insert(At).second)
          return;
        while (At && Found.Around.insert(At).second)
          At = At.parent();
      });
  }
  return Found;
}

bool Footprint::mentions(const Flow &In, Place At) {
  return Answers.get({&In, At}, [&](bool &Answer) {
    if (Answer)
      return false;
    const Index &Own = indexOf(In);
    Answer = Own.Around.contains(At);
    for (Place Whole = At; Whole && !Answer; Whole = Whole.parent())
      Answer = Own.Mentioned.contains(Whole);
    Answer = Answer || llvm::any_of(Own.Calls, [&](const action::Invoke *Call) {
               return bool(nameIn(*Call, At));
             });
    return Answer;
  });
}

Place Footprint::nameIn(const action::Invoke &Call, Place At) {
  for (const Place Name : Call.Names->toCallee(At))
    // The callee ends a parameter, if it does nothing else with it.
    if (!Name.hasRoot(PathStep::Nowhere) &&
        ((Name.hasRoot(PathStep::Param) && Name.derefs() == 0) ||
         mentions(*Call.Callee, Name)))
      return Name;
  return {};
}

} // namespace awaitlint

//===--- CallSite.cpp - What is known of a call ---------------------------===//

#include "checks/graph/CallSite.h"

namespace awaitlint {

std::optional<unsigned> argumentNumber(ArgumentRef Ref, bool HasObject,
                                       size_t Count) {
  size_t Number = HasObject ? 0 : 1;
  if (Ref.From == ArgumentRef::This)
    Number = 0;
  else if (Ref.From == ArgumentRef::Last)
    Number = Count - 1;
  else if (Ref.From == ArgumentRef::Position)
    Number = size_t{Ref.Index} + 1;
  if (Number >= Count || (Number == 0 && !HasObject))
    return std::nullopt;
  return Number;
}

std::optional<unsigned> CallSite::numberOf(ArgumentRef Ref) const {
  if (!Ref)
    return std::nullopt;
  return argumentNumber(Ref, bool(Arguments.front().At), Arguments.size());
}

bool CallSite::isBufferSequence(const Argument &Given) const {
  return Entry && !Entry->Copies && Entry->Flow != Direction::Both &&
         Entry->Takes == Unit::None && Given.Role == TypeRole::Tuple;
}

std::optional<unsigned> CallSite::subject() const {
  return argumentNumber(Entry ? Entry->Object : ArgumentRef(),
                        bool(Arguments.front().At), Arguments.size());
}

} // namespace awaitlint

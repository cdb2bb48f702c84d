//===--- ClassIndex.h - What other functions do to a member -----*- C++ -*-===//
//
// A check that asks what another task may do during a suspension finds the
// other party here. Only the functions that name a member are resolved, and
// only once a check asks about it.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_CORE_CLASSINDEX_H
#define AWAITLINT_CHECKS_CORE_CLASSINDEX_H

#include "checks/core/Occurrences.h"

namespace awaitlint {

enum class ChangeKind : uint8_t {
  Insertion,
  /// An element takes the place of another.
  Overwrite,
  /// Elements leave a container.
  Removal,
  /// It is given another value.
  Replacement,
  /// A pointer or an optional becomes empty, or its object is deleted.
  Reset,
};

struct Change {
  CallPath Path;
  /// In the names of the top of the path.
  Place Object;
  ChangeKind How;
};

/// The object of which \p At is a member. Null if it is none, or if the object
/// ends with the function that runs.
Place ownerOf(Place At);

/// The way to \p Object through the member in which it was looked up before
/// \p At, or null if it lies in no element of a member.
Place nameInContainer(Point At, Place Object);

/// Whether \p At is \p Member of some object.
bool isMember(Place At, Place Member);

/// Whether \p Graph has the name of a function that runs before its object is
/// in use, as a constructor does.
bool isSetUp(const Function &Graph);

class ClassIndex {
public:
  explicit ClassIndex(Core &Facts);

  /// \p At as a global, or as a member of any object of its class: its steps
  /// from the object on, behind Nowhere. Null if it is neither.
  Place memberOf(Place At);

  /// The functions that name \p Member, and may change or wait for it.
  std::vector<const Flow *> usersOf(Place Member);
  /// The member functions of \p Class that make or start work.
  std::vector<const Flow *> workersOf(unsigned Class);

  /// The changes among \p Nodes, also in callees and in the tasks they start.
  std::vector<Change> changesIn(const Flow &In, Span Nodes);
  /// Those that the users of \p Member make to it, constructors and destructors
  /// apart.
  const std::vector<Change> &changesOf(Place Member);
  /// Those by which a member lets go of objects of \p Class.
  std::vector<Change> endingsOf(unsigned Class);

private:
  std::vector<const Flow *> flowsUnder(unsigned Number);

  Core &Facts;
  Occurrences Changes;
  std::map<Place, std::vector<Change>> ByMember;
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_CORE_CLASSINDEX_H

//===--- Event.h - What a lowered function does -----------------*- C++ -*-===//
//
// Events are plain values: nothing here points into the AST. An event that
// writes Dest initialises it, so an assignment destroys the old value first.
//
//===----------------------------------------------------------------------===//

#ifndef AWAITLINT_CHECKS_GRAPH_EVENT_H
#define AWAITLINT_CHECKS_GRAPH_EVENT_H

#include "checks/graph/CallSite.h"
#include <variant>

namespace awaitlint {

enum class Relation : uint8_t { EQ, NE, LT, GE, GT, LE };

constexpr Relation opposite(Relation Holds) {
  using enum Relation;
  constexpr Relation Opposites[] = {NE, EQ, GE, LT, LE, GT};
  return Opposites[static_cast<unsigned>(Holds)];
}

/// The relation with its sides swapped.
constexpr Relation mirrored(Relation Holds) {
  using enum Relation;
  constexpr Relation Mirrors[] = {EQ, NE, GT, LE, LT, GE};
  return Mirrors[static_cast<unsigned>(Holds)];
}

namespace event {

/// An optional holds 0 or 1, and a variant its index.
struct Assign {
  Place Dest;
  int64_t Value = 0;
};

struct Copy {
  Place Dest;
  Place Source;
  Shape Type = Shape::Object;
  /// Dest shares the ownership of its pointee.
  bool IsShared = false;
};

struct Move {
  Place Dest;
  Place Source;
  Shape Type = Shape::Object;
};

/// Dest = &Target.
struct Address {
  Place Dest;
  Place Target;
  bool IsShared = false;
  /// Target is a container, and Dest shows its elements.
  bool IsView = false;
};

/// Dest, if there is one, is computed from Source among other things.
struct Derive {
  Place Dest;
  Place Source;
  Shape Type = Shape::Object;
};

/// Dest is the size of Container.
struct Measure {
  Place Dest;
  Place Container;
};

/// Dest becomes the lesser of itself and Bound.
struct Clamp {
  Place Dest;
  Place Bound;
};

enum class Lookup : uint8_t {
  Reference,
  /// The same, to an element that is added if it is missing.
  Insertion,
  Iterator,
  /// The element of one round of a loop over the container.
  Round,
};

/// Dest is some element of Container.
struct Pick {
  Place Dest;
  Place Container;
  bool IsOwned = false;
  Lookup How = Lookup::Reference;
  /// None unless a model calls it a container.
  std::optional<Stability> Keeps = {};
};

/// A number, an iterator or the size of a container goes up or down.
struct Step {
  Place Counter;
  /// 0 if the direction is unknown.
  int64_t By = 0;
  bool IsNumber = false;
};

struct Store {
  Place Container;
  Place Item;
  bool IsAtFixedPosition = false;
  /// It takes the place of an element that is there.
  bool Overwrites = false;
};

/// Calling Dest runs Body.
struct Closure {
  Place Dest;
  FunctionId Body = NoFunction;
};

/// Object is on the heap, and one shared pointer owns it.
struct Allocate {
  Place Object;
};

/// Destructor runs when Object ends.
struct Own {
  Place Object;
  FunctionId Destructor = NoFunction;
};

/// From here on, Object must be closed before it ends.
struct Open {
  Place Object;
  /// An index into Function::Closables.
  unsigned Closable = 0;
};

/// Ends the value of Object, but not its storage.
struct Destroy {
  Place Object;
  /// A constant takes its place.
  bool IsReset = false;
  /// It holds no pointer, task or other object.
  bool IsNumber = false;
};

/// Ends the locals from number FirstLocal on.
struct EndScope {
  unsigned FirstLocal = 0;
  bool Unwinds = false;
};

struct Lock {
  /// A guard, or a bare mutex.
  Place Holder;
  bool IsGuard = false;
  /// False for an unlock.
  bool Locks = true;
  /// The thread would not have waited for it.
  bool IsTry = false;
};

/// Goes on only if Left stands in Holds to Right, or else to Value.
struct Test {
  Place Left;
  Relation Holds = Relation::EQ;
  int64_t Value = 0;
  Place Right = {};
  /// Left is a future. If it is 0 it has failed, and its failure must be taken.
  bool AsksIfFailed = false;

  bool isForZero() const {
    return Holds == Relation::EQ && Value == 0 && !Right;
  }
  bool isOrdered() const {
    return Holds != Relation::EQ && Holds != Relation::NE;
  }
};

struct Call {
  Place Dest;
  Shape Type = Shape::Object;
  /// An index into Function::Calls.
  unsigned Site = 0;
};

struct Await {
  Place Dest;
  Place Operand;
  /// An index into Function::Awaits.
  unsigned Site = 0;
};

struct Throw {
  /// An index into Function::Types, if the type is known.
  std::optional<unsigned> Type = {};
  /// It is made from an error code.
  bool IsStatus = false;
  /// Its type says that the program is not meant to get here.
  bool IsAssertion = false;
};

/// Goes on only if the exception may be of the type, or else may not be.
struct Catch {
  std::optional<unsigned> Type;
  bool Matches = true;
  /// The type is the user's, so no library throws it.
  bool IsOwn = false;
};

/// A `continue`, or a return from a function that has Closables.
struct Leave {};

/// The back edge of a loop.
struct Repeat {
  /// An index into Function::Loops.
  unsigned Loop = 0;
};

using Any =
    std::variant<Assign, Copy, Move, Address, Derive, Measure, Clamp, Pick,
                 Step, Store, Closure, Allocate, Own, Open, Destroy, EndScope,
                 Lock, Test, Call, Await, Throw, Catch, Leave, Repeat>;

} // namespace event

struct Event {
  clang::SourceLocation Loc;
  event::Any What;

  template <typename Kind> const Kind *as() const {
    return std::get_if<Kind>(&What);
  }
};

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_GRAPH_EVENT_H

// Describes your own coroutine library to awaitlint.
//
// Each macro gives a class or a function a role, and takes that role's keys in
// the YAML of a model file (see docs/models.md):
//
//   template <class T> class AWAITLINT_TASK(start: eager, drop: detaches) job;
//
//   AWAITLINT_OPERATION(grade: partial, direction: read)
//   job<void> read_exact(stream &from, std::span<std::byte> into);
//
// The macros never change the generated code, and vanish under other compilers.

#ifndef AWAITLINT_ANNOTATIONS_H
#define AWAITLINT_ANNOTATIONS_H

// Only awaitlint and Clang's analysis tools pass, so a build sees no attribute.
#ifdef __clang__
#if defined(__clang_analyzer__) || __has_attribute(awaitlint_reads_annotations)
#define AWAITLINT_DETAIL_ENTRY(role, keys)                                     \
  [[clang::annotate("awaitlint {role: " role ", " keys "}")]]
#endif
#endif
#ifndef AWAITLINT_DETAIL_ENTRY
#define AWAITLINT_DETAIL_ENTRY(role, keys)
#endif

/// Any role by its name in a model file: AWAITLINT_ROLE("optional").
#define AWAITLINT_ROLE(role, ...) AWAITLINT_DETAIL_ENTRY(role, #__VA_ARGS__)

// On a class, between `class` and its name.

/// A coroutine's return type, a future, or the handle of running work.
#define AWAITLINT_TASK(...) AWAITLINT_DETAIL_ENTRY("task", #__VA_ARGS__)
/// Owns the tasks that are spawned into it.
#define AWAITLINT_GROUP(...) AWAITLINT_DETAIL_ENTRY("group", #__VA_ARGS__)
/// Gives a permit back when it is destroyed.
#define AWAITLINT_PERMIT() AWAITLINT_DETAIL_ENTRY("permit", "")
/// A mutex that blocks threads.
#define AWAITLINT_MUTEX() AWAITLINT_DETAIL_ENTRY("mutex", "")
/// Holds a mutex that blocks threads.
#define AWAITLINT_GUARD() AWAITLINT_DETAIL_ENTRY("guard", "")

// On a function, before its declaration.

/// A read, write, receive or wait, with what it costs to cancel it.
#define AWAITLINT_OPERATION(...)                                               \
  AWAITLINT_DETAIL_ENTRY("operation", #__VA_ARGS__)
/// Waits for the first of its operands.
#define AWAITLINT_RACE(...) AWAITLINT_DETAIL_ENTRY("race", #__VA_ARGS__)
/// Waits for its operand or a deadline.
#define AWAITLINT_TIMEOUT(...) AWAITLINT_DETAIL_ENTRY("timeout", #__VA_ARGS__)
/// Waits for all of its operands.
#define AWAITLINT_JOIN(...) AWAITLINT_DETAIL_ENTRY("join", #__VA_ARGS__)
/// Wraps work; awaiting the wrapper awaits the work.
#define AWAITLINT_ADAPTER(...) AWAITLINT_DETAIL_ENTRY("adapter", #__VA_ARGS__)
/// Starts work in the background.
#define AWAITLINT_SPAWN(...) AWAITLINT_DETAIL_ENTRY("spawn", #__VA_ARGS__)
/// Stops the work behind a handle.
#define AWAITLINT_ABORT(...) AWAITLINT_DETAIL_ENTRY("abort", #__VA_ARGS__)
/// Returns a second handle that can stop the work.
#define AWAITLINT_ABORT_HANDLE(...)                                            \
  AWAITLINT_DETAIL_ENTRY("abort-handle", #__VA_ARGS__)
/// Lets the work behind a handle run on, on purpose.
#define AWAITLINT_DETACH(...) AWAITLINT_DETAIL_ENTRY("detach", #__VA_ARGS__)
/// Removes finished tasks from a group.
#define AWAITLINT_REAP(...) AWAITLINT_DETAIL_ENTRY("reap", #__VA_ARGS__)
/// Ends the use of a stream or channel.
#define AWAITLINT_CLOSE(...) AWAITLINT_DETAIL_ENTRY("close", #__VA_ARGS__)
/// Waits until a service can take a call, and reserves that call.
#define AWAITLINT_READY(...) AWAITLINT_DETAIL_ENTRY("ready", #__VA_ARGS__)
/// Calls a service, which spends the reservation.
#define AWAITLINT_CALL(...) AWAITLINT_DETAIL_ENTRY("call", #__VA_ARGS__)
/// Makes the calling thread wait.
#define AWAITLINT_BLOCKS(...) AWAITLINT_DETAIL_ENTRY("blocks", #__VA_ARGS__)

#endif // AWAITLINT_ANNOTATIONS_H

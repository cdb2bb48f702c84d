//===--- Keywords.h - How a model spells each enumerator --------*- C++ -*-===//

#ifndef AWAITLINT_CHECKS_MODEL_KEYWORDS_H
#define AWAITLINT_CHECKS_MODEL_KEYWORDS_H

#include "checks/model/Entries.h"
#include <array>
#include <string_view>

namespace awaitlint {

/// The words for an enumeration, in the order of its enumerators.
template <typename Enum> inline constexpr std::nullptr_t Keywords = nullptr;

template <typename... Words> constexpr auto keywords(const Words &...Word) {
  return std::array{std::string_view(Word)...};
}

template <>
inline constexpr auto Keywords<TypeRole> =
    keywords("none", "task", "immediate", "group", "permit", "stop-token",
             "deadline-token", "status-token", "failure", "result", "assertion",
             "hop", "thread", "event-loop", "pool", "any-executor", "strand",
             "mutex", "guard", "defer-tag", "try-tag", "adopt-tag", "optional",
             "unique-pointer", "shared-pointer", "view", "variant", "tuple",
             "container", "callable", "scope-guard", "scalar", "status",
             "empty-tag", "in-place-tag");
static_assert(Keywords<TypeRole>.size() == size_t(TypeRole::InPlaceTag) + 1);

template <>
inline constexpr auto Keywords<FunctionRole> = keywords(
    "none", "operation", "race", "timeout", "join", "bundle", "adapter",
    "spawn", "abort", "abort-handle", "detach", "enter", "reap", "close",
    "immediate", "status-sink", "non-blocking", "no-effect", "token", "resume",
    "forever", "always", "pool", "ready", "call", "lock", "try-lock", "unlock",
    "owns-lock", "disown-lock", "blocks", "spins", "same", "address", "content",
    "content-address", "truth", "lacks", "value", "get", "get-if", "holds",
    "element", "size", "is-empty", "per-thread", "clamp", "tie", "iterator",
    "make", "emplace", "assign", "swap", "exchange", "step", "store", "remove",
    "resize", "clear", "invoke", "chain", "repeat", "visit");
static_assert(Keywords<FunctionRole>.size() == size_t(FunctionRole::Visit) + 1);

template <>
inline constexpr auto Keywords<CancelGrade> =
    keywords("stateless", "buffered", "consuming", "partial", "poisoning");
template <>
inline constexpr auto Keywords<FixKind> =
    keywords("twin", "hop", "closure", "continuation", "guard", "share");
template <>
inline constexpr auto Keywords<TaskStart> = keywords("lazy", "eager");
template <>
inline constexpr auto Keywords<TaskAwait> =
    keywords("once", "value-once", "rvalue-once", "repeatable", "shared");
template <>
inline constexpr auto Keywords<TaskDrop> = keywords("cancels", "detaches");
template <>
inline constexpr auto Keywords<Direction> = keywords("both", "read", "write");
template <>
inline constexpr auto Keywords<InputKind> =
    keywords("none", "message", "connection");
template <>
inline constexpr auto Keywords<Unit> =
    keywords("none", "permit", "slot", "item");
template <>
inline constexpr auto Keywords<LoserFate> =
    keywords("cancelled", "destroyed", "detached", "kept");
template <>
inline constexpr auto Keywords<ResultFate> =
    keywords("discarded", "returned", "atomic");
template <>
inline constexpr auto Keywords<OutcomeForm> = keywords(
    "unknown", "index", "pair", "order", "each", "optional", "error", "throws");
template <>
inline constexpr auto Keywords<Wrapper> = keywords("none", "optional", "tuple");
template <>
inline constexpr auto Keywords<LossCondition> =
    keywords("never", "on-threads", "if-shared", "always");

template <>
inline constexpr auto Keywords<Stability> =
    keywords("nothing", "references", "iterators");

template <>
inline constexpr auto Keywords<RoundCount> =
    keywords("range", "endless", "until-result");

template <>
inline constexpr auto Keywords<UnlistedCall> = keywords("wait", "work");

template <>
inline constexpr auto Keywords<Runnable> =
    keywords("anything", "callable", "coroutine");

template <typename Enum>
concept HasKeywords = requires { Keywords<Enum>.size(); };

template <HasKeywords Enum> constexpr std::string_view keyword(Enum Value) {
  return Keywords<Enum>[static_cast<size_t>(Value)];
}

} // namespace awaitlint

#endif // AWAITLINT_CHECKS_MODEL_KEYWORDS_H

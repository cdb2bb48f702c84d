"""Thread locks and their guards.

Each acquisition has a mutex of its own, so that no run blocks its one thread.
"""

from ..tree import Block, Parts
from .builder import Builder, Rule
from .calls import helper
from .control import pause
from .scope import Kind, Scope, Variable

GUARD = "std::unique_lock<std::mutex>"
TRIED_GUARD = "std::unique_lock<std::timed_mutex>"


def declare_guard(b: Builder, scope: Scope) -> Variable:
    guard = Variable(Kind.GUARD, b.name("guard"), GUARD, f"{GUARD}(in.mutex())")
    match b.weighted({"lock": 4, "defer": 3, "empty": 1, "adopt": 1, "returned": 1}):
        case "lock":
            lines = [f"std::unique_lock {guard.name}(in.mutex());"]
        case "defer":
            lines = [f"std::unique_lock {guard.name}(in.mutex(), std::defer_lock);"]
        case "empty":
            lines = [f"{GUARD} {guard.name};"]
        case "adopt":
            mutex = b.name("mutex")
            lines = [
                f"std::mutex& {mutex} = in.mutex();",
                f"{mutex}.lock();",
                f"std::unique_lock {guard.name}({mutex}, std::adopt_lock);",
            ]
        case _:
            maker = b.name("acquire")
            defer = ", std::defer_lock" if b.chance(0.3) else ""
            made = f"return {GUARD}(in.mutex(){defer});"
            b.define(f"{GUARD} {maker}(Input& in) {{", made, "}")
            lines = [f"auto {guard.name} = {maker}(in);"]
    return b.declare(scope, guard, *lines)


def declare_tried_guard(b: Builder, scope: Scope) -> Variable:
    fresh = f"{TRIED_GUARD}({b.ask('busy_mutex')}, std::try_to_lock)"
    guard = Variable(Kind.TRIED_GUARD, b.name("guard"), TRIED_GUARD, fresh)
    return b.declare(scope, guard)


def declare_optional_guard(b: Builder, scope: Scope) -> Variable:
    name = b.name("guard")
    if b.chance(0.6):
        type, fill = f"std::optional<{GUARD}>", f"{name}.emplace(in.mutex());"
    else:
        type = f"std::unique_ptr<{GUARD}>"
        fill = f"{name} = std::make_unique<{GUARD}>(in.mutex());"
    guard = Variable(Kind.OPTIONAL_GUARD, name, type, fill)
    return b.declare(scope, guard, f"{type} {name};")


def section(b: Builder, scope: Scope) -> Block:
    """A few statements, which often suspend."""
    inner = scope.nested()
    if b.chance(0.4):
        pause(b, inner)
    return b.fill(inner, 0, 2 if b.may_nest(scope) else 0)


def scoped_guard(b: Builder, scope: Scope) -> None:
    name, mutex = b.name("guard"), b.name("mutex")
    lines = b.choose(
        [
            [f"std::mutex {mutex};", f"std::lock_guard {name}({mutex});"],
            [f"const std::lock_guard<std::mutex> {name}(in.mutex());"],
            [f"std::scoped_lock {name}(in.mutex(), in.mutex());"],
            [f"std::shared_lock {name}(in.shared_mutex());"],
            [f"Hold {name}(in.mutex());"],
        ]
    )
    b.add(scope, "{", *lines, section(b, scope), "}")


def unlock_and_relock(b: Builder, scope: Scope) -> None:
    """Nothing else touches this guard, so `lock` and `unlock` need no test."""
    name, flag = b.name("guard"), b.name("flag")
    deferred, conditional = b.chance(0.3), b.chance(0.4)
    tag = ", std::defer_lock" if deferred else ""
    parts: Parts = [
        f"const bool {flag} = {b.ask('flip')};" if conditional else "",
        f"std::unique_lock {name}(in.mutex(){tag});",
    ]
    for step in ["lock", "unlock", "lock"][not deferred:][: b.random.randint(1, 2)]:
        parts.append(f"if ({flag}) " * conditional + f"{name}.{step}();")
        if conditional and b.chance(0.5):
            test = b.choose([flag, f"!{flag}"])
            parts += [f"if ({test}) {{", section(b, scope), "}"]
        else:
            parts.append(section(b, scope))
    b.add(scope, "{", *parts, "}")


def bare_lock(b: Builder, scope: Scope) -> None:
    mutex = b.name("mutex")
    held: Parts = [section(b, scope), f"{mutex}.unlock();"]
    if b.chance(0.6):
        b.add(scope, f"std::mutex& {mutex} = in.mutex();", f"{mutex}.lock();", *held)
        return
    head = [f"auto& {mutex} = {b.ask('busy_mutex')};", f"if ({mutex}.try_lock()) {{"]
    b.add(scope, *head, *held, "} else {", section(b, scope), "}")


def any_guard(b: Builder, scope: Scope) -> Variable:
    if scope.visible(Kind.TRIED_GUARD) and b.chance(0.7) or b.chance(0.2):
        return b.need(scope, Kind.TRIED_GUARD, declare_tried_guard)
    return b.need(scope, Kind.GUARD, declare_guard)


def change_guard(b: Builder, scope: Scope) -> None:
    guard = any_guard(b, scope)
    name, other = guard.name, b.choose(scope.visible(guard.kind)).name
    changes = {
        f"if ({name}.owns_lock()) {name}.unlock();": 4,
        f"if ({name}) {name}.unlock();": 1,
        f"if (!{name}.owns_lock()) {name} = {guard.fresh};": 1,
        f"{name} = {guard.fresh};": 1.5,
        f"{name} = {{}};": 1,
        f"if ({name}) {name}.release()->unlock();": 0.3,
    }
    if other != name:
        changes[f"{name} = std::move({other});"] = 3
        changes[f"{name}.swap({other});"] = 2
        changes[f"std::swap({name}, {other});"] = 1
    b.add(scope, b.weighted(changes))


def move_guard(b: Builder, scope: Scope) -> None:
    source = any_guard(b, scope)
    inner = scope.nested()
    moved = Variable(source.kind, b.name("guard"), source.type, source.fresh)
    b.declare(inner, moved, f"auto {moved.name} = std::move({source.name});")
    b.add(scope, "{", b.fill(inner, 0, 2), "}")


def test_guard(b: Builder, scope: Scope) -> None:
    name = any_guard(b, scope).name
    test = b.choose([f"!{name}.owns_lock()", f"!{name}", f"{name}.owns_lock()"])
    b.add(scope, f"if ({test}) {{", section(b, scope), "}")


def change_optional_guard(b: Builder, scope: Scope) -> None:
    guard = b.need(scope, Kind.OPTIONAL_GUARD, declare_optional_guard)
    b.add(scope, guard.fresh)
    scope.nodes += section(b, scope)
    if b.chance(0.7):
        b.add(scope, f"{guard.name}.reset();")


def hand_over_guard(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await or not b.may_nest(scope):
        return
    guard = any_guard(b, scope)
    lent = b.chance(0.5)
    callee = helper(b, scope, [guard] * lent, [guard] * (not lent))
    # A callee takes its guard to be locked.
    b.add(
        scope,
        f"if (!{guard.name}) {guard.name} = {guard.fresh};",
        f"if ({guard.name}) " * (guard.kind is Kind.TRIED_GUARD)
        + f"co_await {callee.text};",
    )


RULES: dict[Rule, float] = {
    scoped_guard: 2,
    unlock_and_relock: 2.5,
    bare_lock: 1.2,
    change_guard: 5,
    move_guard: 1,
    test_guard: 1.5,
    change_optional_guard: 1,
    hand_over_guard: 1,
}

"""Spawns, with real caps on the work in flight, false ones and none."""

from collections.abc import Sequence
from dataclasses import replace

from .builder import Builder, Rule
from .control import driven_head, loop_context, may_drive
from .scope import Context, Kind, Scope, Variable


def job(
    b: Builder,
    scope: Scope,
    parameter: str = "",
    argument: str = "",
    first: Sequence[str] = (),
    last: Sequence[str] = (),
) -> str:
    """A call of a new coroutine that may take long, and borrows only the Input."""
    name = b.name("job")
    # The monitor counts tasks by spawn, so a spawn within a task that is itself
    # one of many would get the blame for both.
    context = Context(
        depth=scope.context.depth + 1,
        may_leave=not last,
        may_spawn=False,
        driven_loops=scope.context.driven_loops,
    )
    body = b.fill(Scope(context), 0, 2) if b.may_nest(scope) and b.chance(0.3) else ()
    parameters = "Input& in", "rt::Duration effort", parameter
    b.define(
        f"rt::Task<> {name}({', '.join(filter(None, parameters))}) {{",
        *first,
        "co_await rt::sleep(effort);",
        body,
        *last,
        "}",
    )
    return f"{name}(in, {b.ask('effort')}{argument and ', '}{argument})"


def declare_semaphore(b: Builder, scope: Scope) -> Variable:
    limit = Variable(Kind.SEMAPHORE, b.name("limit"), "rt::Semaphore")
    competition = f"{b.ask('compete', limit.name)};"
    return b.declare(scope, limit, f"{limit.type} {limit.name}(3);", competition)


def declare_group(b: Builder, scope: Scope) -> Variable:
    group = Variable(Kind.GROUP, b.name("group"), "rt::JoinSet<>")
    return b.declare(scope, group, f"{group.type} {group.name};")


def declare_handles(b: Builder, scope: Scope) -> Variable:
    handles = Variable(Kind.HANDLES, b.name("handles"), "std::vector<rt::JoinHandle<>>")
    return b.declare(scope, handles, f"{handles.type} {handles.name};")


def declare_counter(b: Builder, scope: Scope) -> Variable:
    counter = Variable(Kind.COUNTER, b.name("active"), "int&", "in.counter()")
    return b.declare(scope, counter)


def start(b: Builder, scope: Scope, work: str) -> str:
    """A statement that spawns `work`, and drops or keeps its handle."""
    match b.weighted({"drop": 6, "detach": 1, "group": 1, "join": 1}):
        case "detach":
            return f"rt::spawn({work}).detach();"
        case "group":
            return f"{b.need(scope, Kind.GROUP, declare_group).name}.spawn({work});"
        case "join":
            return f"(void)co_await rt::spawn({work});"
    return f"rt::spawn({work});"


def plain_spawn(b: Builder, scope: Scope) -> None:
    if b.chance(0.8):
        b.add(scope, start(b, scope, job(b, scope)))
        return
    handles, handle = b.need(scope, Kind.HANDLES, declare_handles).name, b.name("each")
    b.add(scope, f"{handles}.push_back(rt::spawn({job(b, scope)}));")
    if b.chance(0.6):
        b.add(
            scope,
            f"if ({handles}.size() >= 3) {{" if b.chance(0.6) else "{",
            f"for (auto& {handle} : {handles}) (void)co_await {handle};",
            f"{handles}.clear();",
            "}",
        )


def spawn_with_permit(b: Builder, scope: Scope) -> None:
    limit = b.need(scope, Kind.SEMAPHORE, declare_semaphore).name
    permit, own = b.name("permit"), b.name("permit")
    acquire = f"auto {permit} = co_await {limit}.acquire();"
    match b.weighted({"moved": 5, "tried": 2, "kept": 1.5, "inside": 1.5, "lambda": 1}):
        case "moved":
            release = [f"{own}.release();"] * b.chance(0.15)
            work = job(b, scope, f"rt::Permit {own}", f"std::move({permit})", release)
            between = b.fill(scope.nested(), 0, 1) if b.may_nest(scope) else ()
            b.add(scope, acquire, between, start(b, scope, work))
        case "tried":
            work = job(b, scope, f"rt::Permit {own}", f"std::move(*{permit})")
            head = f"if (auto {permit} = {limit}.try_acquire()) {{"
            b.add(scope, head, start(b, scope, work), "}")
        case "kept":
            b.add(scope, "{", acquire, start(b, scope, job(b, scope)), "}")
        case "inside":
            copy = b.name("limit")
            first = [f"auto {own} = co_await {copy}.acquire();"]
            work = job(b, scope, f"rt::Semaphore {copy}", limit, first)
            b.add(scope, start(b, scope, work))
        case _:
            closure = f"[&in = in, {own} = std::move({permit})]() -> rt::Task<>"
            work = f"{closure} {{ co_await {job(b, scope)}; }}"
            b.add(scope, acquire, f"rt::spawn({work});")


def spawn_in_group(b: Builder, scope: Scope) -> None:
    group = b.need(scope, Kind.GROUP, declare_group).name
    reap = f"(void)co_await {group}.join_next();"
    spawn = f"{group}.spawn({job(b, scope)});"
    forms = {
        (f"while ({group}.size() >= 3) {reap}", spawn): 3,
        (spawn, f"while ({group}.size() > 2) {reap}"): 2,
        (f"if ({group}.size() < 3) {spawn}",): 1,
        (spawn, reap): 1,
        (spawn, f"if ({b.ask('flip')}) {reap}"): 1,
        (spawn,): 1,
    }
    b.add(scope, *b.weighted(forms))


def spawn_and_count(b: Builder, scope: Scope) -> None:
    active, own = b.need(scope, Kind.COUNTER, declare_counter).name, b.name("active")
    work = job(b, scope, f"int& {own}", active, last=[f"--{own};"])
    test = f"{active} < 3" if b.chance(0.75) else b.ask("flip")
    b.add(scope, f"if ({test}) {{", f"++{active};", f"rt::spawn({work});", "}")


def spawn(b: Builder, scope: Scope) -> None:
    if scope.context.may_spawn and scope.context.may_await:
        ways: dict[Rule, float] = {
            plain_spawn: 3,
            spawn_with_permit: 5,
            spawn_in_group: 2 if scope.context.loop else 0,
            spawn_and_count: 1,
        }
        b.weighted(ways)(b, scope)


def serve(b: Builder, scope: Scope) -> None:
    """A loop over input that has a spawn somewhere in it."""
    if not may_drive(b, scope) or not scope.context.may_spawn:
        return
    inner = scope.nested(loop_context(b, scope, driven=True))
    b.fill(inner, 0, 1)
    spawn(b, inner)
    inner.context = replace(inner.context, depth=inner.context.depth - 1)
    b.add(scope, *driven_head(b), b.fill(inner, 0, 2), "}", tag=inner.context.loop)


RULES: dict[Rule, float] = {spawn: 4, serve: 4}

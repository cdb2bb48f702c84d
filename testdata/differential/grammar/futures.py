"""One-shot futures in variables: made, awaited, moved, replaced and aborted."""

from dataclasses import replace

from .builder import Builder, Rule
from .calls import borrowing_helper, helper
from .control import timer
from .scope import Kind, Operation, Scope, Variable
from .spawns import job
from .streams import await_and_keep, transfer

HANDLE = "rt::JoinHandle<>"


def declare_future(b: Builder, scope: Scope) -> Variable:
    name, type, assignable = b.name("future"), "auto", True
    spawns = scope.context.may_spawn
    kinds = {"task": 3, "handle": 4 * spawns, "owner": spawns, "transfer": 3}
    match b.weighted({**kinds, "timer": 0.7, "reply": 0.7, "fuse": 0.7}):
        case "task":
            type, made = "rt::Task<>", Operation(job(b, scope), gives_void=True)
            if b.may_nest(scope) and b.chance(0.5):
                type, made = "auto", borrowing_helper(b, scope)
        case "handle":
            type, made = HANDLE, Operation(f"rt::spawn({job(b, scope)})")
        case "owner":
            type = "rt::AbortOnDrop<>"
            made = Operation(f"{type}(rt::spawn({job(b, scope)}))")
        case "transfer":
            made = transfer(b, scope)
            assignable = made.subjects[0].kind is not Kind.OUTBOX
        case "timer":
            type, made = "rt::Sleep", Operation(timer(b), gives_void=True)
        case "reply":
            type, made = "rt::oneshot::Receiver<int>", Operation(b.ask("reply"))
        case _:
            made, assignable = Operation(f"rt::fuse({job(b, scope)})"), False
    lines = [f"{type} {name} = {made.text};"]
    done = b.name("done") if b.chance(0.35) else ""
    aborter = b.name("aborter") if type == HANDLE and b.chance(0.2) else ""
    lines += [f"bool {done} = false;"] * bool(done)
    lines += [f"auto {aborter} = {name}.abort_handle();"] * bool(aborter)
    fresh = made.text if assignable else ""
    future = Variable(Kind.FUTURE, name, type, fresh, made, done, aborter)
    return b.declare(scope, future, *lines)


def any_future(b: Builder, scope: Scope) -> Variable:
    known = scope.visible(Kind.FUTURE)
    if known and b.chance(0.6):
        return b.choose(known)
    return declare_future(b, b.home(scope))


def as_operand(future: Variable, moved: bool) -> Operation:
    assert future.operation
    return replace(
        future.operation,
        text=f"std::move({future.name})" if moved else future.name,
        subjects=(future, *future.operation.subjects),
    )


def renew(b: Builder, scope: Scope, future: Variable) -> None:
    if future.fresh:
        reset = f"{future.done} = false;" if future.done else ""
        b.add(scope, f"{future.name} = {b.anew(future.fresh)};", reset)


def await_future(b: Builder, scope: Scope, future: Variable) -> None:
    if not scope.context.may_await:
        return
    inner = scope.nested()
    b.add(inner, *await_and_keep(b, as_operand(future, b.chance(0.25))))
    if future.done and b.chance(0.85):
        b.add(inner, f"{future.done} = true;")
    elif b.chance(0.3):
        renew(b, inner, future)
    if future.done and b.chance(0.85):
        b.add(scope, f"if (!{future.done}) {{", tuple(inner.nodes), "}")
    elif b.chance(0.6):
        b.add(scope, f"if ({b.ask('flip')}) {{", tuple(inner.nodes), "}")
    else:
        scope.nodes += inner.nodes


def dispose(b: Builder, scope: Scope, future: Variable) -> None:
    """Does one of the things that a program does with a future that lost."""
    name = future.name
    if future.type != HANDLE or b.chance(0.25):
        await_future(b, scope, future)
    elif future.aborter:
        b.add(scope, f"{future.aborter}.abort();")
    else:
        b.add(scope, f"{name}.{b.weighted({'abort': 3, 'detach': 1})}();")


def use_future(b: Builder, scope: Scope) -> None:
    await_future(b, scope, any_future(b, scope))


def change_future(b: Builder, scope: Scope) -> None:
    if known := scope.visible(Kind.FUTURE):
        b.choose([renew, dispose])(b, scope, b.choose(known))


def hand_over_future(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await or not b.may_nest(scope):
        return
    future = any_future(b, scope)
    if future.type == "auto":  # It may name what the callee can't see.
        await_future(b, scope, future)
    else:
        lent = b.chance(0.6)
        callee = helper(b, scope, [future] * lent, [future] * (not lent))
        b.add(scope, f"if ({b.ask('flip')}) co_await {callee.text};")


RULES: dict[Rule, float] = {use_future: 6, change_future: 2, hand_over_future: 1.5}

"""Branches, loops, early exits, exceptions and flags."""

from dataclasses import replace

from ..tree import Parts
from .builder import Builder, Rule
from .scope import Context, Kind, Scope, Variable

# An aborted task counts as alive until it has had a turn, so a long loop must
# suspend in each round.
LET_ABORTED_TASKS_END = "co_await rt::yield_now();"


def declare_flag(b: Builder, scope: Scope) -> Variable:
    value = b.choose(["false", b.ask("flip"), b.ask("flip")])
    return b.declare(scope, Variable(Kind.FLAG, b.name("flag"), "bool", value))


def condition(b: Builder, scope: Scope) -> str:
    flags, indices = scope.visible(Kind.FLAG), scope.visible(Kind.INDEX)
    if flags and b.chance(0.45):
        test = b.choose(["", "!"]) + b.choose(flags).name
    elif indices and b.chance(0.15):
        test = f"{b.choose(indices).name} {b.choose(['==', '>'])} 0"
    else:
        test = b.ask("flip")
    if b.chance(0.12):
        return f"{test} {b.choose(['&&', '||'])} {b.ask('flip')}"
    return test


def timer(b: Builder) -> str:
    return f"rt::sleep({b.ask('delay')})"


def pause(b: Builder, scope: Scope) -> None:
    if scope.context.may_await:
        b.add(scope, f"co_await {timer(b) if b.chance(0.8) else 'rt::yield_now()'};")


def set_flag(b: Builder, scope: Scope) -> None:
    flag = b.need(scope, Kind.FLAG, declare_flag).name
    value = b.choose(["true", "true", "false", f"!{flag}", b.ask("flip")])
    b.add(scope, f"{flag} = {value};")


def leave(b: Builder, scope: Scope) -> None:
    """Ends the block with a jump, if there is anywhere to go."""
    context = scope.context
    jumps = {
        ("break;", context.loop): 4 * context.may_break,
        ("continue;", context.loop): 2 * bool(context.loop),
        (f"goto {context.label};", ""): 4 * bool(context.label),
        ("co_return;", ""): 2 * context.may_leave,
        ("throw Failure();", ""): (4 if context.in_try else 0.3) * context.may_leave,
    }
    if any(jumps.values()):
        text, tag = b.weighted(jumps)
        b.add(scope, text, tag=tag)
        scope.ended = True


def early_exit(b: Builder, scope: Scope) -> None:
    test, inner = condition(b, scope), scope.nested()
    b.fill(inner, 0, 1)
    leave(b, inner)
    b.add(scope, f"if ({test}) {{", tuple(inner.nodes), "}")


def branch(b: Builder, scope: Scope) -> None:
    if not b.may_nest(scope):
        return
    head, then = f"if ({condition(b, scope)}) {{", b.fill(scope.nested(), 1, 2)
    if b.chance(0.4):
        b.add(scope, head, then, "} else {", b.fill(scope.nested(), 1, 2), "}")
    else:
        b.add(scope, head, then, "}")


def switch(b: Builder, scope: Scope) -> None:
    if not b.may_nest(scope):
        return
    context = replace(scope.context, may_break=False)
    parts: Parts = [f"switch ({b.ask('pick')}) {{"]
    for label in ["case 0", b.choose(["case 1", "default"])]:
        parts += [f"{label}: {{", b.fill(scope.nested(context), 1, 2)]
        parts += ["break;" if b.chance(0.8) else "", "}"]
    b.add(scope, *parts, "}")


def plain_block(b: Builder, scope: Scope) -> None:
    if not b.may_nest(scope):
        return
    if scope.context.may_leave and b.chance(0.4):
        label = b.name("after")
        inner = scope.nested(replace(scope.context, label=label))
        b.add(scope, "{", b.fill(inner, 2, 3), "}", f"{label}:;", tag=label)
    else:
        b.add(scope, "{", b.fill(scope.nested(), 2, 3), "}")


def try_catch(b: Builder, scope: Scope) -> None:
    if not b.may_nest(scope):
        return
    inner = scope.nested(replace(scope.context, in_try=True))
    body = list(b.fill(inner))
    body.insert(b.random.randint(0, len(body)), b.node(f"{b.ask('check')};"))
    handler = scope.nested(replace(scope.context, may_await=False))
    b.fill(handler, 0, 1)
    if b.chance(0.3):
        leave(b, handler)
    catch = f"}} catch ({b.choose(['const Failure&', '...'])}) {{"
    b.add(scope, "try {", tuple(body), catch, tuple(handler.nodes), "}")


def may_throw(b: Builder, scope: Scope) -> None:
    if scope.context.in_try and scope.context.may_leave:
        b.add(scope, f"{b.ask('check')};")


def loop_context(b: Builder, scope: Scope, driven: bool) -> Context:
    return replace(
        scope.context,
        loop=b.name("loop"),
        may_break=True,
        driven_loops=scope.context.driven_loops + driven,
    )


def may_drive(b: Builder, scope: Scope) -> bool:
    context = scope.context
    return b.may_nest(scope) and context.may_await and context.driven_loops < 2


def counted_loop(b: Builder, scope: Scope) -> None:
    if not b.may_nest(scope):
        return
    inner, i = scope.nested(loop_context(b, scope, driven=False)), b.name("i")
    head = [f"for (int {i} = 0; {i} < 3; ++{i}) {{"]
    tail = "}"
    match b.weighted({"for": 5, "range": 1, "while": 2, "do": 1, "clamped": 1}):
        case "range":
            head = [f"for (int {i} : {{0, 1, 2}}) {{"]
        case "while":
            flag = b.need(scope, Kind.FLAG, declare_flag).name
            head = [f"int {i} = -1;", f"while (!{flag} && ++{i} < 3) {{"]
        case "do":
            head, tail = [f"int {i} = 0;", "do {"], f"}} while (++{i} < 2);"
        case "clamped" if scope.context.may_await:
            count = b.name("count")
            head = [
                f"const int {count} = std::min(co_await {b.ask('length')}, 3);",
                f"for (int {i} = 0; {i} < {count}; ++{i}) {{",
            ]
    inner.variables.append(Variable(Kind.INDEX, i))
    b.add(scope, *head, b.fill(inner), tail, tag=inner.context.loop)


def driven_head(b: Builder) -> list[str]:
    """Opens a loop that runs as often as outside input says."""
    if b.chance(0.25):
        count, i = b.name("count"), b.name("i")
        return [
            f"const int {count} = co_await {b.ask('length')};",
            f"for (int {i} = 0; {i} < {count}; ++{i}) {{",
            LET_ABORTED_TASKS_END,
        ]
    requests, request = b.name("requests"), b.name("request")
    receive = f"auto {request} = co_await {requests}.recv()"
    if b.chance(0.7):
        head = [f"while ({receive}) {{"]
    else:
        head = ["for (;;) {", f"{receive};", f"if (!{request}) break;"]
    return [
        f"auto {requests} = {b.ask('requests')};",
        *head,
        f"in.items.push_back(*{request});",
        "rt::progress_saved();",
    ]


def driven_loop(b: Builder, scope: Scope) -> None:
    if may_drive(b, scope):
        inner = scope.nested(loop_context(b, scope, driven=True))
        b.add(scope, *driven_head(b), b.fill(inner), "}", tag=inner.context.loop)


def endless_loop(b: Builder, scope: Scope) -> None:
    if not may_drive(b, scope) or scope.context.depth < 2:
        return
    context = loop_context(b, scope, driven=True)
    inner = scope.nested(replace(context, may_break=False, may_leave=False, label=""))
    head = [f"if ({b.ask('flip')}) {{", "while (true) {", f"co_await {timer(b)};"]
    b.add(scope, *head, b.fill(inner), "}", "}", tag=context.loop)


RULES: dict[Rule, float] = {
    pause: 5,
    set_flag: 2,
    early_exit: 3,
    branch: 4,
    switch: 0.7,
    plain_block: 1,
    try_catch: 2,
    may_throw: 2,
    counted_loop: 3,
    driven_loop: 2,
    endless_loop: 0.5,
}

"""Helper coroutines, lambdas, callbacks and generators."""

from collections.abc import Sequence
from dataclasses import replace

from ..tree import Block
from .builder import Builder, Rule
from .control import driven_head, loop_context, may_drive, pause
from .scope import Context, Kind, Operation, Scope, Variable

LENDABLE = [
    Kind.READER,
    Kind.LINES,
    Kind.WRITER,
    Kind.INBOX,
    Kind.OUTBOX,
    Kind.SEMAPHORE,
    Kind.GROUP,
    Kind.FLAG,
]


def callee_context(scope: Scope) -> Context:
    return replace(
        scope.context, loop="", label="", may_break=False, may_await=True
    )


def coroutine_body(b: Builder, scope: Scope) -> Block:
    """One with no await would suspend only when its task's budget runs out."""
    nodes = [node for top in b.fill(scope) for node in top.walk()]
    if not any("co_await" in part for node in nodes for part in node.parts):
        pause(b, scope)
    return tuple(scope.nodes)


def helper(
    b: Builder,
    scope: Scope,
    lent: Sequence[Variable] = (),
    given: Sequence[Variable] = (),
) -> Operation:
    """A call of a new coroutine. `given` is moved into it."""
    inner = Scope(callee_context(scope))
    parameters, arguments = ["Input& in"], ["in"]
    for variable in [*lent, *given]:
        # The flag and the abort handle of a future stay with the caller.
        own = replace(variable, name=b.name(variable.kind.name.lower()))
        inner.variables.append(replace(own, done="", aborter=""))
        type = "auto" if b.chance(0.1) else variable.type
        moved = variable in given
        parameters.append(f"{type}{'' if moved else '&'} {own.name}")
        arguments.append(f"std::move({variable.name})" if moved else variable.name)
    name = b.name("helper")
    head = f"rt::Task<> {name}({', '.join(parameters)}) {{"
    b.define(head, coroutine_body(b, inner), "co_return;", "}")
    call = f"{name}({', '.join(arguments)})"
    return Operation(call, subjects=tuple(lent), gives_void=True)


def borrowing_helper(b: Builder, scope: Scope) -> Operation:
    known = scope.visible(*LENDABLE)
    return helper(b, scope, b.random.sample(known, min(len(known), 2)))


def call(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await or not b.may_nest(scope):
        return
    statement = f"co_await {borrowing_helper(b, scope).text};"
    b.add(scope, statement)
    if b.chance(0.25):
        b.add(scope, f"if ({b.ask('flip')}) {statement}")


def call_lambda(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await or not b.may_nest(scope):
        return
    name, body = b.name("step"), coroutine_body(b, scope.nested(callee_context(scope)))
    head = f"auto {name} = [&]() -> rt::Task<> {{"
    b.add(scope, head, body, "co_return;", "};", f"co_await {name}();")


def pass_coroutine_lambda(b: Builder, scope: Scope) -> None:
    """A helper makes and awaits the work, once or twice."""
    if not scope.context.may_await or not b.may_nest(scope):
        return
    name, work = b.name("attempt"), b.name("work")
    type = b.choose(["auto", "std::function<rt::Task<>()>"])
    again = f"if ({b.ask('flip')}) co_await {work}();" * b.chance(0.4)
    head = f"rt::Task<> {name}(Input& in, {type} {work}) {{"
    b.define(head, f"co_await {work}();", again, "}")
    body = coroutine_body(b, scope.nested(callee_context(scope)))
    call = f"co_await {name}(in, [&]() -> rt::Task<> {{"
    b.add(scope, call, body, "co_return;", "});")


def pass_callback(b: Builder, scope: Scope) -> None:
    """A plain function may call it before it returns."""
    if not b.may_nest(scope):
        return
    name, callback = b.name("notify"), b.name("callback")
    type = b.choose(["auto&&", "const std::function<void()>&"])
    test = f"if ({b.ask('flip')}) " * b.chance(0.5)
    head = f"void {name}(Input& in, {type} {callback}) {{"
    b.define(head, f"{test}{callback}();", "}")
    context = replace(callee_context(scope), may_await=False, may_leave=False)
    b.add(scope, f"{name}(in, [&] {{", b.fill(scope.nested(context), 1, 2), "});")


def consume_generator(b: Builder, scope: Scope) -> None:
    if not may_drive(b, scope):
        return
    context = loop_context(b, Scope(callee_context(scope)), driven=True)
    producer, name = Scope(context), b.name("produce")
    b.fill(producer, 0, 2)
    b.add(producer, "co_yield 1;")
    head = [f"rt::Generator<int> {name}(Input& in) {{", *driven_head(b)]
    b.functions.append(
        b.node(*head, tuple(producer.nodes), "}", "}", tag=context.loop)
    )
    stream, item = b.name("stream"), b.name("item")
    inner = scope.nested(loop_context(b, scope, driven=True))
    b.add(
        scope,
        f"auto {stream} = {name}(in);",
        f"while (auto {item} = co_await {stream}.next()) {{",
        f"in.items.push_back(*{item});",
        "rt::progress_saved();",
        b.fill(inner, 1, 2),
        "}",
        tag=inner.context.loop,
    )


RULES: dict[Rule, float] = {
    call: 3,
    call_lambda: 0.7,
    pass_coroutine_lambda: 0.7,
    pass_callback: 0.7,
    consume_generator: 0.4,
}

"""Selects, timeouts and joins, and the branches on their outcome."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..tree import Block, Parts
from .builder import Builder, Rule
from .calls import borrowing_helper
from .control import (
    LET_ABORTED_TASKS_END,
    condition,
    leave,
    loop_context,
    may_drive,
    set_flag,
    timer,
)
from .futures import any_future, as_operand, dispose, renew
from .scope import Kind, Operation, Scope
from .spawns import job
from .streams import SAVED, STREAMS, any_stream, read, step_on, transfer


def wrap(
    inner: Operation, text: str, keep: Callable[[Callable[[str], str], str], str]
) -> Operation:
    """A combinator round `inner`. `keep` unwraps its output for the inner one."""
    return Operation(text, inner.keep and partial(keep, inner.keep), inner.subjects)


def operand(b: Builder, scope: Scope) -> Operation:
    spawns, nests = scope.context.may_spawn, b.may_nest(scope)
    kinds = {"transfer": 6, "lent": 5, "moved": 1, "helper": 2.5 * nests}
    match b.weighted({**kinds, "spawn": spawns, "timeout": 0.3, "join": 0.3}):
        case "lent":
            return as_operand(any_future(b, scope), moved=False)
        case "moved":
            return as_operand(any_future(b, scope), moved=True)
        case "helper":
            return borrowing_helper(b, scope)
        case "spawn":
            handle = f"rt::spawn({job(b, scope)})"
            return Operation(f"rt::AbortOnDrop({handle})" if b.chance(0.3) else handle)
        case "timeout":
            inner = transfer(b, scope)
            text = f"rt::timeout({b.ask('delay')}, {inner.text})"
            return wrap(inner, text, lambda keep, r: f"if ({r}) {keep(f'(*{r})')}")
        case "join":
            inner = read(b, scope)
            text = f"rt::join({inner.text}, {timer(b)})"
            return wrap(inner, text, lambda keep, r: keep(f"std::get<0>({r})"))
    return transfer(b, scope)


def distinct_operands(b: Builder, scope: Scope, count: int) -> list[Operation]:
    """No future is in two of them."""
    chosen: list[Operation] = []
    while len(chosen) < count:
        new = operand(b, scope)
        futures = [each for each in new.subjects if each.kind is Kind.FUTURE]
        if not any(each in old.subjects for old in chosen for each in futures):
            chosen.append(new)
    return chosen


def done_flag(operation: Operation) -> str:
    return operation.subjects[0].done if operation.subjects else ""


def arm(
    b: Builder, inner: Scope, winner: Operation, operands: Sequence[Operation]
) -> Block:
    """What follows a win. It tends to react to the operands, wisely or not."""
    for each in operands:
        if not each.subjects or b.chance(0.4):
            continue
        subject = each.subjects[0]
        if subject.kind is not Kind.FUTURE:
            if subject.kind in STREAMS and each is not winner and b.chance(0.25):
                if subject.kind in (Kind.READER, Kind.WRITER) and b.chance(0.5):
                    b.add(inner, f"{subject.name}.close();")
                    leave(b, inner)
                    return tuple(inner.nodes)
                if not inner.visible(Kind.FUTURE):  # One might borrow the stream.
                    b.add(inner, f"{subject.name} = {subject.fresh};")
        elif (each is winner) == b.chance(0.1):
            if each.text == subject.name or subject.aborter:
                dispose(b, inner, subject)
        elif not subject.done:
            renew(b, inner, subject)
    if done_flag(winner) and b.chance(0.85):
        b.add(inner, f"{done_flag(winner)} = true;")
    if b.chance(0.15):
        set_flag(b, inner)
    b.fill(inner, 0, 1 if b.may_nest(inner) else 0)
    if b.chance(0.35):
        leave(b, inner)
    return tuple(inner.nodes)


def guarded(b: Builder, scope: Scope, operation: Operation) -> str:
    if done_flag(operation) and b.chance(0.85):
        return f"rt::when(!{done_flag(operation)}, {operation.text})"
    if b.chance(0.05):
        return f"rt::when({condition(b, scope)}, {operation.text})"
    return operation.text


def select(b: Builder, scope: Scope, operands: list[Operation]) -> Parts:
    operands = [*operands, Operation(timer(b), gives_void=True)]
    texts = [*(guarded(b, scope, each) for each in operands[:-1]), operands[-1].text]
    if b.chance(0.15):
        operands.reverse()
        texts.reverse()
    won, function = b.name("won"), b.weighted({"select": 4, "select_biased": 1})
    parts: Parts = [f"auto {won} = co_await rt::{function}({', '.join(texts)});"]
    for index, each in enumerate(operands):
        if each.keep:
            store = each.keep(f"std::get<{index}>({won})")
            parts.append(f"if ({won}.index() == {index}) {{ {store} }}")
    parts += [SAVED] * (len(parts) > 1)

    if b.chance(0.2):
        context = replace(scope.context, may_break=False)
        parts.append(f"switch ({won}.index()) {{")
        for index, each in enumerate(operands):
            body = arm(b, scope.nested(context), each, operands)
            parts += [f"case {index}: {{", body, "break;", "}"]
        return [*parts, "}"]

    order = b.random.sample(range(len(operands)), len(operands))
    tested = b.random.randint(1, len(operands))
    for position, index in enumerate(order[:tested]):
        tests = [f"{won}.index() == {index}"] * 3 + [f"std::get_if<{index}>(&{won})"]
        if [each for each in operands if each.gives_void] == [operands[index]]:
            tests.append(f"std::holds_alternative<std::monostate>({won})")
        opening = "} else " * (position > 0)
        if position < len(operands) - 1:
            opening += f"if ({b.choose(tests)}) "
        parts += [opening + "{", arm(b, scope.nested(), operands[index], operands)]
    return [*parts, "}"]


def timeout(b: Builder, scope: Scope, work: Operation) -> Parts:
    result, expiry = b.name("result"), Operation("")
    call = f"rt::timeout({b.ask('delay')}, {work.text})"
    parts: Parts = [f"auto {result} = co_await {call};"]
    if work.keep:
        parts += [f"if ({result}) {{ {work.keep(f'(*{result})')} }}", SAVED]
    test, first, second = b.choose(
        [
            (f"!{result}", expiry, work),
            (f"!{result}.has_value()", expiry, work),
            (result, work, expiry),
        ]
    )
    parts += [f"if ({test}) {{", arm(b, scope.nested(), first, [work])]
    if b.chance(0.6):
        parts += ["} else {", arm(b, scope.nested(), second, [work])]
    parts.append("}")
    if done_flag(work) and b.chance(0.85):
        return [f"if (!{done_flag(work)}) {{", *parts, "}"]
    return parts


def race_of(b: Builder, scope: Scope, first: Operation) -> Parts:
    if b.chance(0.45):
        return timeout(b, scope, first)
    return select(b, scope, [first])


def race(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await:
        return
    if b.chance(0.12):
        b.add(scope, *select(b, scope, distinct_operands(b, scope, 2)))
    else:
        b.add(scope, *race_of(b, scope, operand(b, scope)))


def event_loop(b: Builder, scope: Scope) -> None:
    """A loop with no condition that races a read in each round."""
    if not may_drive(b, scope):
        return
    context = loop_context(b, scope, driven=True)
    inner = scope.nested(context)
    if b.chance(0.7):
        head = race_of(b, inner, read(b, inner))
    else:
        head = select(b, inner, [read(b, inner), operand(b, inner)])
    rest = inner.nested()
    b.fill(rest, 0, 2)
    b.add(rest, f"if ({b.ask('flip')}) break;", tag=context.loop)
    opening = ("for (;;) {", LET_ABORTED_TASKS_END, tuple(inner.nodes))
    b.add(scope, *opening, *head, tuple(rest.nodes), "}", tag=context.loop)


def keep_outputs(operands: Sequence[Operation], outputs: str) -> Parts:
    stores: Parts = [
        each.keep(f"std::get<{index}>({outputs})")
        for index, each in enumerate(operands)
        if each.keep
    ]
    return stores and [*stores, SAVED]


def join(b: Builder, scope: Scope) -> None:
    if not scope.context.may_await:
        return
    operands, result = distinct_operands(b, scope, 2), b.name("result")
    call = f"rt::join({', '.join(each.text for each in operands)})"
    b.add(scope, f"auto {result} = co_await {call};", *keep_outputs(operands, result))


def try_join(b: Builder, scope: Scope) -> None:
    """Its operands fail by an error code, or its second one by an exception."""
    if not scope.context.may_await:
        return
    first, result = transfer(b, scope), b.name("result")
    if first.gives_io_result:
        second = step_on(b, scope, any_stream(b, scope, {Kind.WRITER: 1}))
        call = f"rt::try_join({first.text}, {second.text})"
        output = f"std::optional(std::get<0>(*{result}))"
        b.add(
            scope,
            f"auto {result} = co_await {call};",
            f"if ({result}) {{ {first.keep(output)} }}" if first.keep else "",
            SAVED,
            f"if (!{result}) {{",
            arm(b, scope.nested(), Operation(""), [first, second]),
            "}",
        )
    elif first.keep:
        name = b.name("validate")
        body = f"co_await {timer(b)};", f"{b.ask('check')};"
        b.define(f"rt::Task<> {name}(Input& in) {{", *body, "}")
        handler = scope.nested(replace(scope.context, may_await=False))
        b.add(
            scope,
            "try {",
            f"auto {result} = co_await rt::try_join({first.text}, {name}(in));",
            *keep_outputs([first], result),
            "} catch (const Failure&) {",
            arm(b, handler, Operation(""), [first]),
            "}",
        )


RULES: dict[Rule, float] = {race: 10, event_loop: 2, join: 0.6, try_join: 1.2}

"""Reads and writes on pipes and channels.

The monitor sees data enter a frame but not leave it. So whatever is read is
stored in the Input, and `progress_saved` is called with no suspension between.
"""

from dataclasses import replace

from ..tree import Block, Parts
from .builder import Builder, Rule
from .control import pause
from .scope import Kind, Operation, Scope, Variable

SAVED = "rt::progress_saved();"

# For each kind of stream: its type, and what to ask the Input for.
STREAMS = {
    Kind.READER: ("rt::Reader", "reader"),
    Kind.LINES: ("rt::BufferedReader", "reader"),
    Kind.WRITER: ("rt::Writer", "writer"),
    Kind.INBOX: ("rt::mpsc::Receiver<int>", "inbox"),
    Kind.OUTBOX: ("rt::mpsc::Sender<int>", "outbox"),
}
SOURCES = {Kind.READER: 5.0, Kind.LINES: 1, Kind.INBOX: 3}
SINKS = {Kind.WRITER: 1.5, Kind.OUTBOX: 1.5}


def any_stream(b: Builder, scope: Scope, weights: dict[Kind, float]) -> Variable:
    known = scope.visible(*weights)
    if known and b.chance(0.75):
        return b.choose(known)
    kind = b.weighted(weights)
    type, question = STREAMS[kind]
    fresh = f"{type}({b.ask(question)})" if kind is Kind.LINES else b.ask(question)
    stream = Variable(kind, b.name(kind.name.lower()), type, fresh)
    return b.declare(b.home(scope), stream)


def step_on(b: Builder, scope: Scope, stream: Variable) -> Operation:
    """One of the library's operations on the stream."""
    name = stream.name
    step = Operation("", subjects=(stream,))
    io = replace(step, gives_io_result=True)
    match stream.kind:
        case Kind.READER:
            buffer = b.name("buffer")
            b.add(scope, f"std::array<char, 4> {buffer}{{}};")
            append = f"in.bytes.append({buffer}.data(), "
            if b.chance(0.7):
                text = f"{name}.read_exact({buffer})"
                return replace(io, text=text, keep=lambda r: f"if ({r}) {append}4);")
            text = f"{name}.read_some({buffer})"
            return replace(io, text=text, keep=lambda r: f"if ({r}) {append}*{r});")
        case Kind.LINES:
            text = f"{name}.{b.choose(['read_line()', 'read_exact(4)'])}"
            return replace(io, text=text, keep=lambda r: f"if ({r}) in.bytes += *{r};")
        case Kind.INBOX:
            return replace(
                step,
                text=f"{name}.recv()",
                keep=lambda r: f"if ({r}) in.items.push_back(*{r});",
            )
        case Kind.WRITER:
            write = b.weighted({"write_all": 3, "write_some": 1})
            return replace(io, text=f'{name}.{write}("message")')
    if b.chance(0.7):
        return replace(step, text=f"{name}.send(1)")
    text = f"{name}.reserve()"
    return replace(step, text=text, keep=lambda r: f"if ({r}) {r}->send(1);")


def gap(b: Builder, scope: Scope) -> Block:
    """Nothing, a suspension, or one that the input decides on."""
    inner = scope.nested()
    if b.chance(0.55):
        pause(b, inner)
    if inner.nodes and b.chance(0.3):
        return (b.node(f"if ({b.ask('flip')}) {{", tuple(inner.nodes), "}"),)
    return tuple(inner.nodes)


def fetcher(b: Builder, scope: Scope) -> Operation:
    """A call of a new coroutine that returns what it reads."""
    stream = any_stream(b, scope, {Kind.INBOX: 2, Kind.LINES: 1})
    name, source, total = b.name("fetch"), b.name("source"), b.name("total")
    inner = Scope(replace(scope.context, may_await=True))
    if stream.kind is Kind.INBOX:
        type, take = "int", f"(co_await {source}.recv()).value_or(0)"
        store = "in.items.push_back"
    else:
        line = b.name("line")
        type, take = "std::string", f"{line} ? *{line} : std::string()"
        store = "in.bytes.append"
    read = [f"{total} += {take};"]
    if stream.kind is Kind.LINES:
        read.insert(0, f"auto {line} = co_await {source}.read_line();")
    if b.chance(0.35):
        i = b.name("i")
        read = [f"for (int {i} = 0; {i} < 2; ++{i}) {{", *read, "}"]
    b.define(
        f"rt::Task<{type}> {name}(Input& in, {stream.type}& {source}) {{",
        f"{type} {total}{{}};",
        gap(b, inner),
        *read,
        gap(b, inner) if b.chance(0.6) else "",
        f"co_return {total};",
        "}",
    )
    call = f"{name}(in, {stream.name})"
    return Operation(call, lambda r: f"{store}({r});", (stream,))


def read(b: Builder, scope: Scope) -> Operation:
    if b.chance(0.25):
        return fetcher(b, scope)
    return step_on(b, scope, any_stream(b, scope, SOURCES))


def transfer(b: Builder, scope: Scope) -> Operation:
    if b.chance(0.75):
        return read(b, scope)
    return step_on(b, scope, any_stream(b, scope, SINKS))


def await_and_keep(
    b: Builder, operation: Operation, delay: Block = ()
) -> Parts:
    if not operation.keep:
        return [f"{'' if operation.gives_void else '(void)'}co_await {operation.text};"]
    result = b.name("result")
    take = f"auto {result} = co_await {operation.text};"
    return [take, delay, operation.keep(result), SAVED]


def use_stream(b: Builder, scope: Scope) -> None:
    if scope.context.may_await:
        delay = gap(b, scope) if b.chance(0.5) else ()
        b.add(scope, *await_and_keep(b, transfer(b, scope), delay))


RULES: dict[Rule, float] = {use_stream: 6}

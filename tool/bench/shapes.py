"""Sources that strain the analysis, in any size. Each has a lock across an await."""

import sys
from typing import Callable

PRELUDE = "#include <coro.h>\nbool flag(int);\ntask step(int);\n"


def awaits(size: int) -> str:
    """One coroutine, in which every tenth await follows a guard's scope."""
    lines = [
        f"{{ guard held(Mutex); flag({n}); }} co_await step({n});"
        if n % 10 == 0
        else f"if (flag({n})) co_await step({n});"
        for n in range(size)
    ]
    lines.append("guard last(Mutex); co_await flush();")
    return "task run() {\n" + "\n".join(lines) + "\n}\n"


def held(size: int) -> str:
    """The same, but each guard lasts to the end, so every await is a finding."""
    lines = [
        f"guard held{n}(Mutex); " * (n % 10 == 0) + f"co_await step({n});"
        for n in range(size)
    ]
    return "task run() {\n" + "\n".join(lines) + "\n}\n"


def branches(size: int) -> str:
    """Nested branches, each on a flag of its own that is tested again after it."""
    opening = [
        f"bool f{n} = flag({n}); if (f{n}) {{ co_await step({n});" for n in range(size)
    ]
    closing = [f"}} if (!f{n}) co_await step({n});" for n in reversed(range(size))]
    lines = [*opening, "guard last(Mutex); co_await flush();", *closing]
    return "task run() {\n" + "\n".join(lines) + "\n}\n"


def chain(size: int) -> str:
    """Coroutines that each await the next twice. Only the last takes the lock."""
    lines = ["task link0(mutex &m) { co_await flush(); m.lock(); }"]
    lines += [
        f"task link{n}(mutex &m) {{ if (flag({n})) co_await link{n - 1}(m); "
        f"else co_await link{n - 1}(m); }}"
        for n in range(1, size)
    ]
    lines.append(f"task run() {{ co_await link{size - 1}(Mutex); co_await flush(); }}")
    return "\n".join(lines) + "\n"


def recursion(size: int) -> str:
    """Coroutines that each await two others, so that all reach all."""
    lines = [f"task ring{n}(int depth);" for n in range(size)]
    lines += [
        f"task ring{n}(int depth) {{ if (depth == 0) co_return; "
        f"co_await ring{(n + 1) % size}(depth - 1); "
        f"co_await ring{(n * 7 + 3) % size}({n}); }}"
        for n in range(size)
    ]
    lines.append("task run() { guard last(Mutex); co_await ring0(9); }")
    return "\n".join(lines) + "\n"


def expression(size: int) -> str:
    """One sum of calls, and one condition of as many terms."""
    total = " + ".join(f"flag({n})" for n in range(size))
    condition = " && ".join(f"flag({n})" for n in range(size))
    return (
        f"task run() {{ int total = {total};\n"
        f"if ({condition}) {{ guard last(Mutex); co_await step(total); }} }}\n"
    )


def table(size: int) -> str:
    """A local array of records, each with a name, a number and a pointer."""
    rows = ",\n".join(f'{{"row {n}", {n}, &total}}' for n in range(size))
    return (
        "struct row { const char *name; int code; int *total; };\n"
        f"task run() {{ int total = 0; row rows[] = {{{rows}}};\n"
        "for (const row &each : rows) flag(each.code);\n"
        "guard last(Mutex); co_await step(rows[1].code); }\n"
    )


def locks(size: int) -> str:
    """Locks that are each taken on a flag, and released on the same flag."""
    lines = [f"bool f{n} = flag({n}); if (f{n}) Locks{n}.lock();" for n in range(size)]
    lines += [f"if (f{n}) Locks{n}.unlock();" for n in range(size)]
    lines.append("co_await flush(); guard last(Mutex); co_await flush();")
    declarations = "".join(f"mutex Locks{n};" for n in range(size))
    return declarations + "\ntask run() {\n" + "\n".join(lines) + "\n}\n"


def loops(size: int) -> str:
    """Nested loops that each await, in 50 coroutines."""
    opening = "".join(
        f"for (int i{n} = 0; flag(i{n}); ++i{n}) {{ co_await step(i{n});\n"
        for n in range(size)
    )
    body = opening + "guard last(Mutex); co_await flush();" + "}" * size
    return "".join(f"task run{n}() {{ {body} }}\n" for n in range(50))


# Each shape with its largest size in the benchmark.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "awaits": (awaits, 5000),
    "held": (held, 5000),
    "branches": (branches, 200),
    "chain": (chain, 1000),
    "recursion": (recursion, 1000),
    "expression": (expression, 2000),
    "table": (table, 20000),
    "locks": (locks, 500),
    "loops": (loops, 20),
}


def source(shape: str, size: int) -> str:
    return PRELUDE + SHAPES[shape][0](size)


if __name__ == "__main__":
    print(source(sys.argv[1], int(sys.argv[2])), end="")

"""Classes whose member functions share state."""

from dataclasses import replace

from ..tree import Parts
from .builder import Builder, Rule
from .calls import LENDABLE, callee_context, coroutine_body
from .locks import GUARD
from .scope import Kind, Scope, Variable


def use_class(b: Builder, scope: Scope) -> None:
    """An object that refers to some variables, and has members of its own."""
    if not scope.context.may_await or not b.may_nest(scope):
        return
    known = [each for each in scope.visible(*LENDABLE) if each.type != "auto"]
    lent = b.random.sample(known, min(len(known), 2))
    borrowed = [replace(each, name=b.name(each.kind.name.lower())) for each in lent]
    owned = [Variable(Kind.FLAG, b.name("flag"), "bool", "false")]
    if b.chance(0.4):
        locked = f"{GUARD}(in.mutex())"
        owned.append(Variable(Kind.GUARD, b.name("guard"), GUARD, locked))

    type, instance = b.name("actor"), b.name("object")
    parts: Parts = [f"struct {type} {{", "Input& in;"]
    parts += [f"{each.type.rstrip('&')}& {each.name};" for each in borrowed]
    parts += [f"{each.type} {each.name} = {{}};" for each in owned]
    calls = []
    for _ in range(b.random.randint(1, 2)):
        method = b.name("method")
        body = Scope(callee_context(scope), variables=[*borrowed, *owned])
        if b.chance(0.7):
            head = f"rt::Task<> {method}() {{"
            parts += [head, coroutine_body(b, body), "co_return;"]
            calls.append(f"co_await {instance}.{method}();")
        else:
            body.context = replace(body.context, may_await=False, may_leave=False)
            parts += [f"void {method}() {{", b.fill(body, 1, 2)]
            calls.append(f"{instance}.{method}();")
        parts.append("}")
    b.define(*parts, "};")

    arguments = ", ".join(["in", *(each.name for each in lent)])
    b.add(scope, f"{type} {instance}{{{arguments}}};")
    for call in calls:
        b.add(scope, call)
    if b.chance(0.25):
        b.add(scope, f"if ({b.ask('flip')}) {b.choose(calls)}")


RULES: dict[Rule, float] = {use_class: 2}

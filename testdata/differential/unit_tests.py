"""The parts of the differential test that need no compiler."""

import unittest

from . import cuts
from .comparison import ORPHAN, SPAWN, Finding, Hazard, Outcome
from .grammar import generate
from .report import Tally
from .tree import Node, Program
from .unit import Site, Unit, lines_of

LOCK = "async-lock-across-await"
CALL, AWAIT, OTHER = Site(1, 0), Site(2, 0), Site(3, 0)


def outcome(finding: Finding, hazard: Hazard) -> Outcome:
    return Outcome(Program(0, ()), [finding], {hazard})


class Comparison(unittest.TestCase):
    def assert_counts(self, result: Outcome, misses: int, unseen: int) -> None:
        self.assertEqual((len(result.misses()), len(result.unseen())), (misses, unseen))

    def test_a_finding_may_be_anywhere_in_the_chain(self) -> None:
        for site in CALL, AWAIT:
            result = outcome(Finding(LOCK, site), Hazard(LOCK, (CALL, AWAIT)))
            self.assert_counts(result, misses=0, unseen=0)

    def test_another_check_does_not_match(self) -> None:
        result = outcome(Finding(ORPHAN, AWAIT), Hazard(LOCK, (AWAIT,)))
        self.assert_counts(result, misses=1, unseen=1)

    def test_a_note_of_an_await_matches_only_a_spawn(self) -> None:
        for check, wrong in (LOCK, 1), (SPAWN, 0):
            result = outcome(Finding(check, OTHER, (AWAIT,)), Hazard(check, (AWAIT,)))
            self.assert_counts(result, misses=wrong, unseen=wrong)

    def test_a_note_leads_from_a_stored_task_to_its_hazard(self) -> None:
        finding = Finding(ORPHAN, OTHER, (AWAIT,), at_await=False)
        result = outcome(finding, Hazard(ORPHAN, (CALL, AWAIT)))
        self.assert_counts(result, misses=0, unseen=0)

    def test_a_pile_of_orphans_is_no_miss_and_no_proof(self) -> None:
        result = outcome(Finding(ORPHAN, AWAIT, (CALL,)), Hazard(SPAWN, (CALL,)))
        self.assert_counts(result, misses=0, unseen=1)

    def test_the_tally_counts_each_line_once(self) -> None:
        findings = [Finding(LOCK, CALL), Finding(LOCK, CALL), Finding(LOCK, OTHER)]
        tally = Tally()
        tally.add([Outcome(Program(0, ()), findings, {Hazard(LOCK, (CALL,))})])
        self.assertEqual(tally.percent_seen(), 50)


class Cuts(unittest.TestCase):
    helper = Node(0, ("void helper1() {", (), "}"))
    body = Node(3, ("helper1(value2);",)), Node(4, ("break;",), "loop3")
    loop = Node(2, ("for (;;) {", body, "}"), "loop3")
    run_function = Node(5, ("void run() {", (Node(1, ("int value2;",)), loop), "}"))

    def text_after(self, cut: cuts.Cut) -> str:
        program = cuts.apply(Program(0, (self.helper, self.run_function)), [cut])
        return " ".join(text.strip() for _, text in lines_of(program))

    def test_uses_and_their_callees_go_with_a_declaration(self) -> None:
        text = self.text_after(cuts.Cut(1))
        self.assertEqual(text, "void run() { for (;;) { break; } }")

    def test_a_body_leaves_its_loop_without_the_break(self) -> None:
        self.assertEqual(
            self.text_after(cuts.Cut(2, kept=0)),
            "void helper1() { } void run() { int value2; helper1(value2); }",
        )


class Grammar(unittest.TestCase):
    def test_a_seed_decides_the_program(self) -> None:
        self.assertEqual(generate(7), generate(7))
        self.assertNotEqual(generate(7).functions, generate(8).functions)

    def test_each_line_of_a_unit_leads_back_to_its_program(self) -> None:
        programs = [generate(seed) for seed in range(3)]
        unit = Unit(programs)
        lines = unit.text.splitlines()
        for number, (index, site) in unit.places.items():
            self.assertEqual(lines[number - 1], dict(lines_of(programs[index]))[site])

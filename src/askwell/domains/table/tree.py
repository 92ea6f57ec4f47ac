"""A table's whole questioning strategy: for each run of answers, the question to ask next."""

from __future__ import annotations

import heapq
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

from askwell.domains.table.domain import Table
from askwell.domains.table.interview import percent
from askwell.domains.table.strategy import next_question
from askwell.engine import Worlds, lower, response_to
from askwell.errors import InputError
from askwell.files.paths import written_whole
from askwell.language import Term
from askwell.observer import Belief
from askwell.observer.display import printable

DEEPEST = 200
PICTURES = (".svg", ".png", ".pdf")
_NAMED_IN_A_LEAF = 20
_RARE = 0.01
"""Blanks send a little of a row down many branches. One with less than this of a row is not followed."""


@dataclass(eq=False)
class Node:
    """A question with a branch for each answer, or else a leaf."""

    probability: float
    """Of getting here."""
    rows: int
    candidates: list[tuple[str, float]]
    """The likeliest here, with their probabilities."""
    program: Term | None = None
    english: str = ""
    eig: float = 0.0
    branches: dict[str, Node] = field(default_factory=dict, repr=False)
    is_cut: bool = False
    """Whether a limit ended the questions here."""

    def walk(self, depth: int = 0, answer: str = "") -> Iterator[tuple[int, str, Node]]:
        """Each node from here down, with its depth and the answer that leads to it."""
        yield depth, answer, self
        for said, branch in self.branches.items():
            yield from branch.walk(depth + 1, said)

    def outcome(self) -> str:
        names = [name if chance == 1 else f"{name} {percent(chance)}" for name, chance in self.candidates[:3]]
        return ", ".join(names) + ", …" * (len(self.candidates) > 3) + " (more to ask)" * self.is_cut


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """It prints as an outline; `save` writes it as JSON or as a picture."""

    table: Table
    root: Node

    @property
    def mean_questions(self) -> float:
        """How many are asked on average, under the prior."""
        return sum(node.probability for _, _, node in self.root.walk() if node.program)

    def figures(self) -> dict[str, Any]:
        nodes, about = list(self.root.walk()), self.table.candidates.about
        asking, leaves = [n for _, _, n in nodes if n.program], [n for _, _, n in nodes if not n.program]
        return {
            "table": self.table.candidates.name,
            "about": about.name if about else None,
            "questions": len(asking),
            "mean_questions": self.mean_questions,
            "most_questions": max(depth for depth, _, _ in nodes),
            "mean_cost": sum(node.probability * self.table.cost(node.program) for node in asking if node.program),
            "identified": min(1.0, sum(node.probability * node.candidates[0][1] for node in leaves)),
            "complete": not any(node.is_cut for node in leaves),
        }

    def summary(self) -> str:
        figures = self.figures()
        text = "{mean_questions:.2f} questions on average, {most_questions} at most, {questions:,} in all".format(
            **figures
        )
        if any(column.cost for column in self.table.columns):
            text += f"; mean cost {figures['mean_cost']:.2f}"
        if figures["identified"] < 1 - 1e-9:
            text += f"; the first guess at the end is right {percent(figures['identified'])} of the time"
        return text + "; cut short by a limit" * (not figures["complete"])

    def as_dict(self) -> dict[str, Any]:
        return self.figures() | {"tree": self._node(self.root)}

    def rows(self) -> Iterator[dict[str, Any]]:
        """A flat row for each node, with the answers that lead to it."""
        path: list[str] = []
        for depth, answer, node in self.root.walk():
            path[depth:] = [answer]
            yield {
                "answers": " ".join(path[1:]),
                "probability": node.probability,
                "english": node.english or None,
                "program": node.program,
                "eig": node.eig if node.program else None,
                "outcome": None if node.program else node.outcome(),
            }

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON, SVG, PNG or PDF, by the ending of the name."""
        ending = format_of(path)
        with written_whole(path) as file:
            if ending in PICTURES:
                from askwell.domains.table.picture import draw

                draw(self, file, ending[1:])
            else:
                file.write(json.dumps(self.as_dict(), ensure_ascii=False, indent=1).encode() + b"\n")

    def __str__(self) -> str:
        lines, rails = [], [""]
        for depth, answer, node in self.root.walk():
            fork = f"{rails[depth - 1]}{'├' if answer == 'yes' else '└'}─ {answer}: " if depth else ""
            rails[depth:] = [rails[depth - 1] + ("│  " if answer == "yes" else "   ") if depth else ""]
            lines.append(fork + printable(node.english or node.outcome()))
        return "\n".join([*lines, "", self.summary()])

    def __repr__(self) -> str:
        return f"<Tree: {self.summary()}>"

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"

    def _node(self, node: Node) -> dict[str, Any]:
        common = {"probability": node.probability, "rows": node.rows}
        if not node.program:
            candidates = [{"name": name, "probability": chance} for name, chance in node.candidates]
            return common | {"candidates": candidates} | ({"cut": True} if node.is_cut else {})
        question = {"english": node.english, "program": node.program, "test": self._test(node.program), "eig": node.eig}
        return question | common | {answer: self._node(branch) for answer, branch in node.branches.items()}

    def _test(self, program: Term) -> dict[str, Any]:
        """A question as data, for programs that follow the tree without askwell."""
        if not program.head.reads_world:
            return {program.head.name: [*map(self._test, program.args)]}
        column, value = self.table.language.parts(program)
        value = value == "yes" if column.kind == "yes/no" else value if column.kind == "number" else column.spell(value)
        return {"column": column.name, "relation": program.head.name, "value": value}


def format_of(path: str | os.PathLike[str]) -> str:
    if (ending := Path(path).suffix.lower()) not in (".json", *PICTURES):
        raise InputError(f"expected a name that ends in .json, .svg, .png or .pdf, found {path}")
    return ending


def grow(
    belief: Belief,
    table: Table,
    conditions: int,
    depth: int,
    limit: int,
    confidence: float,
    progress: Callable[[float], None],
) -> Tree:
    """The likeliest branches come first, so that a tree cut at `limit` questions is the most useful one."""
    pending: list[tuple[float, int, Node, Worlds, tuple[Term, ...]]] = []
    ticket, among = count(), range(len(table.columns))
    given = tuple(table.read(question) for question, _ in belief.history if question.startswith("("))
    rare, done = 0 if belief.noise else _RARE * belief.weights.min(), 0.0

    def reach(worlds: Worlds, probability: float, asked: tuple[Term, ...]) -> Node:
        node = Node(probability, len(worlds), table.leaders(worlds, _NAMED_IN_A_LEAF))
        heapq.heappush(pending, (-probability, next(ticket), node, worlds, asked))
        return node

    root = reach(belief.posterior, 1.0, ())
    while pending:
        _, _, node, worlds, asked = heapq.heappop(pending)
        has_room = limit > 0 and len(asked) < depth
        program = None
        if node.probability >= rare and (confidence == 1 or node.candidates[0][1] < confidence):
            program = next_question(table, worlds, belief.noise, conditions if has_room else 1, given + asked, among)
        if program and has_room:
            response = response_to(lower([program], table.language), worlds, belief.noise)
            node.program, node.english, node.eig, limit = program, table.english.word(program), response.eig, limit - 1
            for answer, code in ("yes", 1), ("no", 0):
                chance = node.probability * float(response.probabilities[code])
                node.branches[answer] = reach(worlds.reweighted(response.likelihood(code)), chance, (*asked, program))
        else:
            node.is_cut, done = program is not None, done + node.probability
            progress(done)
    return Tree(table, root)

"""Twenty questions over a table, for any front end: a person thinks of a row, and answers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from askwell.domains.table.domain import Table
from askwell.domains.table.finder import MOST_CONDITIONS
from askwell.domains.table.strategy import SURE, next_question
from askwell.errors import InputError
from askwell.language import Term
from askwell.observer import Belief, Score


@dataclass(frozen=True, eq=False)
class Interview:
    """It never changes: `answered` and `undone` return another. The same answers always lead to the same questions."""

    belief: Belief
    """About a `Table`. With noise, the interview recovers from wrong answers."""
    history: tuple[tuple[Score, bool | None], ...] = ()
    """The questions so far, with their answers; None is "don't know"."""
    _before: Interview | None = None
    _unknown: frozenset[int] = frozenset()
    """The columns that the person does not know."""
    _doubted: frozenset[int] = frozenset()
    """Those of a longer question that got no answer. They are asked one at a time, to find the unknown one."""

    @property
    def table(self) -> Table:
        if not isinstance(self.belief.domain, Table):
            raise InputError(f"twenty questions needs a table, found the domain {self.belief.domain.name}")
        return self.belief.domain

    @cached_property
    def question(self) -> Score | None:
        """None when the interview is over."""
        return self.belief.score(self._program) if self._program else None

    def answered(self, answer: bool | None) -> Interview:
        if not (self._program and self.question):
            raise InputError("the questions are over, so there is nothing to answer")
        columns = self.table.language.columns_in(self._program)
        after = replace(self, history=(*self.history, (self.question, answer)), _before=self)
        if answer is not None:
            return replace(after, belief=self.belief.given(self._program, answer), _doubted=self._doubted - columns)
        if len(columns) > 1:
            return replace(after, _doubted=frozenset(columns))
        return replace(after, _unknown=self._unknown | columns, _doubted=frozenset())

    def undone(self) -> Interview:
        """As it was before the last answer."""
        return self._before or self

    def leaders(self, n: int = 5) -> list[tuple[str, float]]:
        """The likeliest candidates, or values of the `about` column, with their probabilities."""
        return self.table.leaders(self.belief.posterior, n)

    def verdict(self) -> str:
        """What the answers so far point to."""
        (name, chance), *rivals = leaders = self.leaders(6)
        about = self.table.candidates.about
        subject = f"The {about.name}" if about else "It"
        if not rivals:
            return f"{subject} is {name}."
        if chance >= SURE:
            return f"{subject} is probably {name} ({percent(chance)})."
        listed = ", ".join(f"{name} ({percent(chance)})" for name, chance in leaders[:5])
        ending = "." if self.question else ": no question that is left tells them apart."
        return f"{subject} is one of {listed}{', …' * (len(leaders) > 5)}{ending}"

    @cached_property
    def _program(self) -> Term | None:
        table, belief = self.table, self.belief
        asked = {table.read(question) for question, _ in belief.history if question.startswith("(")}
        asked |= {table.read(str(score.program)) for score, _ in self.history}
        known = set(range(len(table.columns))) - self._unknown
        state = table, belief.posterior, belief.noise
        single = next_question(*state, 1, asked, self._doubted) if self._doubted else None
        return single or next_question(*state, MOST_CONDITIONS, asked, known)


def percent(chance: float) -> str:
    """Never rounded to certainty, or to nothing."""
    return ">99%" if 0.99 < chance < 1 else "<1%" if chance < 0.01 else f"{chance:.0%}"

"""A belief: the worlds that are still possible, and how likely each is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain, Situation
from askwell.engine import Batch, Information, Worlds, information, lower
from askwell.engine.worlds import Floats
from askwell.errors import AskwellError, ImpossibleError, InputError
from askwell.language import Term, Type
from askwell.language.instructions import UNDEFINED
from askwell.language.language import Answer
from askwell.observer.answering import Question, is_one, label, plain, reply_to, spoken
from askwell.observer.display import printable
from askwell.observer.evidence import Evidence, refreshed
from askwell.observer.questions import prepared, read_all
from askwell.observer.results import Results, Score

if TYPE_CHECKING:
    from rich.console import RenderableType

Predict: TypeAlias = Callable[["Belief", Sequence[Term]], dict[str, Floats]]
"""A model's fields for some programs, a column each."""
Figures: TypeAlias = tuple[dict[str, NDArray[Any]], dict[int, AskwellError]]

_SHORT = 200
DETAILS = ("entropy_before", "entropy_after", "savings", "template", "answers")


@dataclass(frozen=True, eq=False, repr=False)
class Belief:
    """Beliefs never change: `given` returns a new one. Make one with `askwell.belief`."""

    domain: Domain
    situation: Situation
    posterior: Worlds
    prior: str
    noise: float = 0.0
    """The probability that an answer is wrong."""
    jobs: int | None = None
    """Threads to use; None for every core."""
    history: tuple[tuple[str, Any], ...] = ()
    """The questions answered so far, with their answers."""
    seed: int = 0
    evidence: Evidence = ()
    """The answers heard while the worlds were a sample, kept for drawing them afresh."""

    @classmethod
    def of(
        cls,
        domain: Domain,
        source: Any = None,
        prior: str | None = None,
        noise: float = 0.0,
        given: Iterable[tuple[Question, Any]] = (),
        seed: int = 0,
        jobs: int | None = None,
    ) -> Belief:
        prior = check_settings(domain, prior, noise)
        check_seed(seed)
        situation = domain.situation(source)
        belief = cls(domain, situation, domain.worlds(situation, prior, seed), prior, float(noise), jobs, seed=seed)
        for question, answer in given:
            belief = belief.given(question, answer)
        return belief

    def __len__(self) -> int:
        return len(self.posterior)

    @cached_property
    def worlds(self) -> NDArray[Any]:
        """Every world, along the first axis. In Battleship, [world, row, column]: 0 water, and ships from 1."""
        return _read_only(self.domain.arrays(self.posterior))

    @cached_property
    def _properties(self) -> NDArray[Any]:
        return self.domain.properties(self.posterior)

    @property
    def weights(self) -> Floats:
        """Each world's probability."""
        return _read_only(self.posterior.weights)

    @property
    def entropy(self) -> float:
        """In bits: the most that any question can gain."""
        return self.posterior.entropy

    @overload
    def score(self, question: Question, *, details: bool = False, predict: Predict | None = None) -> Score: ...  # type: ignore[overload-overlap]

    @overload
    def score(
        self, question: Iterable[Question], *, details: bool = False, predict: Predict | None = None
    ) -> Results[Score]: ...

    def score(self, question: Any, *, details: bool = False, predict: Predict | None = None) -> Score | Results[Score]:
        """The expected information gain of a question, or of each of several.

        A lone question that fails raises; among several it gets a row with an `error`. `details` adds the entropy
        before and after, expected savings, the program's template and the distribution of answers. `predict` adds
        a model's fields; `askwell.score` supplies it from a model's name.
        """
        if not is_one(question):
            return Results(self._score_all(list(question), details, predict)[0])
        if isinstance(question, str) and self.domain.is_light and len(question) < _SHORT:
            description, program, batch = prepared(self.domain, question)
            columns, errors = self.figures([program], batch, details, predict)
            score = Score(self.situation.name, question, *description)
            score.update((name, column.item()) for name, column in columns.items())
        else:
            (score,), errors = self._score_all([question], details, predict)
        for error in errors.values():
            raise error
        return score

    def information(self, programs: Sequence[Term]) -> Information:
        """EIG as plain arrays, for programs that are already read."""
        return information(lower(programs, self.domain.language), self.posterior, self.noise, self.jobs)

    def proposals(self, types: Sequence[Type]) -> list[Term] | None:
        """The domain's own promising questions of these answer types, if it has any, less those already answered."""
        programs = self.domain.proposals(self.posterior, self.noise)
        # A random answer, such as a blank cell's, would make a repeat look informative.
        asked = {question for question, _ in self.history}
        return None if programs is None else [p for p in programs if p.type.widest in types and p not in asked]

    def distribution(self, question: Question) -> dict[Answer, float]:
        """The probability of hearing each answer; None is the undefined one."""
        response, show, _ = reply_to(question, self)
        return {show(code): p for code, p in zip(response.codes.tolist(), response.probabilities.tolist(), strict=True)}

    def given(self, question: Question, answer: Any) -> Belief:
        """The belief after hearing this answer."""
        response, show, code_of = reply_to(question, self)
        code = code_of(answer)
        question = self.domain.read(question) if isinstance(question, str) else question
        posterior = self.posterior.reweighted(response.likelihood(code)) if code in response.codes else None
        evidence = self.evidence
        if self.posterior.sampled:
            evidence += ((question, answer, len({*response.codes.tolist(), code} - {UNDEFINED}) - 1),)
            posterior = refreshed(self, evidence, posterior)
        if posterior is None:
            possible = [spoken(show(code)) for code in response.codes[:13].tolist()]
            earlier = "".join(f", and {asked} is {spoken(said)}" for asked, said in self.history)
            verb = "in a sample of the worlds is" if self.posterior.sampled else "can only be"
            raise ImpossibleError(
                f"the answer {spoken(answer)} to {label(question)} is impossible: given {self.situation.name}{earlier}"
                f", the answer {verb} {' or '.join(possible[:12])}{' or …' * (len(possible) > 12)}"
            )
        said = show(code) if isinstance(question, str) else plain(answer)
        history = (*self.history, (str(label(question)), said))
        return replace(self, posterior=posterior, history=history, evidence=evidence)

    def figures(self, programs: Sequence[Term], batch: Batch, details: bool, predict: Predict | None) -> Figures:
        """The fields of scores that depend on the belief, a column each, for programs that are already lowered."""
        eig, undefined, errors = information(batch, self.posterior, self.noise, self.jobs)
        columns: dict[str, NDArray[Any]] = {"eig": eig, "undefined": undefined}
        if details or self.posterior.sampled:
            for number, program in enumerate(programs):
                for name, value in ({} if number in errors else self._in_full(program, details)).items():
                    columns.setdefault(name, np.full(len(programs), None, object))[number] = value
        return (columns | predict(self, programs) if predict else columns), errors

    def _score_all(
        self, questions: list[Question], details: bool, predict: Predict | None
    ) -> tuple[list[Score], dict[int, AskwellError]]:
        scores, programs, errors = read_all(self.domain, [q if isinstance(q, str) else None for q in questions])
        if programs:
            terms = list(programs.values())
            columns, failed = self.figures(terms, lower(terms, self.domain.language), details, predict)
            for number, (position, *values) in enumerate(
                zip(programs, *map(np.ndarray.tolist, columns.values()), strict=True)
            ):
                if number in failed:
                    errors[position] = failed[number]
                else:
                    scores[position].update(zip(columns, values, strict=True))
        for position, (score, question) in enumerate(zip(scores, questions, strict=True)):
            score.board = self.situation.name
            if not isinstance(question, str):
                score.question = label(question)
                try:
                    score.update(self._in_full(question, details).items())
                except InputError as error:
                    errors[position] = error
            if position in errors:
                score.error = str(errors[position])
        return scores, errors

    def _in_full(self, question: Question, details: bool) -> dict[str, Any]:
        response, show, _ = reply_to(question, self)
        figures: dict[str, Any] = (
            {} if isinstance(question, str) else {"eig": response.eig, "undefined": response.undefined}
        )
        if self.posterior.sampled:
            figures["eig_error"] = response.standard_error()
        if details:
            chances = zip(response.codes.tolist(), response.probabilities.tolist(), strict=True)
            values = (
                self.entropy,
                max(self.entropy - response.eig, 0.0),
                response.savings(self._properties),
                question.template() if isinstance(question, Term) else None,
                {spoken(show(code)): p for code, p in chances},
            )
            figures |= zip(DETAILS, values, strict=True)
        return figures

    def __repr__(self) -> str:
        return f"<Belief about {self.situation.name}: {self.summary()}>"

    def summary(self) -> str:
        count = f"{len(self):,} world{'s' * (len(self) != 1)}"
        if self.posterior.sampled:
            return f"a sample of {count}, so figures are estimates"
        return f"{count}, {self.entropy:.2f} bits to learn"

    def __rich__(self) -> RenderableType:
        from rich.console import Group
        from rich.protocol import is_renderable
        from rich.text import Text

        picture: Any = self.situation if is_renderable(self.situation) else Text(printable(str(self.situation)))
        return Group(picture, *(Text(printable(line)) for line in self._captions()))

    def _repr_html_(self) -> str:
        draw = getattr(self.situation, "_repr_html_", lambda: f"<pre>{escape(str(self.situation))}</pre>")
        return f"{draw()}<p>{'<br>'.join(map(escape, self._captions()))}</p>"

    def _captions(self) -> list[str]:
        given = [f"given {asked} = {spoken(said)}" for asked, said in self.history]
        return [*given, f"{self.situation.name}: {self.summary()}"]


def check_settings(domain: Domain, prior: str | None, noise: float) -> str:
    """Refuses an unknown prior or impossible noise, and returns the prior's name."""
    prior = domain.priors[0] if prior is None else str(prior).lower()
    if prior not in domain.priors:
        raise InputError(f"expected the prior {' or '.join(domain.priors)}, found {prior}")
    if not isinstance(noise, int | float | np.number) or not 0 <= noise < 0.5:
        raise InputError(f"expected noise from 0 up to but not including 0.5, found {noise!r}")
    return prior


def check_seed(seed: int | None) -> None:
    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InputError(f"expected a seed that is a whole number of 0 or more, found {seed!r}")


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view

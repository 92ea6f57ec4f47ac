"""Twenty questions over a table that the visitor sends."""

from dataclasses import dataclass, field
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Body, Query

import askwell
from askwell.domains.table import Interview, Table
from askwell.domains.table.columns import BLANK
from askwell.errors import InputError
from askwell.web.shelf import Shelf
from askwell.web.views import Json, score_view

LEADERS = 5
SHOWN_ROWS = 100


@dataclass
class _Sitting:
    """A table, and the interview after each of the answers last given, so that a new answer costs one step."""

    table: Table
    noise: float = 0.0
    steps: list[Interview] = field(default_factory=list)
    lock: Lock = field(default_factory=Lock)

    def after(self, answers: list[bool | None], noise: float) -> Interview:
        if not self.steps or noise != self.noise:
            self.steps, self.noise = [Interview(askwell.belief(domain=self.table, noise=noise))], noise
        for step, answer in enumerate(answers, 1):
            if step == len(self.steps) or self.steps[step].history[-1][1] is not answer:
                self.steps[step:] = [self.steps[step - 1].answered(answer)]
        return self.steps[len(answers)]


def routes(first: Table | None) -> APIRouter:
    router, sittings = APIRouter(prefix="/tables"), Shelf[_Sitting]("table", 4)

    def seated(table: Table) -> Json:
        return {"table": sittings.put(_Sitting(table)), **_table_view(table)}

    @router.post("/first")
    def offer() -> Json:
        return seated(Table("example") if first is None else first)

    @router.post("")
    def load(
        name: Annotated[str, Query(max_length=200)],
        file: Annotated[bytes, Body()] = b"",
        weight: str | None = None,
        about: str | None = None,
    ) -> Json:
        with TemporaryDirectory() as folder:
            path = Path(folder, PurePath(name).name)
            try:
                path.write_bytes(file)
            except (OSError, ValueError) as error:
                raise InputError(f"cannot keep a file named {name!r}: {getattr(error, 'strerror', error)}") from error
            try:
                return seated(Table(path, weight=weight, about=about))
            except InputError as error:
                raise InputError(str(error).replace(str(path), path.name)) from error

    @router.post("/{key}")
    def interview(
        key: str, answers: Annotated[list[bool | None], Body(max_length=200)], noise: Annotated[float, Body()] = 0.0
    ) -> Json:
        sitting = sittings.get(key)
        with sitting.lock:
            now = sitting.after(answers, noise)
            return {
                "question": now.question and score_view(now.question),
                "verdict": None if now.question else now.verdict(),
                "leaders": [{"answer": label, "chance": chance} for label, chance in now.leaders(LEADERS)],
                "history": [score_view(score) | {"answer": answer} for score, answer in now.history],
            }

    return router


def _table_view(table: Table) -> Json:
    labels = table.candidates.labels
    cells = [
        ["" if code == BLANK else column.spell(column.values[code]) for code in column.codes[:SHOWN_ROWS]]
        for column in table.columns
    ]
    return {
        "name": table.candidates.name,
        "rows": len(labels),
        "columns": [column.name for column in table.columns],
        "first_rows": [*zip(map(str, labels[:SHOWN_ROWS]), *cells, strict=True)],
        "notes": table.notes,
    }

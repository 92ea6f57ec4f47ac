"""Running every analysis, in order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, cast

from askwell.api.modelling import load_model, trainer_for
from askwell.errors import InputError
from askwell.models.evaluation import check_columns
from askwell.models.paper import PaperModel
from askwell.models.paper_training import PaperTrainer
from askwell.models.training import SAMPLERS, Progress, Settings, silent, stage
from askwell.report import likelihoods, printed, questions
from askwell.report.comparison import Comparison
from askwell.report.learned import section as learned_section
from askwell.report.page import Report
from askwell.studies import Study

# About how many seconds each part takes on the public data, for the progress bar.
_SECONDS = {"main": 8, "other sampler": 11, "with draw": 10, "novel": 6, "learned": 40, "drawing": 4}
_FOLDS = 40
"""With more boards or people than this, they are held out in so many shares, as the time grows with their square."""


def reproduce(
    data: Any = None,
    out: str | os.PathLike[str] | None = None,
    *,
    boards: str | int | Iterable[str | int] | None = None,
    without: str | Sequence[str] = (),
    hold_out: str = "board",
    by: str | None = None,
    folds: int = _FOLDS,
    learned: bool = True,
    progress: Progress | None = None,
    **options: Any,
) -> Report:
    """The paper's tables and figures, as `.tables` and `.figures`, and in the folder `out` as a page and its files.

    On the paper's own data the printed values stand beside ours. Each of your `features`, and each name in `without`,
    is one more lesion; `hold_out` and `by` each add a section. Past `folds` boards, they are held out in that many
    shares. `learned` adds the section on the learned model. The other arguments are those of `fit`.
    """
    whole = cast("PaperTrainer", trainer_for("paper", data, **options))
    is_theirs = _is_the_papers(whole.study)
    study = whole.study.select(boards)
    main = _variant(whole, study.select(printed.BOARDS) if is_theirs and boards is None else study)
    is_published = is_theirs and [*main.study.situations] == [*whole.study.select(printed.BOARDS).situations]
    extra = [*(feature.name for feature in main.own), *([without] if isinstance(without, str) else without)]
    lesions = list(dict.fromkeys(["information", "complexity", "type", *extra]))
    main.lesioned("paper", tuple(lesions))
    main.check(main.study)
    check_columns(main.study.where(lambda row: row.row not in main.refusals), "board", None, folds)
    check_columns(main.study, hold_out, by, folds)
    if out is not None:
        _make_folder(Path(out))
    ends = [0, *accumulate(_SECONDS.values())]
    parts = (stage(progress or silent, start / ends[-1], stop / ends[-1]) for start, stop in pairwise(ends))
    part = dict(zip(_SECONDS, parts, strict=True))

    def compare(trainer: PaperTrainer, progress: Progress) -> Comparison:
        trainer.prepare(stage(progress, 0, 0.6))
        return Comparison.of(trainer, lesions, stage(progress, 0.6, 1), "board", folds)

    comparison = compare(main, part["main"])
    model = cast("PaperModel", main.model_of(main.study))
    (other_sampler,) = set(SAMPLERS) - {main.settings.sampler}
    sections = [
        likelihoods.held_out_boards(comparison, is_published),
        likelihoods.certainty(comparison, compare(_variant(main, sampler=other_sampler), part["other sampler"])),
        likelihoods.weights(comparison, model),
    ]
    if hold_out != "board":
        sections.append(likelihoods.held_out_column(Comparison.of(main, lesions, silent, hold_out, folds), hold_out))
    if by:
        sections.append(likelihoods.groups(main, by, hold_out, folds))
    sections.append(questions.people(main, study))
    if any(row.program and row.program.chances for row in study.rows):
        everything = compare(_variant(main, study, with_draw=True), part["with draw"])
        sections.append(likelihoods.with_random_questions(everything))
    sections.append(questions.novel(main, model, [*printed.MOST_INFORMATIVE] * is_published, part["novel"]))
    if learned:
        shared = {"prior": main.settings.prior, "noise": main.settings.noise, "seed": main.settings.seed}
        sections.append(
            learned_section(study, shared | {"jobs": main.jobs, "features": main.own}, part["learned"], folds)
        )
    title = "Question asking as program generation, reproduced" if is_theirs else f"Questions of {study.name}"
    report = Report(title, _introduction(study, main.settings), sections)
    if is_published:
        report = replace(report, sections=[printed.verdicts(report.tables), *sections])
    part["drawing"](0, 1)
    if out is not None:
        report.save(Path(out))
    return report


def _variant(trainer: PaperTrainer, study: Study | None = None, **settings: Any) -> PaperTrainer:
    study = trainer.study if study is None else study
    return PaperTrainer("paper", study, replace(trainer.settings, **settings), trainer.jobs, trainer.own)


def _is_the_papers(study: Study) -> bool:
    """Whether this is what the shipped model was fitted to."""
    if study.domain.name != "battleship":
        return False
    theirs = load_model("paper").record["data"]
    return bool(study.digest() == theirs["sha256"] and [*study.situations] == theirs["boards"])


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def _introduction(study: Study, settings: Settings) -> str:
    return (
        "The analyses of Rothe, Lake and Gureckis (2017), Question Asking as Program Generation, run by askwell on "
        f"{study.name}: {len(study):,} questions on {len(study.situations)} boards (SHA-256 {study.digest()[:12]}). "
        f"Settings: prior {settings.prior}, noise {settings.noise:g}, {settings.samples:,} draws from the grammar, "
        f"{settings.sampler} sampler, seed {settings.seed}."
    )

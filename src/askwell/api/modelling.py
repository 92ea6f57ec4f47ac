"""Loading, fitting and testing models of people's questions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.models import Feature, Model
from askwell.models.catalogue import KINDS, LESIONS, NAMES, read_model

if TYPE_CHECKING:
    from askwell.models.evaluation import Evaluation
    from askwell.models.training import Progress, Trainer

ModelSource: TypeAlias = Model | str | os.PathLike[str]

_BUILT_IN_DOMAINS = ("battleship", "monsters")


def load_model(source: ModelSource, domain: Domain | str | None = None, *, features: Sequence[Feature] = ()) -> Model:
    """A shipped model by its name, such as "paper" or "learned", or a file that `fit` saved.

    A file holds no code: one fitted in a domain of your own needs `domain`, and one with your own features needs them.
    """
    if isinstance(source, Model):
        source.check_domain(source.domain if domain is None else load_domain(domain))
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a model, its name or its file, found {type(source).__name__}")

    def domain_named(name: str) -> Domain:
        if domain is None and name not in _BUILT_IN_DOMAINS:
            raise InputError(f"it was fitted in the domain {name}, so give that domain too")
        return load_domain(name if domain is None else domain)

    return read_model(source, domain_named, features)


@overload
def fit(model: ModelSource = "paper", data: Any = None, *, by: None = None, **options: Any) -> Model: ...


@overload
def fit(model: ModelSource = "paper", data: Any = None, *, by: str, **options: Any) -> dict[str, Model]: ...


def fit(
    model: ModelSource = "paper",
    data: Any = None,
    *,
    by: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Model | dict[str, Model]:
    """A model fitted to people's questions; with `by`, one for each value of that column.

    `model` is a name, or a fitted model whose settings to use. `data` is a CSV, a DataFrame or rows with the columns
    `board` and `question`; a folder laid out as the public data set; or None, to download that once.

    Options: `boards` ("1-6,8-18"), `domain`, `features` (your own), `without` (features to lesion), `prior`, `noise`,
    `seed`, `samples`, `sampler` ("hybrid" or "plain"), `with_draw` and `jobs`. The rows that a model cannot produce
    are listed in its `record["data"]["left_out"]`, and in a warning.
    """
    from askwell.models.training import silent

    trainer = trainer_for(model, data, **options)
    groups = trainer.study.groups(by) if by else {}
    trainer.prepare(progress or silent)
    _warn_of_rows(trainer)
    if not by:
        return trainer.model_of(trainer.study)
    trainer.check(trainer.study)
    return {value: trainer.model_of(study) for value, study in groups.items() if trainer.usable(study)}


def evaluate(
    model: ModelSource = "paper",
    data: Any = None,
    *,
    hold_out: str = "board",
    by: str | None = None,
    folds: int | None = None,
    refit: bool = True,
    progress: Progress | None = None,
    **options: Any,
) -> Evaluation:
    """Held-out log-likelihood and ρ, a row for each board; `.questions` has a row for each question.

    `hold_out` names another column to leave out, such as the person; `folds` leaves out that many shares of its values
    in place of each value; `by` treats each group apart. With `refit=False`, a fitted model predicts as it is.
    The other arguments are those of `fit`.
    """
    from askwell.models.evaluation import check_columns, cross_validate
    from askwell.models.training import silent, stage

    trainer, progress = trainer_for(model, data, **options), progress or silent
    if not refit:
        if options.get("without"):
            raise InputError("a feature can be lesioned only in a model that is fitted again")
        fitted = load_model(model, trainer.study.domain, features=options.get("features", ()))
        return cross_validate(trainer, hold_out, by, None, progress, fitted)
    check_columns(trainer.study, hold_out, by, folds)
    trainer.prepare(stage(progress, 0, 0.5))
    return cross_validate(trainer, hold_out, by, folds, stage(progress, 0.5, 1))


def trainer_for(
    model: ModelSource,
    data: Any,
    *,
    boards: str | int | Iterable[str | int] | None = None,
    domain: Domain | str | None = None,
    features: Sequence[Feature] = (),
    without: str | Iterable[str] = (),
    jobs: int | None = None,
    **chosen: Any,
) -> Trainer:
    """A trainer that is yet to be prepared. A setting that is None keeps the model's own."""
    from askwell.api.studying import load_study
    from askwell.models.training import Settings

    if unknown := set(chosen) - {field.name for field in fields(Settings)}:
        raise InputError(f"there is no option named {min(unknown)}")
    features = [features] if isinstance(features, Feature) else list(features)
    if isinstance(model, str) and model in NAMES:
        name, kind, settings = model, "paper" if model in LESIONS else model, Settings(without=LESIONS.get(model, ()))
    else:
        example = load_model(model, domain, features=features)
        name, kind, settings = example.name, example.kind, Settings.recorded(example)
        domain, features = example.domain if domain is None else domain, features or example.own
    lesions = (*settings.without, *([without] if isinstance(without, str) else without))
    settings = replace(settings, without=lesions, **{key: value for key, value in chosen.items() if value is not None})
    study = load_study(data, boards=boards, domain=domain)
    trainer: Trainer = resolve_name(KINDS[kind].trainer)(name, study, settings, jobs, features)
    return trainer


def _warn_of_rows(trainer: Trainer) -> None:
    import warnings

    from askwell.models.training import LeftOutWarning, described_rows

    if trainer.refusals and trainer.usable(trainer.study):
        warning = LeftOutWarning(described_rows(trainer.refusals))
        warning.unreadable = any(row.error for row in trainer.study.rows)
        warnings.warn(warning, stacklevel=3)

"""The learned model's section: what each part of it is worth, its cues, and the fragments that it found."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from askwell.api.modelling import evaluate, trainer_for
from askwell.models.evaluation import Evaluation
from askwell.models.learned import LearnedModel
from askwell.models.learned.cues import CUES
from askwell.models.training import Progress, stage
from askwell.report.page import Section, Table
from askwell.studies import Study

_ABLATIONS = {
    "learned": (),
    "fragments, tilted by EIG alone": tuple(cue for cue in CUES if cue not in ("eig", "uninformative")),
    "fragments, no board": ("cues",),
    "rule probabilities and cues, no fragments": ("fragments",),
    "rule probabilities alone": ("fragments", "cues"),
}
_MOST_FRAGMENTS_SHOWN = 30


def section(study: Study, options: Mapping[str, Any], progress: Progress, folds: int | None = None) -> Section:
    """`options` are those of `askwell.fit`."""
    held_out, share = {}, 1 / len(_ABLATIONS)
    for number, (name, without) in enumerate(_ABLATIONS.items()):
        part = stage(progress, number * share, (number + 1) * share)
        held_out[name] = evaluate("learned", study, without=without, folds=folds, progress=part, **options)
    full, trainer = held_out["learned"], trainer_for("learned", study, **options)
    model = cast("LearnedModel", trainer.model_of(trainer.study))
    fits = {id(fit): cast("LearnedModel", fit) for fit in full.models if fit}.values()
    kept, fragments = Counter(cue for fit in fits for cue in fit.weights), model.fragments(least_uses=0.1)
    return Section(
        "Beyond the paper: a learned grammar",
        [
            "The learned model induces reusable fragments of programs from the training questions, and tilts their "
            "probabilities by cues of the board. Fragments, weights and the choice of cues are all learned again "
            f"without each held-out board. It gives a held-out question a log-likelihood of {full.log_likelihood:.2f} "
            f"on average, over {full.summary()['questions']:,} questions on {len(full)} boards.",
            Table(
                "learned_ablation",
                "Held-out log-likelihood a question, with parts taken away. The loss is against the whole model, and "
                "its standard error is over boards.",
                [{"model": name} | _against(evaluation, full) for name, evaluation in held_out.items()],
            ),
            Table("learned_boards", "The learned model on each held-out board.", full, shown=False),
            Table(
                "learned_cues",
                f"The cues of a fit to every board, and how many of the {len(fits)} held-out fits chose each on their "
                "own inner folds. A positive weight makes a question rarer.",
                [row | {"chosen_in": kept[row["cue"]]} for row in model.summary()],
            ),
            Table(
                "learned_fragments",
                "The most used fragments, with their expected uses. A hole, such as <N>, takes any program of its "
                "type. A slot, such as S#1, takes any one literal of its type.",
                fragments[:_MOST_FRAGMENTS_SHOWN],
            ),
            Table("learned_fragments_all", "Every fragment with a tenth of a use or more.", fragments, shown=False),
        ],
    )


def _against(evaluation: Evaluation, full: Evaluation) -> dict[str, float | None]:
    pairs = [(row, best) for row, best in zip(evaluation, full, strict=True) if row["questions"]]
    losses = np.array([best["log_likelihood"] - row["log_likelihood"] for row, best in pairs])
    counts = np.array([row["questions"] for row, _ in pairs])
    loss = losses.sum() / counts.sum()
    error = np.std(losses - loss * counts, ddof=1) * np.sqrt(len(pairs)) / counts.sum()
    figures = {"log_likelihood": evaluation.log_likelihood, "loss": float(loss), "standard_error": float(error)}
    return figures | {"rho": evaluation.summary()["rho"]}

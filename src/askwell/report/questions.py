"""The sections on the questions themselves: those that people asked, and new ones from the model."""

from collections import Counter
from html import escape

import numpy as np

from askwell.api.asking import ask
from askwell.models.agreement import Row, rank_correlations
from askwell.models.model import Candidates
from askwell.models.paper import PaperModel
from askwell.models.plots import MOST_PANELS
from askwell.models.training import Progress, Trainer, by_board
from askwell.observer import Belief, Score
from askwell.report.comparison import interval
from askwell.report.page import Card, Figure, Section, Table
from askwell.report.pictures import draw_boards, draw_examples
from askwell.studies import Study


class _AsThePaperSamples(PaperModel):
    """Weights each of a fixed set of programs by its own probability, not by that of all those that it stands for."""

    def __init__(self, model: PaperModel) -> None:
        vars(self).update(vars(model))

    def candidates(self, belief: Belief, seed: int = 0, breadth: int = 1) -> Candidates:
        found = super().candidates(belief, 0, breadth)
        weights = np.exp(found.log_prob - found.log_prob.max())
        return found._replace(share=weights / weights.sum())


def people(trainer: Trainer, study: Study) -> Section:
    """Of the rows that `trainer` uses, with every board of `study` in the figure."""
    asked = by_board(trainer.usable(trainer.study))
    boards_of = Counter(program for programs in asked.values() for program in set(programs))
    novelty = [
        {"counting": counting}
        | interval((sum(boards_of[p] == 1 for p in some(ps)) / len(some(ps)) for ps in asked.values()), "share")
        for counting, some in (("each asking", list), ("distinct questions", set))
    ]
    scored = [
        {"board": board, "program": program, "eig": eig}
        for board, programs in asked.items()
        for program, eig in zip(programs, trainer.belief(board).information(programs).eig, strict=True)
    ]
    correlations = rank_correlations(scored, lambda row: row["eig"]).values()
    with_eig = [
        {"counting": row["counting"]} | interval((both[way] for both in correlations if both[way] is not None), "rho")  # type: ignore[misc]
        for way, row in enumerate(novelty)
    ]
    boards = list(study.situations.items())[:MOST_PANELS]
    return Section(
        "What people asked",
        [
            Figure("figure_si_1", f"Figure SI-1. The boards{_first(len(study.situations))}.", draw_boards(boards)),
            Table(
                "one_board_only",
                "The share of a board's questions that nobody asked on another board, with a 95% interval over boards.",
                novelty,
            ),
            Table(
                "frequency_and_eig",
                "Spearman's ρ of frequency with EIG alone within a board, with a 95% interval over boards.",
                with_eig,
            ),
        ],
    )


def novel(trainer: Trainer, model: PaperModel, featured: list[str], progress: Progress) -> Section:
    asked, situations = by_board(trainer.usable(trainer.study)), trainer.study.situations
    boards = [board for board in situations if board in asked][:MOST_PANELS]
    examples: dict[str, list[Row]] = {}
    for number, board in enumerate(boards):
        progress(number, len(boards))
        belief = trainer.belief(board)
        scores = belief.score(list(dict.fromkeys(asked[board])), predict=model.predict)
        best = sorted(scores, key=lambda score: (-round(score.eig or 0, 9), score.energy))[:2]
        sampled = ask(
            belief, 5, model=_AsThePaperSamples(model), sample=True, novel=True, seed=trainer.settings.seed + number
        )
        examples[board] = [_example("people", score) for score in best]
        examples[board] += [_example("model", score) for score in sorted(sampled, key=lambda score: score.energy)]
    shown = [(board, situations[board], examples[board]) for board in featured or boards[:4]]
    return Section(
        "New questions",
        [
            f"For each board{_first(len(asked))}: the two most informative questions that people asked, and up to five "
            "new ones from the full model. As in the paper, they are drawn from the programs behind Z, each with "
            "the weight exp(−energy), which favours short ones more than ask --sample does. A sample is kept if it is "
            "informative, and neither splits the worlds as a training question or an earlier sample does nor differs "
            "from one only in its literals. Energies are fixed only up to a constant.",
            Figure("figure_3", "Figure 3. People's best questions, and new ones.", draw_examples(shown)),
            Table(
                "novel_questions",
                "Tables SI-3 and SI-4 follow, a board at a time:",
                [{"board": board} | row for board, rows in examples.items() for row in rows],
                shown=False,
            ),
            *(Card(_picture(board, situations[board]), rows) for board, rows in examples.items()),
        ],
    )


def _example(source: str, score: Score) -> Row:
    return {
        "source": source,
        "eig": score.eig,
        "energy": score.energy,
        "english": score.english,
        "program": score.program,
    }


def _picture(name: str, situation: object) -> str:
    draw = getattr(situation, "_repr_html_", lambda: f"<pre>{escape(str(situation)[:1000])}</pre>")
    return f"<b>{escape(name)}</b>{draw()}" if getattr(situation, "name", None) != name else draw()


def _first(count: int) -> str:
    return f" (the first {MOST_PANELS} of {count:,})" if count > MOST_PANELS else ""

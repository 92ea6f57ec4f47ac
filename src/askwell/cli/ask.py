"""`askwell ask`"""

from math import exp
from typing import Annotated, Any

from cyclopts import Parameter

from askwell.cli.options import Evidence, Game
from askwell.cli.output import Output, why_nothing_to_ask


def ask(
    board: str | None = None,
    /,
    *,
    count: Annotated[int, Parameter(name=["-n", "--count"])] = 5,
    model: str | None = None,
    type: str | None = None,
    informative: float = 0.0,
    sample: bool = False,
    novel: bool = False,
    evidence: Evidence = Evidence(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Suggest the questions worth asking.

    Parameters
    ----------
    board
        A file, or - for standard input; without one, a built-in example.
    count
        How many questions.
    model
        learned (the default), paper, paper-no-information, paper-no-complexity, paper-no-type, or a fitted file.
    type
        The kind of answer: yes/no, number, color, orientation, tile or any.
    informative
        A dial from 0, what a person would ask, to 1, the most informative.
    sample
        Draw from the model, instead of taking its likeliest.
    novel
        Avoid the questions that the model was fitted to.
    """
    import askwell

    belief = evidence.belief(board, game.load())
    scores = askwell.ask(
        belief, count, model=model, type=type, informative=informative, sample=sample, novel=novel, seed=evidence.seed
    )
    output.show(belief)
    if belief.entropy == 0:
        output.note(why_nothing_to_ask(len(belief)))
    elif not scores:
        output.note("No question of that kind tells anything here.")
    if output.layout or not scores or "log_prob" not in scores[0].extra:
        return output.rows(scores)
    output.rows(_for_people(score.as_dict()) for score in scores)
    error = max(0.001, *(score.extra.get("log_prob_error") or 0 for score in scores))
    output.note(
        f"\neig is in bits. asked is the model's estimate of how often people ask it (± {error:.1%} of itself)."
    )
    return 0


def _for_people(row: dict[str, Any]) -> dict[str, Any]:
    chance = exp(row["log_prob"]) if row["log_prob"] is not None else 0.0
    kept = {name: value for name, value in row.items() if not name.startswith(("energy", "log_prob"))}
    return kept | {"asked": f"{chance:>5.1%}" if chance >= 0.0005 else "<0.1%"}

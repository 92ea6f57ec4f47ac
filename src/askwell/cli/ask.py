"""`askwell ask`"""

from typing import Annotated

from cyclopts import Parameter

from askwell.cli.options import Evidence, Game
from askwell.cli.output import Output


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
        output.note(
            "Only one world is left, so there is nothing to ask." if len(belief) == 1 else "Nothing is left to learn."
        )
    elif not scores:
        output.note("No question of that kind tells anything here.")
    return output.rows(scores)

"""`askwell answer`"""

from askwell.cli.options import Game, board_source
from askwell.cli.output import Output


def answer(
    board: str,
    question: str,
    /,
    *,
    noise: float = 0.0,
    seed: int | None = None,
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Answer a question on a revealed board.

    Parameters
    ----------
    board
        A file, or - for standard input.
    question
        A program, or English.
    noise
        The chance that a yes/no or orientation answer is flipped.
    seed
        For `draw` and noise.
    """
    import askwell
    from askwell.observer.answering import spoken

    known = askwell.belief(board_source(board), domain=game.load(), noise=noise)
    said = askwell.answer(known, question, seed=seed)
    score = known.score(question).as_dict()
    row = {name: score[name] for name in ("board", "question", "program", "english", "type", "size")}
    if output.layout:
        return output.rows([row | {"answer": said, "error": None}])
    output.show(
        f"{row['english']}  {row['program']}",
        spoken(said),
    )
    return 0

"""`askwell best`"""

from pathlib import Path

from askwell.cli.options import Evidence, Game
from askwell.cli.output import Output, progress, why_nothing_to_ask


def best(
    board: str | None = None,
    /,
    *,
    max_size: int = 8,
    type: str | None = None,
    effort: float = 1.0,
    seconds: float | None = None,
    plot: Path | None = None,
    evidence: Evidence = Evidence(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Find the most informative question of each size.

    Parameters
    ----------
    board
        A file, or - for standard input; without one, a built-in example.
    max_size
        The most applications that a question may have.
    type
        The kind of answer: yes/no, number, color, orientation, tile or any.
    effort
        Scales the work. It is counted, not timed, so results are the same on any machine.
    seconds
        A time budget, in place of --effort: search until it is spent, or all is proven.
    plot
        Save a plot of EIG against size: a .png, .svg or .pdf file.
    """
    import askwell
    from askwell.search.frontier import picture_kind

    if plot:
        picture_kind(plot)
    belief = evidence.belief(board, game.load())
    with progress("searching") as advance:
        found = askwell.best(
            belief, max_size, type=type, effort=effort, seconds=seconds, seed=evidence.seed, progress=advance
        )
    output.show(belief)
    if belief.entropy == 0:
        output.note(why_nothing_to_ask(len(belief)))
    elif not found:
        output.note(f"No question of that kind, up to size {max_size}, was found to tell anything here.")
    else:
        output.show(found)
    status = output.rows(found) if output.layout else 0
    if plot and found:
        found.plot(plot)
    return status

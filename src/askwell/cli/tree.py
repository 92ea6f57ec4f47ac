"""`askwell tree`"""

import sys
from pathlib import Path

from askwell.cli.options import Evidence, Game
from askwell.cli.output import Output, progress
from askwell.errors import InputError


def tree(
    *,
    out: list[Path] | None = None,
    conditions: int = 3,
    depth: int | None = None,
    limit: int = 5000,
    confidence: float = 1.0,
    game: Game = Game(),
    evidence: Evidence = Evidence(),
    output: Output = Output(),
) -> int:
    """Export a table's whole questioning strategy.

    Parameters
    ----------
    out
        A .json, .svg, .png or .pdf file to write; may be repeated. Without one, the tree is printed.
    conditions
        The most conditions in one question: 1, 2 or 3.
    depth
        The most questions on one path.
    limit
        The most questions in the whole tree; the likeliest branches come first.
    confidence
        Stop asking where one outcome is this likely, such as 0.95.
    """
    if not game.table:
        raise InputError("tree needs --table FILE; try --table example")
    from askwell.api import trees
    from askwell.domains.table.tree import format_of

    for path in out or ():
        format_of(path)
    belief = evidence.belief(None, game.load())
    with progress("Growing the tree") as report:
        grown = trees.tree(
            belief,
            conditions=conditions,
            depth=depth,
            limit=limit,
            confidence=confidence,
            progress=lambda done: report(done, 1),
        )
    for path in out or ():
        grown.save(path)
    if output.csv:
        output.rows(grown.rows())
    elif output.layout:
        output.rows([grown.as_dict()])
    else:
        print(f"{grown.summary()}\nwrote {', '.join(map(str, out))}" if out else grown)
    for note in grown.table.notes:
        output.note(note)
    if not grown.figures()["complete"] and depth is None:
        print("askwell: the tree was cut short; raise --limit for more of it", file=sys.stderr)
    return 0

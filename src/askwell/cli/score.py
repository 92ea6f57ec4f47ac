"""`askwell score`"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from askwell.cli.options import Evidence, Game, board_source
from askwell.cli.output import Output, exit_status, progress
from askwell.errors import InputError
from askwell.files.rows import Layout, write_whole

if TYPE_CHECKING:
    from askwell.observer.blocks import Block

_MOST_ROWS_IN_A_TABLE = 400


def score(
    board: str | None = None,
    /,
    *questions: str,
    file: str | None = None,
    question_column: str = "question",
    model: str | None = None,
    details: bool = False,
    scheduler: str | None = None,
    evidence: Evidence = Evidence(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Give each question's expected information gain.

    Parameters
    ----------
    board
        A file, a folder of boards, or - for standard input. Leave it out for a table, or if the rows name their boards.
    questions
        Programs, or English.
    file
        A question a line, or a CSV with a question column and perhaps a board column; - is standard input.
    question_column
        The column of the file that holds the questions.
    model
        Add each question's energy and log probability: paper, learned, or a fitted file.
    details
        Add the distribution of answers, entropy before and after, expected savings and the program's template.
    scheduler
        The address of a Dask cluster to run on.
    """
    from askwell.api.scoring import score_blocks, scoring_settings

    domain = game.load()
    if board and (game.table or _is_question(board)):
        questions, board = (board, *questions), None
    if not questions and not file:
        raise InputError("expected a board, then questions or --file: askwell score BOARD QUESTION...")
    if board == file == "-":
        raise InputError("standard input can hold the board or the questions, but not both")
    options = {name: value for name, value in vars(evidence).items() if name != "jobs"}
    settings = scoring_settings(domain, model, details=details, **options)
    source = board_source(board)
    if not output.layout and (board or game.table) and not os.path.isdir(board or ""):
        source = settings.belief(source, evidence.jobs)
    outcomes: set[bool] = set()

    def counted(blocks: Iterator[Block]) -> Iterator[Block]:
        rows = 0
        with progress("Scoring", wanted=bool(file) and not sys.stdout.isatty()) as report:
            for block in blocks:
                outcomes.update(block.outcomes)
                report(rows := rows + len(block.pairs), None)
                yield block

    needs_board = not (game.table or game.domain)
    blocks = score_blocks(source, questions, file, question_column, settings, evidence.jobs, scheduler, needs_board)
    if output.layout:
        _write(counted(blocks), output.layout, settings.fields)
    else:
        output.show(*[source] * hasattr(source, "posterior"))
        _show(counted(blocks), output)
    return exit_status(outcomes)


def _is_question(word: str) -> bool:
    """A board's rows, or a missing file's name, may have spaces too."""
    is_english = " " in word and not re.search(r"[/\\\n\[]|\.\w+$", word)
    return (word.lstrip().startswith("(") or is_english) and not os.path.exists(word)


def _write(blocks: Iterator[Block], layout: Layout, fields: tuple[str, ...]) -> None:
    first, stream = next(blocks), sys.stdout.buffer
    runs = chain.from_iterable(block.encoded(layout) for block in chain([first], blocks))
    with layout.enclosing(stream):
        write_whole(stream, layout.header([*fields, *first.carried[0]]) + next(runs)[len(layout.between_rows) :])
        for run in runs:
            write_whole(stream, run)


def _show(blocks: Iterator[Block], output: Output) -> None:
    """A table, which needs all of its rows at once; or, for many rows, a plain line each as they come."""
    from askwell.observer.display import printable
    from askwell.observer.results import Results

    scores = chain.from_iterable(block.scores() for block in blocks)
    first = Results(islice(scores, _MOST_ROWS_IN_A_TABLE + 1))
    if len(first) <= _MOST_ROWS_IN_A_TABLE:
        return output.show(first)
    for row in chain(first, scores):
        eig = "" if row.eig is None else f"{row.eig:.3f}"
        error = f" (an estimate, ± {row.extra['eig_error']:.3f})" if row.extra.get("eig_error") else ""
        print(printable(f"{row.board}  {eig:>5}{error}  {row.error or row.english or ''}"))
    return None

"""`askwell play`"""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Any

from askwell.cli.options import Evidence, Game, board_source
from askwell.cli.output import Output, exit_status, progress
from askwell.errors import InputError


def play(
    board: str | None = None,
    /,
    *,
    hide: bool = False,
    auto: bool = False,
    boards: str | None = None,
    games: int = 1,
    shots: int | None = None,
    questions: int | None = None,
    noise: float = 0.0,
    prior: str | None = None,
    given: list[tuple[str, str]] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Play Battleship: you hunt and askwell answers, unless --hide or --auto. With --table, play twenty questions.

    Parameters
    ----------
    board
        A revealed board to play on; a random one by default.
    hide
        Hide your own ships, on paper or in BOARD, and askwell hunts them.
    auto
        askwell plays alone, and prints a row a game.
    boards
        With --auto, a folder of revealed boards.
    games
        With --auto, the games on each board, or the number of random boards.
    shots
        The shots allowed, in place of the rules' number.
    questions
        The questions allowed, in place of the rules' number.
    noise
        The chance that an answer is wrong, below 0.5.
    prior
        sizes (the default) or uniform.
    given
        With --table, QUESTION ANSWER heard earlier; may be repeated.
    seed
        For the board, the noise and the agent. By default 0 with --auto, and new each time otherwise.
    jobs
        Games to play at once; all cores by default.
    """
    domain = game.load()
    if game.table:
        from askwell.cli.twenty import play_table

        if board or hide or auto or boards or games != 1 or shots is not None or questions is not None:
            raise InputError("a board, --hide, --auto, --boards, --games, --shots and --questions are for Battleship")
        evidence = Evidence(prior=prior, given=given or [], noise=noise, seed=seed or 0, jobs=jobs)
        return play_table(domain, evidence, output)

    from askwell.api.playing import matches
    from askwell.cli.hiding import be_hunted
    from askwell.cli.match import hunt, watch
    from askwell.domains.battleship import Battleship
    from askwell.game import Game as Referee

    for mistake, message in [
        (not isinstance(domain, Battleship), f"askwell plays Battleship, or a table with --table; not {game.domain}"),
        (hide and auto, "choose one of --hide and --auto"),
        (board and boards, "give a board or --boards, not both"),
        ((boards or games != 1) and not auto, "--boards and --games need --auto"),
        (given, "--given needs --table: a match starts with nothing known"),
        (board == "-" and not (auto or hide), "your moves come from standard input, so give the board as a file"),
    ]:
        if mistake:
            raise InputError(message)
    assert isinstance(domain, Battleship)
    referee = Referee(domain.rules, noise=noise, prior=prior, shots=shots, questions=questions)
    source = board_source(board or boards)
    if auto:
        return _report(*matches(referee, None, source, games, seed or 0, jobs), output)
    seed = secrets.randbelow(10**6) if seed is None else seed
    if hide and source is None:
        row = be_hunted(referee, seed, output)
    else:
        referee.reset(source, seed)
        row = watch(referee, seed, output) if hide else hunt(referee, seed, output)
    return output.rows([row | {"seed": seed, "error": None}]) if output.layout else 0


def _report(total: int, rows: Iterator[dict[str, Any]], output: Output) -> int:
    if output.layout:
        return output.rows(rows)
    from askwell.observer import Results

    table: Results[dict[str, Any]] = Results()
    with progress("Playing") as advance:
        for row in rows:
            counts = {name: len(row[name] or ()) for name in ("shots", "questions")}
            table.append(row | counts)
            advance(len(table), total)
    output.show(table)
    if len(scores := [row["f1"] for row in table if not row["error"]]) > 1:
        error = stdev(scores) / len(scores) ** 0.5
        output.show(f"\nMean F1 {fmean(scores):.3f} ± {error:.3f} (standard error) over {len(scores):,} games")
    return exit_status({bool(row["error"]) for row in table})

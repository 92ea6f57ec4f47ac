"""`askwell play --hide`: askwell hunts ships that only the person can see, so the person is the referee."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from askwell.cli.match import ending, terms
from askwell.cli.output import Output
from askwell.cli.prompts import QUIT, hear
from askwell.domains.battleship.board import HIDDEN, WATER
from askwell.domains.battleship.grids import spellings
from askwell.errors import AskwellError, ImpossibleError, InputError, LimitError
from askwell.game import Agent, Game, Observation
from askwell.game.observation import Tile
from askwell.language import Term

_UNDO = ("u", "undo")


def be_hunted(game: Game, seed: int, output: Output) -> dict[str, Any]:
    rules, agent = game.rules, Agent(seed)
    now = Observation.first(rules, None, game.noise, game.prior)
    output.note(f"Hide your ships on paper, across or down. {terms(now)}\nYou can always type undo or quit.")
    output.show(now.board)
    earlier: list[tuple[Observation, Tile | Term | None]] = []
    move = None if rules.tell_lengths else now.read(agent(now))
    while not now.done and (said := hear(_prompt(now, move), output)) not in QUIT:
        if said in _UNDO:
            now, move = earlier.pop() if earlier else (now, move)
            continue
        try:
            after = _checked(_after(now, move, said))
        except ImpossibleError as error:
            output.note(f"That cannot be: {error}. Try again, or undo an earlier reply.")
        except AskwellError as error:
            output.note(str(error))
        else:
            earlier.append((now, move))
            now = after
            if isinstance(move, tuple):
                output.show(now.board)
                now = replace(now, won=now.won or _is_over(now, output))
            move = None if now.done else now.read(agent(now))
    # Without the board, the number of ship tiles is known only from their lengths or from a win.
    tiles = now.hits if now.won else sum(now.board.lengths or ())
    f1 = now.f1(tiles) if tiles else None
    output.note(ending(now, "askwell", f1))
    return {"board": None, "f1": f1} | now.record()


def _prompt(now: Observation, move: Tile | Term | None) -> str:
    if move is None:
        return "What are their lengths, in any order? "
    if isinstance(move, Term):
        return f"{now.domain.english.word(move)} "
    sunk = ", then sunk if it sinks" if now.rules.tell_sinkings else ""
    return f"I shoot {now.name_of(move)}. Water, or which colour{sunk}? "


def _after(now: Observation, move: Tile | Term | None, said: str) -> Observation:
    if move is None:
        return Observation.first(now.rules, [*map(int, re.findall("[0-9]{1,3}", said))], now.noise, now.prior)
    if isinstance(move, Term):
        return now.after_answer(move, said)
    words = {*re.findall(r"\w+", said.upper())}
    known = spellings(now.rules) | {"MISS": WATER, "NO": WATER}
    codes = {known[word] for word in words & known.keys()} - {HIDDEN}
    if len(codes) != 1:
        raise InputError(f"expected water, or the colour that was hit: {', '.join(now.rules.ships)}")
    code = codes.pop()
    return now.after_shot(move, code, code != WATER and bool(words & {"SUNK", "SINKS", "SANK"}))


def _checked(now: Observation) -> Observation:
    """Raises if no ships fit the replies. Replies that are merely very unlikely pass."""
    with suppress(LimitError):
        len(now.belief)
    return now


def _is_over(now: Observation, output: Output) -> bool:
    """Where sinkings are not announced, the person is asked once every ship might have been sunk."""
    lengths = [int((now.board.tiles == code).sum()) for code in range(1, len(now.rules.ships) + 1)]
    if now.rules.tell_sinkings or now.turns[-1].answer == "Water":
        return False
    if not all(length in allowed for length, allowed in zip(lengths, now.rules.lengths, strict=True)):
        return False
    return hear("Have I now hit every tile of every ship? ", output) in ("y", "yes")

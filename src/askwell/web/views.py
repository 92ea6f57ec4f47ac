"""Rules, boards, beliefs and scores as the page's JSON."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from askwell import Belief
from askwell.domains.battleship import Board, Rules
from askwell.domains.battleship.heat import tile_chances
from askwell.domains.battleship.pictures import tile_colours
from askwell.errors import InputError
from askwell.observer import Score
from askwell.observer.answering import spoken

Json = dict[str, Any]
Text = Annotated[str, Field(max_length=20_000)]


def rules_named(name: str, games: Mapping[str, Rules]) -> Rules:
    """Only those on offer: elsewhere a name may be a path, and the page has no business with this machine's files."""
    if name not in games:
        raise InputError(f"expected the rules {' or '.join(games)}, found {name}")
    return games[name]


def rules_view(rules: Rules) -> Json:
    ships = zip(rules.ships, rules.symbols, tile_colours(rules)[1:-1], rules.lengths, strict=True)
    return {
        "rows": [*map(rules.row_name, range(rules.rows))],
        "columns": [*map(rules.column_name, range(rules.columns))],
        "ships": [dict(zip(("name", "symbol", "colour", "lengths"), ship, strict=True)) for ship in ships],
    }


def board_view(board: Board) -> Json:
    """Lengths and sinkings are the text of a board file's lines, and empty where they are not told."""
    notes = dict(note.split(": ") for note in board.notes())
    return {"name": board.name, "tiles": board.tiles.tolist(), "lengths": "", "sunk": ""} | notes


def belief_view(belief: Belief, rules: Rules) -> Json:
    return {
        "worlds": len(belief),
        "entropy": belief.entropy,
        "sampled": belief.posterior.sampled,
        "chances": tile_chances(rules, belief.posterior).tolist(),
    }


def score_view(score: Score) -> Json:
    fields = score.as_dict()
    return {name: fields.get(name) for name in ("program", "english", "type", "eig", "eig_error")}


def answers_view(belief: Belief, program: str) -> list[Json]:
    """Yes comes before no."""
    chances = sorted(belief.distribution(program).items(), key=lambda pair: pair[0] is not True)
    return [{"answer": spoken(answer), "chance": chance} for answer, chance in chances]

"""A board as a picture: for a terminal, a notebook and Matplotlib. Letters tell the tiles apart without colour."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import HIDDEN, WATER, Board
from askwell.domains.battleship.rules import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from rich.text import Text

_HIDDEN, _WATER, _HOT, _INK = "#eceff3", "#b9d7ea", "#e8a317", "#1c2530"
# Each is dark enough for white letters.
_SHIPS = {
    "blue": "#1f5fbf",
    "red": "#c62f35",
    "purple": "#7b3fb0",
    "green": "#1e7d45",
    "orange": "#b85400",
    "yellow": "#857000",
    "pink": "#bd3480",
    "magenta": "#a8219b",
    "brown": "#7a4e2d",
    "teal": "#0b7680",
    "cyan": "#00759e",
    "grey": "#5f6772",
    "gray": "#5f6772",
    "black": "#23272e",
}


def tile_colours(rules: Rules) -> list[str]:
    """By code, so hidden comes last. A ship that is not named after a colour gets one that is free."""
    named = [_SHIPS.get(ship.lower()) for ship in rules.ships]
    free = (colour for colour in dict.fromkeys(_SHIPS.values()) if colour not in named)
    return [_WATER, *(colour or next(free) for colour in named), _HIDDEN]


def _faces(board: Board, heat: NDArray[np.floating] | None = None) -> list[list[tuple[str, str, str]]]:
    """Each tile's label, ink and ground."""
    colours, marks = tile_colours(board.rules), board.rules.symbols

    def face(code: int, row: int, column: int) -> tuple[str, str, str]:
        if code != HIDDEN:
            return ("~", _INK, _WATER) if code == WATER else (marks[code - 1], "#ffffff", colours[code])
        if heat is None:
            return "·", "#6b7480", _HIDDEN
        chance = min(max(float(heat[row, column]), 0.0), 1.0)
        pairs = zip(bytes.fromhex(_HIDDEN[1:]), bytes.fromhex(_HOT[1:]), strict=True)
        return f"{chance * 100:.0f}", _INK, "#" + bytes(round(a + (b - a) * chance**0.7) for a, b in pairs).hex()

    return [[face(code, r, c) for c, code in enumerate(row)] for r, row in enumerate(board.tiles.tolist())]


def board_text(board: Board, heat: NDArray[np.floating] | None = None) -> Text:
    from rich.text import Text

    rules = board.rules
    text = Text("    " + "".join(f"{rules.column_name(column):^3}" for column in range(rules.columns)), no_wrap=True)
    for row, faces in enumerate(_faces(board, heat)):
        text.append(f"\n{rules.row_name(row):>3} ")
        for label, ink, ground in faces:
            text.append(f"{label:^3}", f"bold {ink} on {ground}")
    return text.append("".join(f"\n    {note}" for note in board.notes()))


def board_html(board: Board, heat: NDArray[np.floating] | None = None) -> str:
    rules, box = board.rules, "width:2em;height:2em;padding:0;text-align:center"
    rows = ["<td></td>" + "".join(f'<th style="{box}">{rules.column_name(c)}</th>' for c in range(rules.columns))]
    for row, faces in enumerate(_faces(board, heat)):
        cells = (f'<td style="{box};color:{ink};background:{ground}">{escape(s)}</td>' for s, ink, ground in faces)
        rows.append(f'<th style="{box}">{rules.row_name(row)}</th>{"".join(cells)}')
    return (
        '<table style="border-collapse:separate;border-spacing:2px;width:auto">'
        f"<caption>{escape('; '.join([board.name, *board.notes()]))}</caption>"
        + "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
        + "</table>"
    )


def draw_board(
    board: Board, heat: NDArray[np.floating] | None = None, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """On `ax`, or a new figure. `heat` is a chance for each [row, column], shown in percent on the hidden tiles."""
    from matplotlib.colors import to_rgb

    rules, faces = board.rules, _faces(board, heat)
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(0.5 * rules.columns + 0.6, 0.5 * rules.rows + 0.8), layout="constrained")
    box = ax.get_window_extent()
    points = min(box.width / rules.columns, box.height / rules.rows) * 72 / ax.figure.dpi
    grounds = np.array([[to_rgb(ground) for _, _, ground in row] for row in faces])
    edges = np.arange(rules.columns + 1) - 0.5, np.arange(rules.rows + 1) - 0.5
    ax.pcolormesh(*edges, grounds, edgecolors="white", linewidth=points / 20)
    for row, line in enumerate(faces):
        for column, (label, ink, _) in enumerate(line):
            if label != "·":
                ax.text(column, row, label, color=ink, size=0.4 * points, ha="center", va="center", parse_math=False)
    ax.set_xticks(range(rules.columns), map(rules.column_name, range(rules.columns)))
    ax.set_yticks(range(rules.rows), map(rules.row_name, range(rules.rows)))
    ax.set(aspect="equal", ylim=(rules.rows - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=min(10, 0.45 * points))
    ax.set_title(board.name if title is None else title, size=min(11, 0.7 * points), parse_math=False)
    return ax

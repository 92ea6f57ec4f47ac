import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from askwell.domains.battleship import PAPER, Board, Rules
from askwell.domains.battleship.pictures import tile_colours
from askwell.domains.battleship.reading import read_board
from askwell.errors import AskwellError, InputError, LimitError

ROWS = ["HHWHHH", "HHHHRH", "WHHHHP", "HBHWHH", "HHHHHW", "BHWHHH"]
CODES = [["HWBRP".index(tile) - 1 for tile in row] for row in ROWS]
CSV = "\n".join(",".join(row) for row in ROWS) + "\n"
LETTERS = pd.DataFrame([list(row) for row in ROWS], range(1, 7), list("ABCDEF"))
WIDE = Rules(3, 11, ("Green", "Grey", "White"), ((2,),) * 3, "rows")


def numbers(separator):
    return "\n".join(separator.join(map(str, row)) for row in CODES)


FORMS = {
    "commas": CSV,
    **{f"separator {mark!r}": CSV.replace(",", mark) for mark in [";", "\t", " ", "", ", ", " | ", "\xa0"]},
    "lower case": CSV.lower(),
    "inline": "/".join(ROWS),
    "inline with commas": CSV.strip().replace("\n", " / "),
    "question marks": CSV.replace("H", "?"),
    "dots": "\n".join(ROWS).replace("H", "."),
    "inline dots": "/".join(ROWS).replace("H", ".").lower(),
    "words": CSV.replace("H", "hidden").replace("W", "Water").replace("B", "Blue"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "BOM": "\ufeff" + CSV,
    "blank lines": "\n\n" + CSV.replace("\n", "\n \n"),
    "quoted cells": LETTERS.to_csv(header=False, index=False, quoting=1),
    "quoted rows": "\n".join(f'"{row}"' for row in CSV.split()),
    "title": "Board 3, second try\n\n" + CSV,
    "title of tile letters": "Web\n" + "\n".join(ROWS),
    "padded title": "Board 1,,,,,\n,,,,,\n" + CSV + ",,,,,\n",
    "legend": CSV + "\nH = hidden, W = water, B = blue, R = red, P = purple\n",
    "comment": "# H W B R P H\n" + CSV,
    "margins": "\n".join(f",{row}," for row in CSV.split()),
    "separator line": "sep=;\n" + CSV.replace(",", ";"),
    "fence": f"```csv\n{CSV}```\n",
    "labels": LETTERS.to_csv(),
    "labels with a corner": LETTERS.to_csv(index_label="row"),
    "column labels": LETTERS.to_csv(index=False),
    "row labels": LETTERS.to_csv(header=False),
    "letters on rows": LETTERS.set_axis(list("ABCDEF")).set_axis(range(1, 7), axis=1).to_csv(),
    "printed frame": str(LETTERS),
    "labels and no separator": "  ABCDEF\n" + "\n".join(f"{n} {row}" for n, row in enumerate(ROWS, 1)),
    "labels that touch": " ABCDEF\n" + "\n".join(f"{n}{row}" for n, row in enumerate(ROWS, 1)),
    "Markdown": "| |A|B|C|D|E|F|\n" + "|---" * 7 + "|\n" + LETTERS.to_csv(sep="|", header=False),
    "R": LETTERS.set_axis([f"V{n}" for n in range(1, 7)], axis=1).to_csv(quoting=1),
    "numbers": numbers(","),
    "spaced numbers": numbers(" "),
    "joined numbers": numbers(""),
    "inline numbers": numbers(",").replace("\n", "/"),
    "numbers from pandas": pd.DataFrame(CODES).to_csv(),
    "numbers with labels": pd.DataFrame(CODES, range(1, 7), range(1, 7)).to_csv(),
    "accounting": numbers(",").replace("-1", "(1)"),
    "exponents": pd.DataFrame(CODES, dtype=float).to_csv(header=False, index=False, float_format="%.0E"),
    "floats": pd.DataFrame(CODES, dtype=float).to_csv(header=False, index=False, float_format="%.18e"),
    "printed array": str(np.array(CODES)),
    "printed list": str([list(row) for row in ROWS]),
    "JSON numbers": json.dumps(CODES),
    "JSON rows": json.dumps(ROWS, indent=2),
    "JSON object": json.dumps({"board": "/".join(ROWS)}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same_as_text_and_from_a_file(form, tmp_path):
    assert read_board(FORMS[form], PAPER).tiles.tolist() == CODES
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        (tmp_path / "mine.txt").write_bytes(FORMS[form].encode(encoding))
        board = read_board(str(tmp_path / "mine.txt"), PAPER)
        assert (board.name, board.tiles.tolist()) == ("mine", CODES)


def test_arrays_and_their_files(tmp_path):
    np.save(tmp_path / "a.npy", np.array(CODES, float))
    LETTERS.to_excel(tmp_path / "a.xlsx", startrow=2, startcol=1)
    flat, columnwise = np.ravel(CODES), np.asfortranarray(CODES)
    for source in (CODES, ROWS, LETTERS, flat, columnwise, CSV.encode(), tmp_path / "a.npy", tmp_path / "a.xlsx"):
        tiles = read_board(source, PAPER).tiles
        assert (tiles.tolist(), tiles.dtype, tiles.flags.c_contiguous) == (CODES, np.int8, True)


@pytest.mark.parametrize(
    "source",
    [
        CSV + "lengths: 4, 2, 3\nsunk: Red, b\n",
        "Ship lengths,2,3,4,,\n" + CSV + "Sunk,Blue,Red,,,",
        "/".join(ROWS) + "/lengths=2 3 4/sunk=blue and red",
        json.dumps({"tiles": CODES, "lengths": [3.0, 2, 4], "sunk": ["Red", 1]}),
    ],
)
def test_known_lengths_and_sinkings(source):
    board = read_board(source, PAPER)
    assert (board.tiles.tolist(), board.lengths, board.sunk) == (CODES, (2, 3, 4), (1, 2))


def test_no_sinking_yet_differs_from_sinkings_not_being_announced():
    assert (read_board(CSV + "sunk: none", PAPER).sunk, read_board(CSV, PAPER).sunk) == ((), None)


@given(st.data(), st.sampled_from([PAPER, WIDE, Rules(2, 3, ("Ann", "Bo", "Cy"), ((2,),) * 3)]), st.booleans())
def test_a_board_reads_back_from_how_it_is_written_and_shown(data, rules, noted):
    codes = data.draw(st.lists(st.integers(-1, 3), min_size=rules.tiles, max_size=rules.tiles))
    tiles = np.array(codes, np.int8).reshape(rules.rows, rules.columns)
    board = Board(rules, tiles, "board", *[(2, 2, 2), ()] * noted)
    for text in (str(board), str(board).replace("\n", "/"), *[board.__rich__().plain] * (rules != WIDE)):
        assert str(read_board(text, rules)) == str(board)
    assert str(read_board(pd.DataFrame(tiles).to_csv(), rules)) == str(Board(rules, tiles))
    assert read_board(tiles.tolist(), rules).tiles.tolist() == tiles.tolist()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "the board is empty"),
        (",,,\n\n", "the board is empty"),
        ([], "the board is empty"),
        (
            CSV.replace("W,H,H,H,H,P", "W,H,H,H,P"),
            "line 3: the board is ragged; other rows have 6 tiles, and this has 5",
        ),
        (CSV.replace("H,H,W,H,H,H", "H,H", 1), "line 1: the board is ragged"),
        (CSV + "H,H\n", "line 7: the board is ragged"),
        (CSV + "H", "line 7: the board is ragged"),
        ([*CODES, [0]], "row 7: the board is ragged"),
        (CSV + "H,H,H,H,H,H\n", "has 7 rows of 6 tiles"),
        ("/".join(ROWS) + "H", "row 6: the board is ragged"),
        (CSV.replace("R", "X"), "line 2: unknown tile 'X' at 2E; expected H .hidden., W .water., B .Blue."),
        ("/".join(ROWS).replace("R", "G"), "row 2: unknown tile 'G' at 2E"),
        (CSV.replace("R", ""), "line 2: there is no tile at 2E"),
        (np.full((6, 6), 255), "unknown tile '255' at 1A"),
        (np.full((6, 6), 0.5), "unknown tile '0.5' at 1A"),
        (np.full((6, 6), np.nan), "unknown tile 'NAN' at 1A"),
        (np.zeros((8, 8), int), "has 8 rows of 8 tiles, but the rules have 6 rows of 6; .* --shape 8x8"),
        ("missing.txt", "cannot read missing.txt: No such file"),
        ("boards/first", "cannot read boards/first: No such file"),
        ("my board", "cannot read my board: No such file"),
        (".", "cannot read .: Is a directory"),
        ('{"tiles": [', "not valid JSON"),
        ({"cells": CODES}, 'rows under "tiles"; it has cells'),
        ({"tiles": CODES, "length": [2, 3, 4]}, "did you mean lengths"),
        (CSV + "lengths: 2, 3", "expected the lengths of 3 ships, found 2, 3"),
        (CSV + "sunk: Green", "expected a sunk ship .* found Green"),
        (CSV.replace("P", "H") + "sunk: Purple", "Purple ship is sunk, but none of its tiles shows"),
        pytest.param("null]\ud800", "not a file's name", id="half a character"),
        pytest.param("~\ud800`", "not a file's name", id="half a user's name"),
        (3, "found int"),
        (b"\x93NUMPY\x01", "as a NumPy array"),
        pytest.param("[" * 100_000, "empty", id="deep"),
    ],
)
def test_a_message_names_the_cause_and_the_place(source, message):
    with pytest.raises(InputError, match=message):
        read_board(source, PAPER)


def test_a_board_past_the_limit_names_it():
    with pytest.raises(LimitError, match="128 tiles"):
        read_board(np.zeros((12, 12), int), PAPER)


def test_a_pickle_is_never_loaded():
    np.save(file := io.BytesIO(), np.array(CODES, object))
    with pytest.raises(InputError, match="NumPy array of numbers"):
        read_board(file.getvalue(), PAPER)


@given(
    st.sampled_from(sorted(FORMS)), st.integers(0, 99), st.integers(0, 9), st.text('HW,;/\n "-1[]{}:\0é', max_size=4)
)
def test_a_damaged_board_is_read_or_refused(form, start, cut, added):
    try:
        board = read_board(FORMS[form][:start] + added + FORMS[form][start + cut :], PAPER)
    except AskwellError:
        return
    assert board.tiles.shape == (6, 6)
    assert set(board.tiles.flat) <= {-1, 0, 1, 2, 3}


def test_pictures_show_every_tile_without_colour_and_names_as_text():
    from matplotlib.figure import Figure

    board = Board(PAPER, np.array(CODES, np.int8), "<b>$[red]")
    with (console := Console(color_system=None)).capture() as shown:
        console.print(board)
    assert shown.get().splitlines()[3].split() == ["3", "~", "·", "·", "·", "·", "P"]
    assert "&lt;b&gt;$[red]" in board._repr_html_()
    ax = board.plot(np.full((6, 6), 0.25), Figure().subplots())
    assert [text.get_text() for text in ax.texts[6:12]] == ["25", "25", "25", "25", "R", "25"]
    assert len(set(tile_colours(WIDE))) == 5

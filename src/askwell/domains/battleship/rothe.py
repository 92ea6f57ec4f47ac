"""The questions of Rothe, Lake and Gureckis (2016): 605 of them, by 40 people, on 18 boards.

They carry no licence to redistribute, so they are downloaded from their authors' repository.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from askwell.domain import Domain
from askwell.domains.battleship.rules import PAPER
from askwell.errors import InputError, QuestionError, did_you_mean
from askwell.files.paths import cache_folder
from askwell.language import Term
from askwell.studies import Study

QUESTIONS = "df.allBySubj.csv"
COMMIT = "cb2f2ad75963beea4dfa04e3a8bcac7709eb9749"
REPOSITORY = "https://github.com/anselmrothe/question_dataset"
URL = f"https://raw.githubusercontent.com/anselmrothe/question_dataset/{COMMIT}/"
HASHES = {
    "df.allBySubj.csv": "59ee34cb0fa7a319d99cbbf58d9783600a7536dbd6ceaafcb4939f69116b3539",
    "contexts/board_1.txt": "f7725825b67ba4809af7f958db5e82e7d17e3e11aae42608e91aecde533b3d66",
    "contexts/board_2.txt": "5a7d9d1eda819c3ad56cb65b836e4849493aa536b5a39a9c8299c251c27072d7",
    "contexts/board_3.txt": "26eb15a17b284c8d5952951fdf08b24679482c64b6cd711c6f27b0f9fce878a3",
    "contexts/board_4.txt": "8f7f0a5aae30bc04deb7f4390e948232b4e627e00e4d00e6b3fa4ee0c3d50de7",
    "contexts/board_5.txt": "6d9d4e74f46279f04433b395f88f35370001dc1cee611ee56f1c8dd8d6ab431b",
    "contexts/board_6.txt": "15cdbc50ef01f4ec845d8ae3cbcb3bd436691de1747a6fb634aa2b838dda913f",
    "contexts/board_7.txt": "a3fb8121d38657314fec6e9e0009b761ce94176cd32567cec1247a0c4777c943",
    "contexts/board_8.txt": "4eed2e946721702ace39fcacc61134146539fa7f8b2272ba3d12f998c4f93574",
    "contexts/board_9.txt": "41ee2ba791c96f7e66ca53fddc03e6bfecf5d7dda282ae961cb9700d14a6d8d7",
    "contexts/board_10.txt": "248c0ebd69b62ebb1ffafa75c4579db3a2b3b5a4645c556af802c73b3843e637",
    "contexts/board_11.txt": "071c39bc7642d7db55e972d795410db3807733f32d3a3068c8ec4c8d0b08f77d",
    "contexts/board_12.txt": "58f88c349a222263dc2d107f7efb927972802a86e6e8dca2593b4d5a731624d2",
    "contexts/board_13.txt": "3df0a8a69a5e3784f98487852cb5d59ae50343448f87cd37391a8e7218f3fdfa",
    "contexts/board_14.txt": "fd276c7b1aea753b95850b50e6fae1656313e3419508e7f36914d6488c420a02",
    "contexts/board_15.txt": "edfcc31fcff70defbf949ab630d88b1d480aa838f0208512ed3317fcd21895a8",
    "contexts/board_16.txt": "4bf1848c05f70637db230a4401f02c02e7105ebfbb6610be188bddfecdaaf4eb",
    "contexts/board_17.txt": "3892c06fe77b93a846ddcc532c706a88bc28d7734d1d9f1a8a1e166602f99ce5",
    "contexts/board_18.txt": "b357d8066e92ba363e8d108e61430c8cc5fba8e6275eed7268b05959f0777bf9",
}

_SHIP_TILES = "(setDifference (set AllTiles) (coloredTiles Water))"


def _tiles(aggregate: str, test: str, tiles: str = _SHIP_TILES) -> str:
    return f"({aggregate} (map (lambda y {test}) {tiles}))"


def _ships(aggregate: str, body: str) -> str:
    return f"({aggregate} (map (lambda x {body}) (set AllColors)))"


# The authors' code for each kind of question, and the program that stands for it. A letter among the arguments is a
# column; `column` is its number, `fewer` is one less than the last argument, and `others` are the ships not named.
_TEMPLATES = {
    "location": "(color {0}{1})",
    "locationA": "(not (== (color {0}{1}) Water))",
    "locationD": "(== (color {0}{1}) {2})",
    "row": _tiles("any", "(== (rowL y) {0})"),
    "rowD": _tiles("any", "(== (rowL y) {0})", "(coloredTiles {1})"),
    "rowNA": _tiles("++", "(== (rowL y) {0})"),
    "rowX2": _tiles("any", "(> (rowL y) 3)"),
    "col": _tiles("any", "(== (colL y) {column})"),
    "colD": _tiles("any", "(== (colL y) {column})", "(coloredTiles {1})"),
    "colDL": _tiles("all", "(== (colL y) {column})", "(coloredTiles {1})"),
    "colNA": _tiles("++", "(== (colL y) {column})"),
    "colX1": _tiles("any", "(< (colL y) 4)", "(coloredTiles {0})"),
    "shipsize": "(size {0})",
    "shipsizeD": "(== (size {0}) {1})",
    "shipsizeM": "(> (size {0}) {fewer})",
    "shipsizeX1": "(== (size {0}) (size {1}))",
    "shipsizeX2": "(> (size {0}) (size {1}))",
    "shipsizeDA": _ships("any", "(== (size x) {0})"),
    "shipsizeDL": _ships("all", "(== (size x) {0})"),
    "shipsizeN": _ships("++", "(== (size x) {0})"),
    "shipsizeL": _ships("===", "(size x)"),
    "totalshipsize": _ships("++", "(size x)"),
    "horizontal": "(orient {0})",
    "horizontalL": _ships("all", "(== (orient x) H)"),
    "verticalL": _ships("all", "(== (orient x) V)"),
    "horizontalN": _ships("++", "(== (orient x) H)"),
    "horizontalM": f"(> {_ships('++', '(== (orient x) H)')} 1)",
    "parallel": "(== (orient {0}) (orient {1}))",
    "touching": "(touch {0} {1})",
    "touchingA": "(or (touch Blue Red) (or (touch Blue Purple) (touch Red Purple)))",
    "touchingXA": "(or (touch {0} {others[0]}) (touch {0} {others[1]}))",
    "touchingX1": "(and (touch {0} {others[0]}) (touch {0} {others[1]}))",
    "topleft": "(topleft (coloredTiles {0}))",
    "bottomright": "(bottomright (coloredTiles {0}))",
    "demonstration": "(draw {0})",
}


def program_text(code: str) -> str:
    """The program that a value of the `bin` column stands for: `(== (size blue) 3)` for `shipsizeD(blue,3)`."""
    found = re.fullmatch(r"(\w+)\(([\w,]*)\)", code.replace(" ", ""))
    if not found or found[1] not in _TEMPLATES:
        hint = did_you_mean(code.partition("(")[0], _TEMPLATES)
        raise QuestionError(f"expected a code such as shipsize(red), found {code}{'; ' * bool(hint)}{hint}")
    args = found[2].lower().split(",") if found[2] else []
    derived: dict[str, object] = {"others": [ship for ship in PAPER.ships if ship.lower() not in args]}
    if args and re.fullmatch("[a-z]", args[0]):
        derived["column"] = ord(args[0]) - ord("a") + 1
    if args and re.fullmatch("[0-9]{1,9}", args[-1]):
        derived["fewer"] = int(args[-1]) - 1
    try:
        return _TEMPLATES[found[1]].format(*args, **derived)
    except LookupError as error:
        raise QuestionError(f"{code} does not have the arguments that {found[1]} takes") from error


def read_rothe(folder: Path, domain: Domain) -> Study:
    """From a folder with `df.allBySubj.csv`, whose `trial` column numbers the boards in `contexts/`."""
    from askwell.files.tables import read_rows

    if not (folder / QUESTIONS).is_file():
        raise InputError(
            f"{folder} has no {QUESTIONS}; the data is a folder laid out as {REPOSITORY} is, "
            "or a CSV file with the columns board and question"
        )

    def read(code: str) -> Term:
        return domain.language.read(program_text(code))

    rows = read_rows(folder / QUESTIONS)
    return Study.from_rows(rows, domain, folder, name=QUESTIONS, board_column="trial", question_column="bin", read=read)


def download(url: str = URL, hashes: Mapping[str, str] = HASHES) -> Path:
    """The folder of the data set in the cache. Files are fetched once, and checked against their hashes each time."""
    import pooch

    folder = cache_folder() / "rothe" / COMMIT
    files = pooch.create(path=folder, base_url=url, registry=dict(hashes))
    for name in hashes:
        try:
            files.fetch(name, downloader=pooch.HTTPDownloader(timeout=20))
        except (OSError, ValueError) as error:
            # The errors of `requests` are OSErrors too, but carry no `errno`.
            cause = error.strerror if isinstance(error, OSError) else "it did not match its hash"
            raise InputError(
                f"cannot download the human questions into {folder}: {name}: {cause or 'the server did not send it'}. "
                f"Get {QUESTIONS} and contexts/ from {REPOSITORY} (commit {COMMIT[:7]}), "
                "and name their folder with --data"
            ) from error
    return folder

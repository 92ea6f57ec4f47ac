"""`askwell reproduce`"""

from pathlib import Path

from askwell.cli.fitting import Fitting
from askwell.cli.options import Game
from askwell.cli.output import Output, progress


def reproduce(
    *,
    out: Path,
    without: list[str] | None = None,
    hold_out: str = "board",
    by: str | None = None,
    folds: int = 40,
    skip_learned: bool = False,
    fitting: Fitting = Fitting(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Write the paper's tables and figures as one report.

    Parameters
    ----------
    out
        The folder for index.html, the figures and the CSV files.
    without
        One more feature to lesion; may be repeated.
    hold_out
        Also leave out each value of this column, such as each person.
    by
        Also fit each group of this column apart.
    folds
        Past so many boards, they are held out in this many shares.
    skip_learned
        Leave out the section on the learned model, which takes the longest.
    """
    from askwell.models.training import described_rows
    from askwell.report import reproduce

    with progress("Reproducing") as advance:
        options = fitting.options(game)
        options.update(hold_out=hold_out, by=by, folds=folds, learned=not skip_learned)
        tables = reproduce(out=out, without=without or (), progress=advance, **options).tables
    brief = ("model", "log_likelihood", "per_question", "rho", "rho_distinct")
    output.rows(row if output.layout else {name: row[name] for name in brief} for row in tables["table_1"])
    for row in tables.get("what_reproduces", ()):
        output.show(
            f"{row['reproduces']:>3}  {row['claim']}: {row['here']}"
            + f" (printed: {row['printed']})" * (row["here"] != row["printed"])
        )
    if left_out := tables.get("left_out"):
        output.note(described_rows({row["row"]: row["left_out"] for row in left_out}))
    output.note(f"wrote {out / 'index.html'}")
    return int(any(row["error"] for row in tables["questions"]))

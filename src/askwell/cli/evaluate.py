"""`askwell evaluate`"""

from askwell.cli.fitting import Fitting, Variant
from askwell.cli.options import Game
from askwell.cli.output import Output, progress

_OF_A_QUESTION = ("row", "board", "program", "energy", "log_prob")


def evaluate(
    *,
    hold_out: str = "board",
    folds: int | None = None,
    per_question: bool = False,
    as_fitted: bool = False,
    variant: Variant = Variant(),
    fitting: Fitting = Fitting(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Test a model on held-out boards or people.

    Parameters
    ----------
    hold_out
        The column whose values are left out in turn, such as the person's.
    folds
        Leave out this many shares of them, in place of each one.
    per_question
        Print a row for each question.
    as_fitted
        Test the model as it is. Otherwise it is fitted again for each fold, with the settings that it records.
    """
    import askwell
    from askwell.models.training import described_rows, described_z
    from askwell.observer import Results

    with progress("Evaluating") as advance:
        options = variant.options() | fitting.options(game)
        result = askwell.evaluate(**options, hold_out=hold_out, folds=folds, refit=not as_fitted, progress=advance)
    rows = result.questions if per_question else result
    if not output.layout:
        # The rest is too wide for a terminal, and the notes sum it up.
        hidden = {"log_z_error", "effective_sample_size", "left_out"}
        shown = [name for name in rows[0] if name in _OF_A_QUESTION or not (per_question or name in hidden)]
        rows = Results({name: row[name] for name in shown} for row in rows if not (per_question and row["error"]))
    status = output.rows(rows)
    if reasons := {row["row"]: why for row in result.questions if (why := row["error"] or row["left_out"])}:
        output.note(described_rows(reasons))
    total = result.summary()
    if total["questions"]:
        rho = "" if total["rho"] is None else f"; mean ρ {total['rho']:.2f} ({total['rho_distinct']:.2f} distinct)"
        mean = f"log-likelihood {result.log_likelihood:.3f} a question, over {total['questions']:,}"
        output.note(f"{mean}{rho}{described_z(total)}")
    return status or int(any(row["error"] for row in result.questions))

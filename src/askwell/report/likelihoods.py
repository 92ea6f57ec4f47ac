"""The sections on how well each model predicts held-out questions."""

from askwell.models.agreement import Row
from askwell.models.evaluation import cross_validate
from askwell.models.paper import PaperModel
from askwell.models.paper_training import PaperTrainer
from askwell.models.plots import energy_by_board
from askwell.report import printed
from askwell.report.comparison import FULL, RESAMPLES, Comparison
from askwell.report.page import Figure, Section, Table
from askwell.report.pictures import draw_weights

_COLUMNS = (
    "ρ is Spearman's, between frequency and negative energy within a board, with a question counted each time that it "
    "was asked; ρ distinct counts it once. The last columns are the standard error of ln Z, which is also that of a "
    "question's log-likelihood, and the smallest effective size of the sample behind it."
)


def held_out_boards(comparison: Comparison, is_published: bool) -> Section:
    full, rows = comparison.evaluations[FULL], comparison.table()
    if is_published:
        rows = [_beside_printed(row) for row in rows]
    each = [{"model": name} | row for name, evaluation in comparison.every.items() for row in evaluation]
    trainer = comparison.trainer
    left_out = [row.as_dict({"left_out": why}) for row in trainer.study.rows if (why := trainer.refusals.get(row.row))]
    left_out = [{name: row[name] for name in ("row", "board", "question", "left_out")} for row in left_out]
    return Section(
        "Predicting held-out boards",
        [
            f"Each of {len(full)} boards is predicted by a model that was fitted without it: "
            f"{full.summary()['questions']:,} questions. “Reuse only” ignores the board and repeats the training "
            "questions by their counts. Unsmoothed, it would give any new question no probability, so it keeps a share "
            "for new ones and spreads that by the grammar (Witten-Bell).",
            Table("table_1", f"Table 1. Mean held-out log-likelihood of a board, in nats. {_COLUMNS}", rows),
            Table(
                "leads",
                "The full model's lead in log-likelihood a board, with a 95% interval over boards. It is behind where "
                "the lead is negative.",
                comparison.leads(),
            ),
            Figure(
                "figure_2",
                "Figure 2. The full model's held-out energy, and how often people asked.",
                energy_by_board(full.questions),
            ),
            Table("boards", "Every model on every held-out board:", each, shown=False),
            Table("questions", "The full model on every held-out question:", full.questions, shown=False),
            *[Table("left_out", f"The {len(left_out)} rows that are left out.", left_out, len(left_out) <= 100)]
            * bool(left_out),
        ],
    )


def certainty(one: Comparison, other: Comparison) -> Section:
    """From the comparisons under each sampler."""
    samplers = [{"sampler": c.trainer.settings.sampler} | row for c in (one, other) for row in c.table()[:-1]]
    return Section(
        "How sure Z is",
        [
            "Z sums over endlessly many programs. The plain sampler is the paper's: it weights draws from the grammar. "
            "The hybrid sampler sums the likeliest programs and the asked ones exactly, and samples only the rest. "
            "The effective sample size is that of the sampled part alone; where it is near 1, Z and its error mean "
            "little.",
            Table("samplers", "Table 1 under each sampler.", samplers),
            Table(
                "bootstrap",
                f"The share of {RESAMPLES:,} resamples of the draws in which the full model is ahead, and the middle "
                "95% of its lead in log-likelihood a board.",
                one.bootstrap() + other.bootstrap(),
            ),
        ],
    )


def weights(comparison: Comparison, model: PaperModel) -> Section:
    rows = comparison.weights(model)
    return Section(
        "Fitted weights",
        [
            "A positive weight raises the energy, and makes a question rarer. Only the differences between types "
            "count. Where every question reads the board, only the ridge bounds the weight of reads_board.",
            Figure("weights", "The full model's weights, with 95% intervals over boards.", draw_weights(rows)),
            Table(
                "weights",
                "The interval is a jackknife over boards; the standard error takes the questions as independent.",
                rows,
            ),
        ],
    )


def with_random_questions(comparison: Comparison) -> Section:
    full = comparison.evaluations[FULL]
    return Section(
        "Past the paper: every board, and draw",
        [
            f"All {len(full)} boards and {full.summary()['questions']:,} questions. The grammar now has the questions "
            "that are answered at random. Those that people asked are scored exactly; for the others, which enter only "
            "Z, EIG comes from a sample of the worlds.",
            Table("table_1_with_draw", "Table 1 again.", comparison.table()),
            Table("leads_with_draw", "The full model's lead, with a 95% interval over boards.", comparison.leads()),
        ],
    )


def held_out_column(comparison: Comparison, column: str) -> Section:
    return Section(
        f"Holding out each {column}",
        [
            Table("table_1_held_out", f"Table 1, with the mean log-likelihood of a {column}.", comparison.table()),
            Table("leads_held_out", "The full model's lead, with a 95% interval.", comparison.leads()),
        ],
    )


def groups(trainer: PaperTrainer, by: str, hold_out: str, folds: int | None) -> Section:
    fitted, scores = [], []
    for value, study in trainer.study.groups(by).items():
        if trainer.usable(study):
            fitted += [{"group": value} | row for row in trainer.model_of(study).summary()]
            evaluation = cross_validate(trainer, hold_out, None, folds, study=study)
            scores.append({"group": value, "per_question": evaluation.log_likelihood} | evaluation.summary())
    return Section(
        f"Each {by} apart",
        [
            Table("groups", f"The full model within each group, holding out each {hold_out}.", scores),
            Table("group_weights", "Each group's weights.", fitted, shown=len(scores) <= 8),
        ],
    )


def _beside_printed(row: Row) -> Row:
    values = {"log_likelihood": printed.LOG_LIKELIHOOD, "rho": printed.RHO}
    beside = {}
    for name, cell in row.items():
        beside[name] = cell
        if name in values:
            beside[f"printed_{name}"] = values[name].get(row["model"])
    return beside

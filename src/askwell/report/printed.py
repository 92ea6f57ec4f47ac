"""What Rothe, Lake and Gureckis (2017) print in their section 5, and how a run compares with it."""

from collections.abc import Mapping
from typing import Any

from askwell.report.page import Rows, Section, Table

BOARDS = "3-18"
LOG_LIKELIHOOD = {
    "full": -1400.06,
    "without information": -1464.65,
    "without complexity": -22993.38,
    "without type": -1419.26,
}
RHO = {"full": 0.64, "without information": 0.65, "without complexity": -0.36, "without type": 0.55}
FULL_MODEL_WINS = {"without information": 0.81, "without complexity": 1.0, "without type": 0.88}
ON_ONE_BOARD_ONLY = 0.15
MOST_INFORMATIVE = {
    "board_7": (2.44, 1.79),
    "board_9": (1.59, 1.56),
    "board_15": (4.09, 1.45),
    "board_17": (2.24, 1.92),
}


def verdicts(tables: Mapping[str, Rows]) -> Section:
    models = {row["model"]: row for row in tables["table_1"] if row["model"] in LOG_LIKELIHOOD}
    found = {name: row["log_likelihood"] for name, row in models.items()}
    printed_order, order = (" > ".join(sorted(of, key=of.__getitem__, reverse=True)) for of in (LOG_LIKELIHOOD, found))
    rows = [_claim("Order of the models", printed_order, order, order == printed_order)]
    rows.append(_near("Log-likelihood a board, full", LOG_LIKELIHOOD["full"], found["full"], 140, ",.0f"))
    rows += [_near(f"ρ, {name}", rho, models[name]["rho"], 0.05, ".2f") for name, rho in RHO.items()]
    for row in tables["bootstrap"]:
        if row["sampler"] == "plain" and (printed := FULL_MODEL_WINS.get(row["against"])):
            rows.append(_near(f"Bootstrap: full beats {row['against']}", printed, row["full_wins"], 0.05, ".0%"))
    novelty, (frequency, _) = tables["one_board_only"][0], tables["frequency_and_eig"]
    rows.append(_near("Questions asked on one board only", ON_ONE_BOARD_ONLY, novelty["share"], 0.05, ".0%"))
    interval = f"ρ = {frequency['rho']:.2f} ({frequency['low']:.2f} to {frequency['high']:.2f})"
    rows.append(_claim("Correlation of frequency with EIG", "none", interval, frequency["low"] < 0 < frequency["high"]))
    asked = [row for row in tables["novel_questions"] if row["source"] == "people"]
    for board, printed_eigs in MOST_INFORMATIVE.items():
        eigs = [row["eig"] for row in asked if row["board"] == board]
        texts = [", ".join(f"{eig:.2f}" for eig in some) for some in (printed_eigs, eigs)]
        rows.append(_claim(f"EIG of the two best human questions, {board}", texts[0], texts[1], texts[0] == texts[1]))
    reuse = tables["table_1"][-1]["log_likelihood"]
    a_question = LOG_LIKELIHOOD["full"] / found["full"] * models["full"]["per_question"]
    return Section(
        "What reproduces",
        [
            Table(
                "what_reproduces",
                "A figure reproduces if it is within 0.05 of a printed ρ, 5 points of a printed share, or a tenth of a "
                "printed log-likelihood. Nothing is tuned toward the printed values.",
                rows,
            ),
            f"The paper's log-likelihood comes to {a_question:.0f} nats a question, against "
            f"{models['full']['per_question']:.1f} here, and it gives too little detail to say why. The bootstrap "
            "depends on the error of Z, which is given below.",
            "Without complexity, Z rests on the few rarest programs that were drawn. That model's weights and its ρ, "
            "even the sign, therefore follow the seed; only its last place is stable.",
            "The paper argues that reusing past questions gives a log-likelihood of −∞, which holds without smoothing. "
            f"With smoothing, reuse gets {reuse:.0f} a board, {'above' if reuse > found['full'] else 'below'} the full "
            f"model's {found['full']:.0f}.",
        ],
    )


def _near(claim: str, printed: float, found: float, tolerance: float, style: str) -> dict[str, Any]:
    return _claim(claim, format(printed, style), format(found, style), abs(found - printed) <= tolerance)


def _claim(claim: str, printed: str, found: str, holds: bool) -> dict[str, Any]:
    return {"claim": claim, "printed": printed, "here": found, "reproduces": "yes" if holds else "no"}

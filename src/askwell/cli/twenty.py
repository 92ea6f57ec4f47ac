"""`askwell play --table`: twenty questions at the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from askwell.cli.options import Evidence
from askwell.cli.output import Output
from askwell.cli.prompts import QUIT, hear
from askwell.domains.table.interview import Interview, percent

if TYPE_CHECKING:
    from askwell.domain import Domain

_KEYS = "y yes, n no, ? don't know, u undo, q quit"
_ANSWERS: dict[str, bool | None] = {
    **dict.fromkeys(("y", "yes", "true", "1"), True),
    **dict.fromkeys(("n", "no", "false", "0"), False),
    **dict.fromkeys(("?", "d", "dk", "idk", "don't know", "dont know", "i don't know", "unknown", "skip"), None),
}
_UNDO = ("u", "undo", "b", "back")


def play_table(table: Domain, evidence: Evidence, output: Output) -> int:
    """Answers come from standard input. For a program, the talk goes to standard error and the rows come at the end."""
    interview = Interview(evidence.belief(None, table))
    candidates = interview.table.candidates
    output.note(f"Think of one of the {len(interview.belief):,} candidates in {candidates.name}. Answer {_KEYS}.")
    while True:
        if question := interview.question:
            output.note("\n   " + "   ".join(f"{name} {percent(chance)}" for name, chance in interview.leaders()))
            said = hear(f"{len(interview.history) + 1}. {question.english} ", output)
        else:
            output.note(f"\n{interview.verdict()}")
            said = hear("Enter to finish, or u to undo: ", output) if interview.history else "q"
        if said in _UNDO:
            interview = interview.undone()
        elif said in QUIT or not question:
            break
        elif said in _ANSWERS:
            interview = interview.answered(_ANSWERS[said])
        else:
            output.note(f"Answer {_KEYS}.")
    if interview.question:
        output.note(f"\n{interview.verdict()}")
    return output.rows(_rows(interview)) if output.layout else 0


def _rows(interview: Interview) -> list[dict[str, Any]]:
    """Each question that was answered, with the leader after it."""
    rows = []
    while interview.history:
        (score, answer), (leader, chance) = interview.history[-1], interview.leaders(1)[0]
        asked = {"turn": len(interview.history), "english": score.english, "program": score.program, "eig": score.eig}
        rows.append(asked | {"answer": answer, "leader": leader, "probability": chance})
        interview = interview.undone()
    return rows[::-1]

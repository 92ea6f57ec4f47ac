"""Scores and models the questions of Liquin et al.'s study 1 (github.com/emilyliquin/question-reuse).

Usage: python monsters_study.py study1.csv [FILE]

With FILE, the learned model is fitted to all of the questions and saved there.
"""

import sys

import pandas as pd

import askwell

SHAPES = {1: "Square", 2: "Circle", -1: "?"}


def situation(row):
    """The file's six columns as a situation: `r,Square,3/b,?,2/p,Circle,?`."""
    legs = {name: "?" if row[f"{name}_legs"] == -1 else row[f"{name}_legs"] for name in "rbp"}
    return "/".join(f"{name},{SHAPES[row[f'{name}_shape']]},{legs[name]}" for name in "rbp")


def questions(path):
    """A row a question, with the columns that askwell takes. Each trial has a situation of its own."""
    study = pd.read_csv(path)
    return study.assign(board=study.apply(situation, axis=1), question=study.question_program)


def with_eig(study):
    for board, rows in study.groupby("board"):
        scores = askwell.belief(board, domain="monsters").score(rows.question)
        study.loc[rows.index, "eig"] = [score.eig for score in scores]
    return study


def main(path, model_file=None):
    study = with_eig(questions(path))
    error = (study.eig - study.EIG).abs().max(skipna=False)
    print(f"{len(study)} questions; EIG is at most {error:.0e} from the published value")
    for model in "paper", "paper-no-information", "paper-no-type", "learned":
        held_out = askwell.evaluate(model, study, domain="monsters").to_frame()
        count = held_out.questions.sum()
        print(
            f"{model:>20}: log-likelihood {held_out.log_likelihood.sum() / count:.2f} a question, "
            f"ρ {held_out.rho.mean():.2f}, or {held_out.rho_distinct.mean():.2f} over distinct questions "
            f"({count} questions, {len(held_out)} trials left out in turn)"
        )
    if model_file:
        askwell.fit("learned", study, domain="monsters").save(model_file)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)

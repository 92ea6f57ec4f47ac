"""Tables: the tree beside scikit-learn's entropy tree, and the time to a first question on a large file.

python benchmarks/tables.py trees [REPEATS]
python benchmarks/tables.py speed
"""

import operator
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import askwell

RELATIONS = {"<": operator.lt, ">": operator.gt, "==": operator.eq, "!=": operator.ne}


def holds(test, row):
    if "column" not in test:
        ((joint, parts),) = test.items()
        return (all if joint == "and" else any)(holds(part, row) for part in parts)
    cell = row[test["column"]]
    return RELATIONS[test["relation"]](bool(cell) if isinstance(test["value"], bool) else cell, test["value"])


def follow(node, row):
    """The class that the exported JSON gives a row it has never seen, and the questions that it took."""
    asked = 0
    while "test" in node:
        node, asked = node["yes" if holds(node["test"], row) else "no"], asked + 1
    return node["candidates"][0]["name"], asked


def ours(train, test, confidence):
    exported = askwell.tree(askwell.Table(train, about="class"), confidence=confidence).as_dict()["tree"]
    return [follow(exported, row) for row in test.to_dict("records")]


def theirs(train, test, confidence):
    """Each path ends at its first node where one class reaches the confidence, as ours do."""
    from sklearn.tree import DecisionTreeClassifier

    features = train.columns.drop("class")
    fitted = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(train[features], train["class"])
    shares = fitted.tree_.value[:, 0]
    ends = (shares.max(axis=1) >= confidence) | (fitted.tree_.children_left < 0)
    paths = fitted.decision_path(test[features]).tolil().rows
    return [(fitted.classes_[shares[path[ends[path].argmax()]].argmax()], ends[path].argmax()) for path in paths]


def trees(repeats=5, seed=0):
    """Both trees grow on the same ten folds under the same stopping rule, and are judged on the held-out rows."""
    from sklearn import datasets
    from sklearn.model_selection import RepeatedStratifiedKFold

    print(
        "| Table | Confidence | Questions | scikit-learn | Fewer | Accuracy | scikit-learn | Seconds | scikit-learn |"
    )
    for confidence, name in product((1, 0.95), ("iris", "wine", "breast_cancer", "digits")):
        data = getattr(datasets, f"load_{name}")(as_frame=True)
        frame = data.data.assign(**{"class": "class " + data.target.astype(str)})
        folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=int(repeats), random_state=int(seed))
        figures = []
        for (train, test), method in product(folds.split(frame, frame["class"]), (ours, theirs)):
            start = time.process_time()
            classes, asked = zip(*method(frame.iloc[train], frame.iloc[test], confidence), strict=True)
            figures += (
                np.mean(asked),
                np.mean(frame["class"].to_numpy()[test] == np.array(classes)),
                time.process_time() - start,
            )
        (asked, right, seconds), their = np.reshape(figures, (-1, 2, 3)).mean(axis=0)
        print(
            f"| {name} | {confidence} | {asked:.2f} | {their[0]:.2f} | {1 - asked / their[0]:.0%} "
            f"| {right:.1%} | {their[1]:.1%} | {seconds:.2f} | {their[2]:.2f} |",
            flush=True,
        )


def large_table(rows=100_000, blanks=0.0):
    """A name, a class, and 48 columns: 20 of decimals, 10 of whole numbers, 10 of categories and 8 of yes or no."""
    random = np.random.default_rng(0)
    columns = {f"measure {n}": random.lognormal(n % 5, 1, rows).round(4) for n in range(20)}
    columns |= {f"count {n}": random.poisson(2 + 5 * n, rows) for n in range(10)}
    columns |= {f"sort {n}": random.choice([f"sort{k}" for k in range(3 + 4 * n)], rows) for n in range(10)}
    columns |= {f"flag {n}": np.where(random.random(rows) < 0.1 + n / 20, "yes", "no") for n in range(8)}
    frame = pd.DataFrame(columns)
    hidden = np.log(frame["measure 0"]) + (frame["flag 3"] == "yes") + frame["count 1"] / 3 + random.normal(size=rows)
    frame = frame.mask(random.random(frame.shape) < blanks)
    return frame.assign(name=[f"item {row}" for row in range(rows)], grade=pd.qcut(hidden, 5, list("ABCDE")))


def speed():
    """Whole process, best of three."""
    with tempfile.TemporaryDirectory() as folder:
        clean, blank, decimals, parquet = (Path(folder, n) for n in ("a.csv", "b.csv", "c.csv", "d.parquet"))
        large_table().to_csv(clean, index=False)
        large_table().to_parquet(parquet)
        large_table(blanks=0.05).to_csv(blank, index=False)
        pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 50))).add_prefix("x").to_csv(decimals, index=False)
        for title, *words in [
            ("the example, 40 x 11", "example"),
            ("mixed CSV", clean),
            ("mixed CSV, --about", clean, "--about", "grade"),
            ("mixed CSV, 5% blank", blank),
            ("mixed CSV, 5% blank, --about", blank, "--about", "grade"),
            ("CSV of 17-digit decimals", decimals),
            ("mixed Parquet", parquet),
        ]:
            command = [sys.executable, "-m", "askwell", "ask", "--table", *words]
            print(f"| {title} | {min(seconds_for(command) for _ in range(3)):.1f} s |", flush=True)


def seconds_for(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    {"trees": trees, "speed": speed}[sys.argv[1]](*sys.argv[2:])

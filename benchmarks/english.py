"""Measures English, both ways: `python benchmarks/english.py`.

Needs the shared data (ASKWELL_SHARED, or ../shared). Prints how people's questions are read, then the timings.
"""

import csv
import gc
import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import askwell
from askwell.domains.battleship import battleship
from askwell.domains.battleship.rothe import program_text
from askwell.engine import fingerprints, lower
from askwell.language import Reader

SHARED = Path(os.environ.get("ASKWELL_SHARED") or Path(__file__).parents[2] / "shared")
DOMAIN = battleship()


def judge(rows, column):
    """A reading is right when it splits all the worlds as the authors' code does."""
    worlds = askwell.belief("/".join(["HHHHHH"] * 6)).posterior
    outcomes = Counter()
    for (question, code), times in Counter((row[column], row["bin"]) for row in rows).items():
        coded = DOMAIN.language.read(program_text(code))
        try:
            read = DOMAIN.read(question)
        except askwell.AskwellError:
            outcome = "refused"
        else:
            ours, theirs = fingerprints(lower([read, coded], DOMAIN.language), worlds)
            outcome = "right" if read == coded or (ours == theirs and not coded.chances) else "differs"
            outcome = "a program" if DOMAIN.language.is_program(question) else outcome
        outcomes[outcome] += times
        if outcome in ("differs", "refused"):
            print(f"  {outcome}: {code}  {question}")
    print(f"{column}: {dict(outcomes)} of {len(rows)}")


def least_seconds(work, repeats=5):
    def seconds():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(seconds() for _ in range(repeats))


def command(*words):
    return lambda: subprocess.run([sys.executable, "-m", "askwell", *map(str, words)], capture_output=True, check=False)


def main():
    with open(SHARED / "data" / "rothe" / "df.allBySubj.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    typed = [row for row in rows if row["text"].strip() not in ("", "NA")]
    judge(list({row["full"]: row for row in rows}.values()), "full")
    judge(typed, "text")

    gc.disable()  # as the command does
    english, reader = DOMAIN.english, Reader(DOMAIN.language)
    with gzip.open(SHARED / "cases" / "workload.txt.gz", "rt") as file:
        programs = [reader.read(line) for line in file if line.startswith("(")]
    simple = [reader.read("(== (size Red) 3)")] * 1000
    questions = [row["text"] for row in random.Random(0).choices(typed, k=1000)]
    worded = english.words(random.Random(0).sample([program for program in programs if program.size <= 6], 1000))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "questions.txt"
        file.write_text("\n".join(questions), encoding="utf-8")
        board = SHARED / "data" / "rothe" / "contexts" / "board_7.txt"
        for name, work in {
            "word a simple program 1,000 times": lambda: [*map(english.word, simple)],
            f"word {len(programs):,} programs at once": lambda: english.words(programs),
            "read 1,000 typed questions": lambda: askwell.translate(questions),
            "read the wordings of 1,000 programs of size 6 or less": lambda: askwell.translate(worded),
            "translate --file, 1,000 typed questions, whole process": command("translate", "--file", file, "--csv"),
            "score one English question, whole process": command("score", board, "is teh red boat vertical"),
        }.items():
            print(f"{least_seconds(work) * 1000:8.1f} ms  {name}")


if __name__ == "__main__":
    main()

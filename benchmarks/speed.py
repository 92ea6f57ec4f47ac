"""Times exact EIG through the API and the command: `python benchmarks/speed.py [ROW...]`.

Needs the shared data (ASKWELL_SHARED, or ../shared). Memory is sampled every 50 ms. Name rows to run only those.
"""

import gzip
import importlib.util
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from csv import DictReader
from pathlib import Path

import numpy as np
import psutil

import askwell
from askwell.domains.battleship import battleship
from askwell.grammar import Grammar

SHARED = Path(os.environ.get("ASKWELL_SHARED") or Path(__file__).parents[2] / "shared").resolve()
CONTEXTS = SHARED / "data/rothe/contexts"
BOARDS = [CONTEXTS / f"board_{number}.txt" for number in range(1, 19)]
EMPTY = "/".join(["HHHHHH"] * 6)
LANGUAGE = battleship().language
BASELINE_SAMPLE = 500


def command(*words, repeats=3, **environment):
    """The median seconds of a whole process, and the peak megabytes of it and its workers together."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        arguments = [sys.executable, "-m", "askwell", *map(str, words)]
        process = psutil.Popen(arguments, stdout=subprocess.DEVNULL, env=os.environ | environment)
        peaks = [0]
        threading.Thread(target=watch, args=(process, peaks), daemon=True).start()
        status = os.waitpid(process.pid, 0)[1]
        runs.append((time.perf_counter() - start, max(peaks) / 2**20))
        assert status == 0, words
    return statistics.median(seconds for seconds, _ in runs), max(peak for _, peak in runs)


def watch(process, peaks):
    try:
        while not time.sleep(0.05):
            peaks.append(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
    except psutil.Error:
        return


def show(label, seconds, megabytes=None, remark=""):
    spent = f"{seconds:8.2f} s " if seconds >= 0.01 else f"{seconds * 1000:8.3f} ms"
    print(f"{label:<66}{spent}{f'{megabytes:6.0f} MB' if megabytes else '':>9}  {remark}", flush=True)


def workload():
    return gzip.decompress((SHARED / "cases/workload.txt.gz").read_bytes()).decode().splitlines()


def fresh_programs(seed):
    """Made as the workload was."""
    return [program for program in Grammar.of(LANGUAGE).sample(150_000, seed).programs if program.reads_world]


def fresh_boards(shown, seed):
    """A random world for each number of tiles to show."""
    generator, empty = np.random.default_rng(seed), askwell.belief(EMPTY)
    for count, world in zip(
        shown, empty.worlds[generator.choice(len(empty), len(shown), p=empty.weights)], strict=True
    ):
        tiles = np.where(generator.permutation(36).reshape(6, 6) < count, world, -1)
        yield "/".join("".join("WBRPH"[tile] for tile in row) for row in tiles)


def written(name, lines):
    Path(name).write_text("\n".join(lines) + "\n")
    return name


def loops(term):
    """How deeply its tile loops nest."""
    return max(map(loops, term.args), default=0) + (term.head.form == "lambda" and term.args[0].startswith("y"))


def baseline_seconds(programs, boards):
    """baseline.py on a random sample of the programs whose tile loops do not nest, scaled up; and its error."""
    specification = importlib.util.spec_from_file_location("baseline", SHARED / "baseline.py")
    specification.loader.exec_module(baseline := importlib.util.module_from_spec(specification))
    plain = (text for text in random.Random(0).sample(programs, len(programs)) if loops(LANGUAGE.read(text)) < 2)
    sample, seconds = [str(next(plain)) for _ in range(BASELINE_SAMPLE)], np.zeros(BASELINE_SAMPLE)
    for board in boards:
        belief = baseline.Belief(baseline.read_board(board.read_text()))
        for place, program in enumerate(sample):
            start = time.perf_counter()
            baseline.score(program, belief)
            seconds[place] += time.perf_counter() - start
    return seconds.mean() * len(programs), seconds.std(ddof=1) / seconds.mean() / len(seconds) ** 0.5


def against_baseline(label, programs, folder):
    seconds, megabytes = command("score", folder, "--file", written("programs.txt", programs), "--csv")
    theirs, error = baseline_seconds(programs, sorted(folder.iterdir()))
    show(label, seconds, megabytes, f"{theirs / seconds:,.0f} x baseline.py ({theirs:,.0f} s ± {error:.0%})")


def bulk():
    against_baseline("score: the workload x 18 boards, --csv", workload(), CONTEXTS)


def unseen():
    Path("own").mkdir()
    for number, board in enumerate(fresh_boards([3, 5, *range(6, 22)], seed=11)):
        written(f"own/{number}.txt", map(",".join, board.split("/")))
    against_baseline("score: programs of another seed x 18 random boards", fresh_programs(11), Path("own"))


def api():
    def timed(work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    askwell.score(None, "(size Red)")
    arrays = [battleship().situation(board).tiles for board in BOARDS[2:]]
    once = [timed(lambda tiles=tiles: askwell.belief(tiles).score("(size Red)")) for tiles in arrays]
    show("API: a new board and one question, median of boards 3-18", statistics.median(once))
    with open(SHARED / "cases/human_eig.csv") as file:
        pairs = [{"board": row["board"], "question": row["question"]} for row in DictReader(file)]
    askwell.score(None, ["(draw Red)"])
    show(f"API: the {len(pairs)} human pairs, posteriors included", timed(lambda: askwell.score(CONTEXTS, pairs)))


def commands():
    show("score: one question on the empty board", *command("score", EMPTY, "(size Red)"))
    show("score: one question in English on the empty board", *command("score", EMPTY, "how long is the red ship"))
    for model in "learned", "paper":
        later = [command("ask", board, "--model", model, repeats=1) for board in BOARDS[2:]]
        show(f"ask --model {model}: the slowest of boards 3-18", *max(later))
        show(f"ask --model {model}: board 1", *command("ask", BOARDS[0], "--model", model))
        show(f"ask --model {model}: the empty board", *command("ask", EMPTY, "--model", model))
    show("--help", *command("--help", repeats=5))


def fit():
    words = "fit", "--model", "paper", "--data", SHARED / "data/rothe", "--out", "model.json"
    show("fit --model paper", *command(*words))


def first():
    show("the very first ask, which compiles", *command("ask", repeats=1, ASKWELL_CACHE="empty cache"))


def scale():
    programs = written("tenfold.txt", (program for seed in range(10) for program in fresh_programs(seed)))
    show(
        "score: ten times the workload x 18 boards", *command("score", CONTEXTS, "--file", programs, "--csv", repeats=1)
    )
    boards = list(dict.fromkeys(fresh_boards([1 + number % 24 for number in range(11_000)], seed=5)))[:10_000]
    questions = [program for program in map(str, fresh_programs(5)) if len(program) < 120]
    choose = random.Random(5).sample
    for count in 1000, 10_000:
        rows = ["board,question", *(f"{board},{q}" for board in boards[:count] for q in choose(questions, 20))]
        label = f"score: {count:,} boards with 1 to 24 tiles shown, 20 questions each"
        show(label, *command("score", "--file", written("pairs.csv", rows), "--csv", repeats=1))


if __name__ == "__main__":
    rows = {row.__name__: row for row in (bulk, unseen, api, commands, fit, first, scale)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command("ask", repeats=1)
        for name in sys.argv[1:] or rows:
            rows[name]()

"""The agent's F1 and time a game, and the sampler's standard errors against exact posteriors.

python benchmarks/playing.py agent [GAMES]
python benchmarks/playing.py boards FOLDER [GAMES_A_BOARD]
python benchmarks/playing.py sampler [SEEDS]
"""

import sys
import time

import numpy as np

import askwell
from askwell.domains.battleship import PAPER, battleship, read_rules
from askwell.domains.battleship.dealing import random_board, seen

SETTINGS = {"true answers": (0.0, 15), "noise 0.1": (0.1, 15), "no questions": (0.0, 0)}
QUESTIONS = ["(size Red)", "(touch Red Blue)", "(topleft (coloredTiles Purple))", "(setSize (coloredTiles Water))"]
# Far from the seeds of the boards that the agent was tuned on.
FRESH = 7


def measure(boards, games):
    for name, (noise, questions) in SETTINGS.items():
        rules, start = read_rules("collaborative", questions=questions), time.process_time()
        rows = askwell.play(rules=rules, boards=boards, games=games, noise=noise, seed=0 if boards else FRESH, jobs=1)
        seconds, f1 = (time.process_time() - start) / len(rows), np.array([row["f1"] for row in rows])
        words = max((len(asked["english"].split()) for row in rows for asked in row["questions"]), default=0)
        score = f"F1 {f1.mean():.3f} ± {f1.std(ddof=1) / len(f1) ** 0.5:.3f}"
        print(f"{name:13} {len(rows)} games  {score}  {seconds:.2f} s of CPU a game  at most {words} words", flush=True)


def agent(games="300"):
    measure(None, int(games))


def boards(folder, games="3"):
    measure(folder, int(games))


def sampler(seeds="50"):
    """Honest standard errors give errors whose root mean square is 1, in their own units."""
    always_sampling = battleship(PAPER, most_listed=0)
    for shown in 0.1, 0.4, 0.7:
        errors, scaled = [], []
        for seed in range(int(seeds)):
            whole = random_board(PAPER, seed)
            board = seen(whole, (np.random.default_rng(seed).random((6, 6)) < shown) & (whole.tiles != 2))
            exact = askwell.belief(board).score(QUESTIONS)
            sampled = askwell.belief(board, domain=always_sampling, seed=seed).score(QUESTIONS)
            for true, ours in zip(exact, sampled, strict=True):
                if true.eig:
                    errors.append(ours.eig - true.eig)
                    scaled.append(errors[-1] / ours.eig_error)
        rms = [np.sqrt(np.mean(np.square(values))) for values in (errors, scaled)]
        print(f"{shown:.0%} shown: error {rms[0]:.4f} bits, {rms[1]:.2f} standard errors", flush=True)


if __name__ == "__main__":
    {"agent": agent, "boards": boards, "sampler": sampler}[sys.argv[1]](*sys.argv[2:])

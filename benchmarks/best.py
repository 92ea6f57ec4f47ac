"""Runs `askwell best` on every board of a folder, under the uniform prior, timing the whole process.

python benchmarks/best.py FOLDER [OPTION...]     # such as --max-size 12
"""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from askwell.studies.boards import in_natural_order

folder, *options = sys.argv[1:] or sys.exit(__doc__)
command = [sys.executable, "-m", "askwell", "best", "--prior", "uniform", "--json", *options]
subprocess.run(command, check=True, capture_output=True)  # compiles, the first time
gains = defaultdict(list)
for board in map(Path, in_natural_order(map(str, Path(folder).glob("*.txt")))):
    start, used = time.perf_counter(), sum(os.times()[2:4])
    rows = json.loads(subprocess.run([*command, board], check=True, capture_output=True).stdout)
    took = f"{time.perf_counter() - start:5.2f} s ({sum(os.times()[2:4]) - used:.2f} s of CPU)"
    for row in rows:
        gains[row["max_size"]].append(row["eig"])
    proven = max((row["max_size"] for row in rows if row["proven"]), default=0)
    print(f"{board.stem:>9}  {took}  proven to size {proven:2}  {rows[-1]['eig']:.3f} bits", flush=True)
print("mean EIG by size:", "  ".join(f"{size}: {mean(bits):.3f}" for size, bits in gains.items()))

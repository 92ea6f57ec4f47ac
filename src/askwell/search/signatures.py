"""A 64-bit hash of a term's value in every world, so that terms which always agree can be merged."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.engine import Batch, Worlds
from askwell.engine.evaluation import share_out
from askwell.engine.machine import FIRST, VARIES, new_registers, run_step
from askwell.engine.planning import OUTPUT, REGISTER, plan
from askwell.engine.worlds import Integers
from askwell.native import kernel

_ODD = 0x2545F4914F6CDD1D


class Signer:
    def __init__(self, worlds: Worlds, jobs: int | None) -> None:
        self._worlds, self._jobs = worlds, jobs
        self._tags = np.random.default_rng(0).integers(-(2**63), 2**63, len(worlds))

    def signatures(self, batch: Batch, roots: list[int], starts: list[int]) -> list[int]:
        """One for each run of roots. Sums of integers, so the same on any number of threads."""
        worlds, sums = self._worlds, []
        planned = plan(batch, worlds, np.array(roots, np.int64))
        steps, tables = planned.steps, planned.tables

        def work(spans: Iterator[tuple[int, int]]) -> None:
            lanes, states = new_registers(planned.registers, len(worlds))
            sums.append(mine := np.zeros(len(planned.outputs), np.int64))
            for start, stop in spans:
                _hash(steps, tables, worlds.columns, lanes, states, start, stop, self._tags, mine)

        share_out(work, len(worlds), len(steps), self._jobs)
        hashes = sum(sums[1:], sums[0])[planned.output_of]
        places = np.arange(len(roots)) - np.repeat(starts, np.diff([*starts, len(roots)]))
        signatures: list[int] = np.add.reduceat(_mixed(hashes ^ _mixed(places + 1)), starts).tolist()
        return signatures


def _mixed(value: Any) -> Any:
    """Spreads each bit of an integer, or of each in an array, over the others. It is one to one."""
    product = (value ^ (value >> 32 & 0xFFFFFFFF)) * _ODD
    return product ^ (product >> 32 & 0xFFFFFFFF)


@kernel
def _hash(
    steps: NDArray[np.int32],
    tables: Integers,
    columns: NDArray[np.int32],
    lanes: Integers,
    states: Integers,
    start: int,
    stop: int,
    tags: Integers,
    hashes: Integers,
) -> int:
    """Adds Σ mixed(value) × the world's tag to each output's hash."""
    while start < stop:
        count = min(lanes.shape[1], stop - start)
        block, whole = tags[start : start + count], 0
        for lane in range(count):
            whole += block[lane]
        for at in range(len(steps)):
            step = steps[at]
            run_step(step, lanes, states, tables, columns, start, count)
            if step[OUTPUT] >= 0:
                values, part = lanes[step[REGISTER]], 0
                if states[step[REGISTER], VARIES]:
                    for lane in range(count):
                        part += _mixed(values[lane]) * block[lane]
                else:
                    part = _mixed(states[step[REGISTER], FIRST]) * whole
                hashes[step[OUTPUT]] += part
        start += count
    return 0

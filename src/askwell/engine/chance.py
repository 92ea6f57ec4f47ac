"""Programs that make random picks: P(answer | world), exactly, by running every combination of outcomes."""

from collections.abc import Iterator
from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from askwell.engine.evaluation import A_MINUTE_OF_WORK, prepare, read_out
from askwell.engine.lowering import TOO_SLOW, Batch
from askwell.engine.machine import FIRST, VARIES, new_registers, run_step
from askwell.engine.planning import HELD_IN, LEVEL, OP, REGISTER, WIDEST, WIDTH
from askwell.engine.worlds import Floats, Integers, Worlds
from askwell.errors import LimitError
from askwell.language.instructions import OUTCOME
from askwell.native import kernel

_VACANT = 2**62
_SPAN = 2048
# A pick: its number of outcomes, the registers of its weight and total, where its steps end, its current outcome.
_OPTIONS, _WEIGHT, _TOTAL, _END, _OUTCOME = range(5)


class Spread:
    """How one random program's probability spreads over its answers, world by world."""

    def __init__(self, batch: Batch, worlds: Worlds) -> None:
        planned, errors = prepare(batch, worlds, reuse_registers=False)
        for error in errors.values():
            raise error
        self._worlds, self._planned = worlds, planned
        # In order of level, so that a change of outcome reruns only the steps that depend on it.
        self._steps = planned.steps[np.argsort(planned.steps[:, LEVEL], kind="stable")]
        per_level = np.bincount(self._steps[:, LEVEL], minlength=len(batch.options) + 1).tolist()
        runs = accumulate(batch.options, mul, initial=1)
        if (
            sum(times * (steps + 10) for times, steps in zip(runs, per_level, strict=True)) * len(worlds)
            > A_MINUTE_OF_WORK
        ):
            raise LimitError(f"{TOO_SLOW}its random picks have too many outcomes")
        self._answer, *held = planned.outputs[planned.output_of, HELD_IN].tolist()
        # Level 0 is a pick with a single outcome and no weight.
        picks = zip((1, *batch.options), [-1, *held[::2]], [-1, *held[1::2]], accumulate(per_level), strict=True)
        self._picks = np.array([(*pick, 0) for pick in picks], np.int64)
        width = int(planned.outputs[planned.output_of[0], WIDTH]) or WIDEST
        self.codes = np.full(1 << (width - 1).bit_length(), _VACANT)
        """The answer of each row, once it has been met."""

    def __iter__(self) -> Iterator[tuple[slice, Integers, Floats]]:
        """For each span of worlds: the rows that it meets, and P(answer | world) as [row, world] in those rows."""
        worlds, planned = self._worlds, self._planned
        lanes, states = new_registers(planned.registers, len(worlds))
        values, reach = np.empty((2, lanes.shape[1]), np.int64), np.ones((len(self._picks), lanes.shape[1]))
        for start in range(0, len(worlds), _SPAN):
            span = slice(start, min(start + _SPAN, len(worlds)))
            met, spread = np.zeros(len(self.codes), np.bool_), np.empty((len(self.codes), span.stop - start))
            machine = self._steps, planned.tables, worlds.columns, lanes, states
            if not _spread(*machine, start, self._picks, self._answer, values, reach, self.codes, met, spread):
                raise LimitError(f"a question with random picks may not pass the limit of {WIDEST:,} different answers")
            yield span, np.flatnonzero(met), spread


@kernel
def _spread(
    steps: NDArray[np.int32],
    tables: Integers,
    columns: NDArray[np.int32],
    lanes: Integers,
    states: Integers,
    start: int,
    picks: Integers,
    answer: int,
    values: Integers,
    reach: Floats,
    codes: Integers,
    met: NDArray[np.bool_],
    spread: Floats,
) -> int:
    """`reach[level]` is each world's probability of the outcomes so far. Returns 0 if `codes` fills up."""
    done = 0
    while done < spread.shape[1]:
        count = min(lanes.shape[1], spread.shape[1] - done)
        level, picks[0, _OUTCOME] = 0, -1
        while level >= 0:
            pick = picks[level]
            pick[_OUTCOME] += 1
            if pick[_OUTCOME] == pick[_OPTIONS]:
                level -= 1
                continue
            for at in range(picks[level - 1, _END] if level else 0, pick[_END]):
                step = steps[at]
                if step[OP] == OUTCOME:
                    states[step[REGISTER], VARIES], states[step[REGISTER], FIRST] = 0, pick[_OUTCOME]
                run_step(step, lanes, states, tables, columns, start + done, count)
            if level:
                if not states[pick[_WEIGHT], VARIES] and states[pick[_WEIGHT], FIRST] == 0:
                    continue
                weight, total, before, now = values[0, :count], values[1, :count], reach[level - 1], reach[level]
                read_out(lanes, states, pick[_WEIGHT], weight)
                read_out(lanes, states, pick[_TOTAL], total)
                for lane in range(count):
                    now[lane] = before[lane] * weight[lane] / total[lane]
            if level + 1 < len(picks):
                level += 1
                picks[level, _OUTCOME] = -1
            elif not _add(lanes[answer], states[answer], reach[level, :count], codes, met, spread, done):
                return 0
        done += count
    return 1


def _add(
    answers: Integers, state: Integers, reach: Floats, codes: Integers, met: NDArray[np.bool_], spread: Floats, at: int
) -> bool:
    if not state[VARIES]:
        row = _row(state[FIRST], codes, met, spread)
        if row >= 0:
            into = spread[row, at:]
            for lane in range(len(reach)):
                into[lane] += reach[lane]
        return row >= 0
    for lane in range(len(reach)):
        if reach[lane]:
            row = answers[lane] & (len(codes) - 1)
            if codes[row] != answers[lane] or not met[row]:
                row = _row(answers[lane], codes, met, spread)
                if row < 0:
                    return False
            spread[row, at + lane] += reach[lane]
    return True


def _row(answer: int, codes: Integers, met: NDArray[np.bool_], spread: Floats) -> int:
    """An answer's place in the hash table `codes`, or -1 if that is full. A row is cleared when it is first met."""
    for probe in range(len(codes)):
        row = (answer + probe) & (len(codes) - 1)
        if codes[row] == answer or codes[row] == _VACANT:
            if not met[row]:
                spread[row, :] = 0.0
            codes[row], met[row] = answer, True
            return row
    return -1

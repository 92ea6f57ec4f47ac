"""Running a batch over all worlds: each world's answers, or just the weight that falls on each answer."""

import os
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.engine.lowering import TOO_SLOW, Batch
from askwell.engine.machine import FIRST, VARIES, new_registers, run_step
from askwell.engine.planning import LOW, OUTPUT, REGISTER, START, TOO_LARGE, WIDTH, Plan, plan
from askwell.engine.worlds import Integers, Worlds
from askwell.errors import AskwellError, InputError, LimitError
from askwell.language import values
from askwell.native import kernel
from askwell.native.bits import count_bits, trailing_zeros

# Work is counted in steps times worlds; a core does about ten billion of them a second.
A_MINUTE_OF_WORK = 3 * 10**11
_WORK_WORTH_THREADS = 10**7
_WORK_BETWEEN_INTERRUPTS = 3 * 10**8
_MOST_VECTOR_PASSES = 10


class Prepared(NamedTuple):
    plan: Plan
    errors: dict[int, AskwellError]
    """The programs that cannot run on this belief. Their outputs mean nothing."""


def prepare(batch: Batch, worlds: Worlds, roots: Integers | None = None, reuse_registers: bool = True) -> Prepared:
    errors, roots = dict(batch.errors), batch.roots if roots is None else roots
    if len(batch.code) * len(worlds) > A_MINUTE_OF_WORK:
        slow = batch.lengths * len(worlds) > A_MINUTE_OF_WORK
        errors |= dict.fromkeys(np.flatnonzero(slow).tolist(), LimitError(f"{TOO_SLOW}it is too long for this board"))
        roots = np.where(slow, 0, roots)
    planned = plan(batch, worlds, roots, reuse_registers)
    if planned.outputs[:, TOO_LARGE].any():
        too_large = np.flatnonzero(planned.outputs[planned.output_of, TOO_LARGE])
        errors |= dict.fromkeys(too_large.tolist(), LimitError(values.TOO_LARGE))
    return Prepared(planned, errors)


def tally(planned: Plan, worlds: Worlds, mass: Integers, jobs: int | None) -> Integers:
    """The mass on each answer of each output."""
    tallies = []

    def work(spans: Iterator[tuple[int, int]]) -> None:
        lanes, states = new_registers(planned.registers, len(worlds))
        tallies.append(mine := np.zeros(planned.tally_size, np.int64))
        for start, stop in spans:
            _tally(
                planned.steps, planned.outputs, planned.tables, worlds.columns, lanes, states, start, stop, mass, mine
            )

    share_out(work, len(worlds), len(planned.steps), jobs)
    return sum(tallies[1:], tallies[0])


def store(planned: Plan, worlds: Worlds, jobs: int | None) -> Integers:
    """[output, world]"""
    stored = np.empty((len(planned.outputs), len(worlds)), np.int64)

    def work(spans: Iterator[tuple[int, int]]) -> None:
        lanes, states = new_registers(planned.registers, len(worlds))
        for start, stop in spans:
            _store(planned.steps, planned.tables, worlds.columns, lanes, states, start, stop, stored)

    share_out(work, len(worlds), len(planned.steps), jobs)
    return stored


def answers(batch: Batch, worlds: Worlds, jobs: int | None = None) -> Integers:
    """Each program's answer in each world, [program, world], as codes; `instructions.UNDEFINED` is one of them."""
    if batch.random:
        raise InputError("this question is answered at random, so a world has no one answer")
    planned, errors = prepare(batch, worlds)
    for error in errors.values():
        raise error
    stored = store(planned, worlds, jobs)
    return stored if len(stored) == len(batch) else stored[planned.output_of]


def fingerprints(batch: Batch, worlds: Worlds, jobs: int | None = None) -> Integers:
    """A 64-bit hash, for each program, of how it splits the worlds, whatever its answers are called.

    It is 0 for a program that failed or is answered at random.
    """
    planned, errors = prepare(batch, worlds)
    tags = _scrambled(np.arange(1, len(worlds) + 1))
    cells = np.append(0, _scrambled(tally(planned, worlds, tags, jobs)).cumsum())
    starts, widths = planned.outputs[planned.output_of][:, [START, WIDTH]].T
    hashes: Integers = cells[starts + widths] - cells[starts]
    hashes[[*errors, *batch.random]] = 0
    for number in np.flatnonzero(widths == 0).tolist():
        if number not in errors:
            codes = np.unique(answers_of(batch, number, worlds, jobs), return_inverse=True)[1]
            cells = np.zeros(codes.max() + 1, np.int64)
            np.add.at(cells, codes, tags)
            hashes[number] = _scrambled(cells).sum()
    return hashes


def answers_of(batch: Batch, number: int, worlds: Worlds, jobs: int | None) -> Integers:
    """One program's answer in each world."""
    return store(plan(batch, worlds, batch.roots[number : number + 1]), worlds, jobs).ravel()


def _scrambled(numbers: Integers) -> Integers:
    """SplitMix64's finaliser, which keeps 0 as 0."""
    mixed = numbers.view(np.uint64)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed.view(np.int64)


def cores(jobs: int | None) -> int:
    """How many threads `jobs` asks for: None, or a number below 1, means all that this process may use."""
    if jobs is not None and jobs > 0:
        return min(jobs, 256)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_out(work: Callable[[Iterator[tuple[int, int]]], None], worlds: int, steps: int, jobs: int | None) -> None:
    """Calls `work` on each thread with one shared supply of spans of worlds, each short enough to interrupt."""
    if worlds * steps < _WORK_WORTH_THREADS:
        return work(iter([(0, worlds)]))
    threads = cores(jobs)
    span = max(512, min(_WORK_BETWEEN_INTERRUPTS // steps, worlds // (4 * threads)) & ~511)
    spans = [(start, min(start + span, worlds)) for start in range(0, worlds, span)]
    supply, failures = iter(spans), []

    def help_out() -> None:
        try:
            work(supply)
        except Exception as failure:
            failures.append(failure)

    helpers = [threading.Thread(target=help_out) for _ in range(min(threads, len(spans)) - 1)]
    for helper in helpers:
        helper.start()
    try:
        work(supply)
    finally:
        spans.clear()
        for helper in helpers:
            helper.join()
    for failure in failures:
        raise failure
    return None


@kernel
def _tally(
    steps: NDArray[np.int32],
    outputs: Integers,
    tables: Integers,
    columns: NDArray[np.int32],
    lanes: Integers,
    states: Integers,
    start: int,
    stop: int,
    mass: Integers,
    tallies: Integers,
) -> int:
    while start < stop:
        count = min(lanes.shape[1], stop - start)
        block = mass[start : start + count]
        whole = 0
        for lane in range(count):
            whole += block[lane]
        for at in range(len(steps)):
            step = steps[at]
            run_step(step, lanes, states, tables, columns, start, count)
            if step[OUTPUT] >= 0 and outputs[step[OUTPUT], WIDTH]:
                output, register = outputs[step[OUTPUT]], step[REGISTER]
                cells, below = tallies[output[START] : output[START] + output[WIDTH]], output[LOW] - 1
                if states[register, VARIES]:
                    _tally_lanes(cells, below, lanes[register], block, whole)
                else:
                    cells[_cell(states[register, FIRST], below)] += whole
        start += count
    return 0


def _cell(answer: int, below: int) -> int:
    return max(answer - below, 0)


def _tally_lanes(cells: Integers, below: int, answers: Integers, mass: Integers, whole: int) -> None:
    """A block has few different answers, and a vector pass for each beats adding lane by lane."""
    present = -1
    if len(cells) < 64:
        present = 0
        for lane in range(len(mass)):
            present |= 1 << _cell(answers[lane], below)
    if count_bits(present) > _MOST_VECTOR_PASSES:
        for lane in range(len(mass)):
            cells[np.uint64(_cell(answers[lane], below))] += mass[lane]
        return
    # The lowest cell, which alone can be the undefined one, gets what the others leave.
    lowest = trailing_zeros(present)
    while count_bits(present) > 1:
        present &= present - 1
        cell, part = trailing_zeros(present), 0
        for lane in range(len(mass)):
            part += mass[lane] * (answers[lane] == cell + below)
        cells[cell] += part
        whole -= part
    cells[lowest] += whole


@kernel
def _store(
    steps: NDArray[np.int32],
    tables: Integers,
    columns: NDArray[np.int32],
    lanes: Integers,
    states: Integers,
    start: int,
    stop: int,
    stored: Integers,
) -> int:
    while start < stop:
        count = min(lanes.shape[1], stop - start)
        for at in range(len(steps)):
            step = steps[at]
            run_step(step, lanes, states, tables, columns, start, count)
            if step[OUTPUT] >= 0:
                read_out(lanes, states, step[REGISTER], stored[step[OUTPUT], start : start + count])
        start += count
    return 0


def read_out(lanes: Integers, states: Integers, register: int, into: Integers) -> None:
    source, varies, first = lanes[register], states[register, VARIES], states[register, FIRST]
    for lane in range(len(into)):
        into[lane] = source[lane] if varies else first

"""Expected information gain for whole batches."""

from typing import NamedTuple

import numpy as np

from askwell.engine.evaluation import answers_of, prepare, tally
from askwell.engine.lowering import Batch
from askwell.engine.noise import entropy_of_noise, heard, surprise
from askwell.engine.planning import START, WIDTH
from askwell.engine.responses import response_to, response_with
from askwell.engine.worlds import Floats, Integers, Worlds
from askwell.errors import AskwellError
from askwell.native import kernel


class Information(NamedTuple):
    """An entry a program; NaN where it failed."""

    eig: Floats
    """In bits; exactly 0 when the answer does not depend on the world."""
    undefined: Floats
    """The probability of an undefined answer; exactly 0 when there can be none."""
    errors: dict[int, AskwellError]


def information(batch: Batch, worlds: Worlds, noise: float = 0.0, jobs: int | None = None) -> Information:
    """EIG = H(answer) - E[H(answer | world)], exactly, and the same bits whatever `jobs` or the rest of the batch."""
    planned, errors = prepare(batch, worlds)
    figures = np.empty((2, len(batch)))
    if worlds.target is not None:
        figures[:] = np.nan
        missing = len(batch)
    else:
        tallies = tally(planned, worlds, worlds.mass, jobs)
        missing = _summarise(tallies, planned.outputs, planned.output_of, float(noise), figures)
    if missing or batch.random or errors:
        figures[:, [*batch.random, *errors]] = np.nan
        # What a tally cannot hold: random answers, very wide ones, and information about a target.
        for number in set(np.flatnonzero(np.isnan(figures[0])).tolist()) - set(errors):
            try:
                if number in batch.random:
                    response = response_to(batch.random[number], worlds, noise, jobs)
                else:
                    codes = answers_of(batch, number, worlds, jobs)
                    response = response_with(codes, worlds, batch.two_valued[number], noise)
                figures[:, number] = response.eig, response.undefined
            except AskwellError as error:
                errors[number] = error
    return Information(figures[0], figures[1], errors)


@kernel
def _summarise(tallies: Integers, outputs: Integers, output_of: Integers, noise: float, figures: Floats) -> int:
    """Fills in EIG and the probability of undefined; returns how many programs had no tally."""
    missing = 0
    for number in range(len(output_of)):
        output = outputs[output_of[number]]
        cells = tallies[output[START] : output[START] + output[WIDTH]]
        if len(cells) == 0:
            figures[:, number] = np.nan
            missing += 1
            continue
        defined = answers = 0
        for cell in cells[1:]:
            defined += cell
            answers += cell > 0
        whole, others, eig = defined + cells[0], max(answers - 1, 0), 0.0
        if answers + (cells[0] > 0) > 1:
            eig = surprise(cells[0] / whole) - defined / whole * entropy_of_noise(others, noise)
            for cell in cells[1:]:
                if cell:
                    eig += surprise(heard(cell / whole, defined / whole, others, noise))
        figures[0, number], figures[1, number] = max(eig, 0.0), cells[0] / whole
    return missing

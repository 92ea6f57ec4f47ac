"""The information in many programs on many beliefs, as models need it for Z."""

from collections.abc import Sequence

import numpy as np

from askwell.engine import Information, information, lower
from askwell.errors import AskwellError
from askwell.language import Language, Term
from askwell.observer import Belief


class Measurer:
    """Lowers programs once for all beliefs. One that never reads the world has no information, and is not run."""

    def __init__(self, programs: Sequence[Term], language: Language) -> None:
        self._count = len(programs)
        self._batches = []
        for is_random in False, True:
            places = [at for at, p in enumerate(programs) if p.reads_world and bool(p.chances) == is_random]
            if places:
                self._batches.append((is_random, places, lower([programs[at] for at in places], language)))

    def on(self, belief: Belief, most_worlds: int | None = None, most_if_random: int | None = None) -> Information:
        """Exact, or from a sample where the belief has more worlds than the limit for that kind of program."""
        eig, undefined = np.zeros((2, self._count))
        errors: dict[int, AskwellError] = {}
        for is_random, places, batch in self._batches:
            worlds = belief.posterior.thinned(most_if_random if is_random else most_worlds)
            eig[places], undefined[places], failed = information(batch, worlds, belief.noise, belief.jobs)
            errors |= {places[number]: error for number, error in failed.items()}
        return Information(eig, undefined, errors)

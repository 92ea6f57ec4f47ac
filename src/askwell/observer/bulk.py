"""Scoring any number of questions on any number of boards, in bounded memory, with rows in the order of the input."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from askwell.engine.evaluation import cores
from askwell.errors import InputError
from askwell.files.rows import Row
from askwell.observer.blocks import Block, NamedBoard, Settings, Task, run

# A task shares work among its questions, and is the unit of memory, of streaming and of parallel work.
_FIRST_TASK, _MOST_QUESTIONS, _MOST_CHARACTERS, _MOST_ROWS = 512, 2048, 2**20, 2**18
_TASKS_WORTH_WORKERS = 3
_FEW_BOARDS = 100


class Asked(NamedTuple):
    """A row of the input."""

    question: str | None
    carried: Row
    board: str | None = None


def on_every_board(rows: Iterable[Asked], boards: Sequence[NamedBoard]) -> Iterator[Task]:
    """Question by question; but a few questions on very many boards go board by board, so that rows can stream."""
    chunks = _chunks(rows, max(1, _MOST_ROWS // len(boards)))
    if len(boards) > _FEW_BOARDS:
        rows = iter(rows)
        first = list(islice(rows, _FIRST_TASK + 1))
        if len(first) <= _FIRST_TASK:
            for start in range(0, len(boards) if first else 0, _FEW_BOARDS):
                group = boards[start : start + _FEW_BOARDS]
                yield _task(first, group, np.indices((len(group), len(first))).reshape(2, -1)[::-1].T)
            return
        chunks = _chunks(chain(first, rows), max(1, _MOST_ROWS // len(boards)))
    for chunk in chunks:
        yield _task(chunk, boards, np.indices((len(chunk), len(boards))).reshape(2, -1).T)


def on_own_boards(rows: Iterable[Asked], find: Callable[[str | None], NamedBoard]) -> Iterator[Task]:
    for chunk in _chunks(rows, _MOST_QUESTIONS):
        place = {cell: number for number, cell in enumerate(dict.fromkeys(row.board for row in chunk))}
        pairs = np.array([(number, place[row.board]) for number, row in enumerate(chunk)])
        yield _task(chunk, [*map(find, place)], pairs)


def run_all(tasks: Iterable[Task], settings: Settings, jobs: int | None, scheduler: str | None) -> Iterator[Block]:
    """Each task's block, in order. Only a few tasks run ahead of a slow reader of the blocks."""
    tasks = iter(tasks)
    if not scheduler:
        # The first runs here, so that rows start at once and any kernel is compiled only once.
        yield from (run(task, settings, jobs) for task in islice(tasks, 1))
        ahead = list(islice(tasks, _TASKS_WORTH_WORKERS))
        tasks = chain(ahead, tasks)
        if len(ahead) < _TASKS_WORTH_WORKERS or cores(jobs) == 1:
            yield from (run(task, settings, jobs) for task in tasks)
            return
    import multiprocessing

    from joblib import Parallel, delayed

    # Half of a task is Python, which threads take in turns. But joblib's processes are one pool for all callers.
    is_alone = threading.current_thread() is threading.main_thread() and multiprocessing.parent_process() is None
    in_processes = settings.domain.is_light and is_alone and not scheduler
    with _workers(jobs, scheduler) as workers:
        # joblib keeps all results that are not taken yet, so it gets the tasks in waves.
        while wave := list(islice(tasks, 16 * workers)):
            parallel = Parallel(
                workers, return_as="generator", prefer="processes" if in_processes else "threads", batch_size=1
            )
            with _deaf_to_interrupts() if in_processes else nullcontext():
                blocks = parallel(delayed(run)(task, settings, 1) for task in wave)
            yield from blocks


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes that start meanwhile stay deaf, so Ctrl-C reaches only us, and we stop them without tracebacks."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler or signal.SIG_DFL)


@contextmanager
def _workers(jobs: int | None, scheduler: str | None) -> Iterator[int]:
    if not scheduler:
        yield cores(jobs)
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install askwell with its `cluster` extra") from None
    from joblib import parallel_config

    try:
        client: Any = Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client, parallel_config(backend="dask"):
        yield max(2, sum(client.nthreads().values()))


def _chunks(rows: Iterable[Asked], most: int) -> Iterator[list[Asked]]:
    """The first is small, so that output starts soon."""
    chunk: list[Asked] = []
    characters, size = 0, min(_FIRST_TASK, most)
    for row in rows:
        chunk.append(row)
        characters += len(row.question or "")
        if len(chunk) == size or characters > _MOST_CHARACTERS:
            yield chunk
            chunk, characters, size = [], 0, min(_MOST_QUESTIONS, most)
    if chunk:
        yield chunk


def _task(rows: list[Asked], boards: Sequence[NamedBoard], pairs: Any) -> Task:
    return Task([row.question for row in rows], [row.carried for row in rows], list(boards), pairs)

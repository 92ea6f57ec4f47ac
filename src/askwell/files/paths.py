"""Where our files go, and how they get there whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from askwell.errors import InputError


def cache_folder() -> Path:
    """Holds compiled kernels and the downloaded data set; ASKWELL_CACHE moves it."""
    if chosen := os.environ.get("ASKWELL_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("askwell")


@contextmanager
def written_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is written, so an earlier one survives a failure."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe is written to: renaming a file over it would destroy it.
            with open(path, "wb") as file:
                yield file
            return
        with draft.open("xb") as file:
            yield file
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if os.path.exists(draft):
            draft.unlink()

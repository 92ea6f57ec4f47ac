"""A domain from a user's Python file. Like any script, the file is run."""

import runpy
import sys
import traceback
from functools import lru_cache
from pathlib import Path

from askwell.domain import Domain
from askwell.domains.custom.domain import Defined
from askwell.errors import AskwellError, InputError


def from_file(path: str) -> Domain:
    """The one domain that the file makes, or the one that it calls `domain`. It is run again only once it changes."""
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise InputError(f"cannot read {path}: there is no such file")
    return _run(file, file.stat().st_mtime_ns, file.stat().st_size)


@lru_cache(maxsize=16)
def _run(file: Path, *version: int) -> Domain:
    # As for a script, modules beside the file can be imported.
    sys.path.append(str(file.parent))
    try:
        names = runpy.run_path(str(file), run_name=f"askwell_domain_{file.stem}")
    except Exception as error:
        raise InputError(_located(error, file)) from error
    finally:
        sys.path.remove(str(file.parent))
    found = {name: value for name, value in names.items() if isinstance(value, Domain)}
    if "domain" not in found and len({*found.values()}) != 1:
        listed = f"{', '.join(found)}; call one of them domain" if found else "none; write domain = askwell.define(…)"
        raise InputError(f"expected {file.name} to make one domain, found {listed}")
    domain = found.get("domain") or next(iter(found.values()))
    if isinstance(domain, Defined):
        domain.recipe = from_file, (str(file),)
    return domain


def _located(error: Exception, file: Path) -> str:
    """What went wrong, at the innermost line of the user's file."""
    raised = [error, *filter(None, [error.__cause__])]
    lines = [f.lineno for e in raised for f in traceback.extract_tb(e.__traceback__) if f.filename == str(file)]
    problem = str(error) if isinstance(error, AskwellError) else f"{type(error).__name__}: {error}"
    return f"{file.name}, line {lines[-1]}: {problem}" if lines else f"{file.name}: {problem}"

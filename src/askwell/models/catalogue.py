"""Models by name: which class and trainer a name stands for, and reading a shipped or fitted file."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from askwell.domain import Domain
from askwell.errors import AskwellError, InputError, did_you_mean
from askwell.files.text import read_text
from askwell.models.features import Feature
from askwell.models.model import FORMAT, VERSION, Model

SHIPPED = Path(__file__).with_name("shipped")
LESIONS = {f"paper-no-{group}": (group,) for group in ("information", "complexity", "type")}


class Kind(NamedTuple):
    """Where the classes are. They are imported when first used."""

    model: str
    trainer: str


KINDS = {
    "paper": Kind("askwell.models.paper:PaperModel", "askwell.models.paper_training:PaperTrainer"),
    "learned": Kind("askwell.models.learned:LearnedModel", "askwell.models.learned.training:LearnedTrainer"),
    "reuse": Kind("askwell.models.reuse:ReuseModel", "askwell.models.reuse:ReuseTrainer"),
}
NAMES = (*KINDS, *LESIONS)


def read_model(
    source: str | os.PathLike[str], domain_named: Callable[[str], Domain], features: Sequence[Feature] = ()
) -> Model:
    """A shipped model by its name, or a fitted file. `domain_named` takes the name that the file records."""
    path = SHIPPED / f"{source}.json" if source in NAMES else Path(source)
    if source in NAMES and not path.exists():
        raise InputError(
            f"the model {source} does not come fitted; make one with: askwell fit --model {source} --out FILE"
        )
    if not os.path.exists(path):
        hint = did_you_mean(str(source), NAMES) or f"expected {', '.join(NAMES)}, or a fitted file"
        raise InputError(f"there is no model or file named {source}; {hint}")
    content = _content(path)
    try:
        domain = domain_named(content["domain"])
        if domain.name != content["domain"]:
            raise InputError(f"it was fitted in the domain {content['domain']}, not {domain.name}")
        model: Model = resolve_name(KINDS[content["kind"]].model).from_dict(content["parameters"], domain, features)
        model.name, model.asked = str(content["name"]), [str.strip(program) for program in list.copy(content["asked"])]
        model.record = {part: dict(content[part]) for part in ("settings", "data", "fit") if part in content}
    except AskwellError as error:
        raise InputError(f"cannot use the model {source}: {error}") from error
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, RecursionError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(f"the model file {path} is damaged ({fault[:200]}); fit it again") from error
    return model


def _content(path: Path) -> dict[str, Any]:
    try:
        text = read_text(path)
        content = json.loads(text)
    except AskwellError as error:
        raise InputError(f"cannot read the model: {error}") from error
    except (ValueError, RecursionError) as error:
        if FORMAT in text[:100] or (len(text) < 40 and text.lstrip().startswith("{")):
            raise InputError(f"the model file {path} is cut short or damaged ({error}); fit it again") from error
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path} is not an askwell model file; `askwell fit` writes those")
    version, kind = content.get("version"), content.get("kind")
    if isinstance(version, int | float) and version > VERSION:
        raise InputError(
            f"{path} is a model file of version {version}, newer than this askwell reads ({VERSION}); upgrade askwell"
        )
    if version != VERSION or not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"the model file {path} is damaged: it has the version {version} and the kind {kind}")
    return content

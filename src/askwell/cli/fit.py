"""`askwell fit`"""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from askwell.cli.fitting import Fitting, Variant, check_writable
from askwell.cli.options import Game
from askwell.cli.output import Output, progress


def fit(
    *,
    out: Path | None = None,
    variant: Variant = Variant(),
    fitting: Fitting = Fitting(),
    game: Game = Game(),
    output: Output = Output(),
) -> int:
    """Fit a model to people's questions.

    Parameters
    ----------
    out
        The model file to write. With --by, each group's name goes before its ending.
    """
    import askwell
    from askwell.models.training import LeftOutWarning, described_z

    if out:
        check_writable(out)
    with progress("Fitting") as advance, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", LeftOutWarning)
        fitted = askwell.fit(**variant.options(), **fitting.options(game), progress=advance)
    models = fitted if isinstance(fitted, dict) else {"": fitted}
    paths = dict(zip(models, _paths(out, models) if variant.by else [out], strict=True)) if out else {}
    for group, path in paths.items():
        models[group].save(path)
    output.rows(
        ({"group": group} if variant.by else {}) | row for group, model in models.items() for row in model.summary()
    )
    for warning in caught:
        output.note(str(warning.message))
    for group, model in models.items():
        data, saved = model.record["data"], f"wrote {paths[group]}" if out else "--out FILE would save it"
        output.note(f"fitted {model.name} to {data['questions']:,} questions on {len(data['boards'])} boards; {saved}")
        quality = model.record["fit"]
        output.note(f"log-likelihood {quality['log_likelihood']:.3f} a training question{described_z(quality)}")
    return int(any(isinstance(w.message, LeftOutWarning) and w.message.unreadable for w in caught))


def _paths(out: Path, groups: Iterable[str]) -> list[Path]:
    """A file for each group, with names that differ even where letter case does not count."""
    names: dict[str, str] = {}
    for group in groups:
        name = re.sub(r"[^\w-]", "_", group)[:60] or "blank"
        while name.lower() in names:
            name += "_"
        names[name.lower()] = name
    return [out.with_name(f"{out.stem}.{name}{out.suffix}") for name in names.values()]

import ast
from pathlib import Path

import askwell

LAYERS = [
    {"errors"},
    {"files"},
    {"native"},
    {"language"},
    {"english", "grammar", "engine"},
    {"domain"},
    {"observer"},
    {"studies"},
    {"models"},
    {"search"},
    {"suggestions"},
    {"domains"},
    {"game"},
    {"api"},
    {"report"},
    {"web"},
    {"cli"},
]
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
PACKAGE = Path(askwell.__file__).parent


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way_so_the_core_knows_no_domain():
    backwards = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        # Monsters is written as a user would write it, against the public API.
        for module in imported_modules(path) if not part.startswith("__") and path.name != "monsters.py" else ():
            package, used, *_ = [*module.split("."), "api"]
            if package == "askwell" and used != part and RANK[used] >= RANK[part]:
                backwards.append(f"{path.relative_to(PACKAGE)} imports {module}")
    assert backwards == []


def test_every_exported_name_exists():
    assert all(getattr(askwell, name).__doc__ for name in askwell.__all__)

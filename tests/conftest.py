import os
from pathlib import Path

import pytest
from hypothesis import settings
from positions import FULL, LATE, MIDDLE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data and of expected values on it, which is not ours to redistribute."""
    folder = Path(os.environ.get("ASKWELL_SHARED") or Path(__file__).parents[2] / "shared")
    if not (folder / "cases").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no shared data in {folder}; set ASKWELL_SHARED")
    return folder


@pytest.fixture
def cli(capfd):
    """Runs the command in this process, and returns its exit status, output and messages."""
    from askwell.cli import run

    def command(*words):
        capfd.readouterr()
        status = run([str(word) for word in words])
        return status, *capfd.readouterr()

    return command


@pytest.fixture
def boards(tmp_path):
    """A folder of three boards of our own."""
    folder = tmp_path / "boards"
    folder.mkdir()
    for name, board in {"board_2": MIDDLE, "board_10": LATE, "full": FULL}.items():
        (folder / f"{name}.txt").write_text("\n".join(map(",".join, board.split("/"))))
    return folder

import os

import pytest

from askwell import AskwellError
from askwell.files.paths import written_whole


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with written_whole(pipe) as file:
            file.write(b"model")
        assert (reader.read(), pipe.is_fifo()) == (b"model", True)


def test_a_name_that_cannot_be_written_is_a_message(tmp_path):
    for path in tmp_path, tmp_path / ("x" * 300):
        with pytest.raises(AskwellError, match="cannot write"), written_whole(path):
            pass

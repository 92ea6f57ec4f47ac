import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from askwell import AskwellError
from askwell.domains import load_domain
from askwell.domains.battleship import rothe

FILES = {
    rothe.QUESTIONS: b'"trial","subj","bin"\n1,7,"shipsize(red)"\n1,8,"colD(b,blue)"\n',
    "contexts/board_1.txt": b"H,H,H,H,H,H\n" * 3 + b"W,W,W,W,W,W\n" * 3,
}
HASHES = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a small data set on loopback, and notes what was asked of it."""
    monkeypatch.setattr(rothe, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "served/contexts").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "served" / name).write_bytes(content)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_data_is_fetched_once(server):
    folder = rothe.download(server.url, HASHES)
    assert rothe.download(server.url, HASHES) == folder
    assert server.requests == [f"/{name}" for name in FILES]
    assert [row.program for row in rothe.read_rothe(folder, load_domain()).rows] == [
        "(size Red)",
        "(any (map (lambda y (== (colL y) 2)) (coloredTiles Blue)))",
    ]


def test_a_damaged_copy_in_the_cache_is_fetched_again(server):
    (rothe.download(server.url, HASHES) / rothe.QUESTIONS).write_bytes(b"cut sho")
    assert (rothe.download(server.url, HASHES) / rothe.QUESTIONS).read_bytes() == FILES[rothe.QUESTIONS]


def test_a_file_with_another_hash_is_not_kept(server, tmp_path):
    (tmp_path / "served" / rothe.QUESTIONS).write_bytes(b"something else")
    with pytest.raises(AskwellError, match="did not match its hash"):
        rothe.download(server.url, HASHES)
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_a_failed_download_says_where_to_get_the_files(server, tmp_path):
    (tmp_path / "served" / rothe.QUESTIONS).unlink()
    with pytest.raises(AskwellError, match=f"{rothe.REPOSITORY}.*--data"):
        rothe.download(server.url, HASHES)
    server.shutdown()
    server.server_close()
    with pytest.raises(AskwellError, match=f"{rothe.REPOSITORY}.*--data"):
        rothe.download(server.url, HASHES)


def test_the_pinned_hashes_are_the_published_ones(shared):
    lines = (shared / "data/rothe/SHA256SUMS").read_text().splitlines()
    assert {name: digest for digest, name in map(str.split, lines)} == rothe.HASHES


@pytest.mark.parametrize(
    ("code", "message"), [("shipsise(red)", "did you mean shipsize"), ("touching(red)", "arguments"), ("", "a code")]
)
def test_an_unknown_code_is_explained(code, message):
    with pytest.raises(AskwellError, match=message):
        rothe.program_text(code)

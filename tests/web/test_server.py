import re
import socket

import httpx
import numpy as np
import pytest

import askwell
from askwell.web.guard import MOST_BYTES, MOST_TABLE_BYTES

KNOWN = {"tiles": askwell.belief().situation.tiles.tolist()}


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example:8017"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/belief", json=KNOWN, headers=headers).status_code == status


def test_sizes_are_limited_before_anything_is_read(client):
    assert "limit of 256 KiB" in client.post("/api/belief", content=b" " * (MOST_BYTES + 1)).json()["error"]
    assert client.post("/api/tables?name=a.csv", content=bytes(MOST_TABLE_BYTES + 1)).status_code == 413
    assert client.post("/api/belief", content=iter([b"{}"])).status_code == 411


def test_the_page_can_name_no_file(client, tmp_path):
    (board := tmp_path / "board.txt").write_text("HHHHHH\n" * 6)
    assert "expected the rules paper" in client.post("/api/belief", json=KNOWN | {"rules": str(board)}).json()["error"]
    assert client.post("/api/belief", json={"tiles": str(board)}).status_code == 422
    assert client.post("/api/board?rules=paper", content=str(board)).status_code == 400


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("belief", {"tiles": [[0, 0], [0]]}, "ragged"),
        ("belief", KNOWN | {"noise": 0.7}, "noise"),
        ("belief", KNOWN | {"given": [["(size Red)", "2"], ["(size Red)", "3"]]}, "impossible"),
        ("score", {"known": KNOWN, "question": "(size 1A)"}, "expected"),
        ("score", {"known": KNOWN}, "question: Field required"),
        ("matches/gone", {}, "no longer has this match"),
        ("tables?name=a.csv", None, "^a.csv is empty"),
        ("tables?name=..", None, "cannot keep a file named"),
    ],
)
def test_a_mistake_gets_a_message(client, path, body, message):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code in (400, 422)
    assert re.search(message, response.json()["error"])


def test_the_heat_map_is_the_weighted_share_of_worlds(client):
    belief = askwell.belief(noise=0.1, given={"(size Red)": 4})
    found = client.post("/api/belief", json=KNOWN | {"noise": 0.1, "given": [["(size Red)", "4"]]}).json()
    expected = [np.average(belief.worlds == ship, axis=0, weights=belief.weights) for ship in (1, 2, 3)]
    np.testing.assert_allclose(found["chances"], expected, atol=1e-12)


def test_an_estimate_comes_with_its_error(client):
    board = client.get("/api/examples?rules=classic").json()[0] | {"rules": "classic"}
    assert client.post("/api/belief", json=board).json()["sampled"]
    assert client.post("/api/score", json={"known": board, "question": "(orient Purple)"}).json()["eig_error"] > 0


def test_a_match_keeps_its_board_hidden_until_it_is_over(client):
    url = "/api/matches/" + client.post("/api/matches", json={"rules": "paper", "seed": 5}).json()["match"]
    (game := askwell.Game()).reset(seed=5)
    whole, shown = game.reveal().tiles, np.full((6, 6), -1)
    for row, column in np.argwhere(whole).tolist():
        state = client.post(url, json={}).json()
        assert (state["board"]["tiles"], state["end"], state["belief"]) == (shown.tolist(), None, None)
        state = client.post(url, json={"action": [row + 1, column + 1]}).json()
        shown[row, column] = whole[row, column]
    assert state["end"] == {"won": True, "f1": 1.0, "tiles": whole.tolist()}


def test_the_page_opens_on_the_board_and_rules_that_it_is_given(serving):
    words = "HH/HW/HG", "--shape", "3x2", "--ships", "Red,Green", "--lengths", "2"
    with serving(*words) as address, httpx.Client(base_url=address, timeout=120, trust_env=False) as own:
        offer, examples = own.get("/api/games").json(), own.get("/api/examples?rules=yours").json()
    assert (offer["first"], offer["games"]["yours"]["columns"]) == ("yours", ["A", "B"])
    assert examples[0]["tiles"] == [[-1, -1], [-1, 0], [-1, 2]]


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, message = cli("serve", "--no-browser", "--port", port)
    assert status == 2
    assert f"cannot listen on port {port}" in message

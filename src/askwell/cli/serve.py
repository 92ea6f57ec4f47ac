"""`askwell serve`"""

import gc
import socket
import webbrowser
from typing import Annotated

from cyclopts import Parameter

from askwell.cli.options import Game, board_source
from askwell.errors import InputError

_LOOPBACK = "127.0.0.1"


def serve(
    board: str | None = None,
    /,
    *,
    port: int = 8017,
    browser: Annotated[bool, Parameter(negative="--no-browser")] = True,
    game: Game = Game(),
) -> int:
    """Open askwell in a browser. Only this machine can reach the page.

    Parameters
    ----------
    board
        The board to open on: a file, or - for standard input.
    port
        0 takes any that is free.
    browser
        Whether to open the page, or only print its address.
    """
    import uvicorn

    from askwell.domains.battleship import Battleship
    from askwell.domains.table import Table
    from askwell.web import create_app

    domain = game.load()
    if isinstance(domain, Battleship):
        app, tab = create_app(board=domain.situation(board_source(board))), ""
    elif isinstance(domain, Table) and board is None:
        app, tab = create_app(table=domain), "#twenty"
    else:
        raise InputError("the page opens on a Battleship board or on a --table")
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on port {port}: {error}; choose another with --port") from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{tab}"
        print(f"askwell is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(address)
        gc.set_threshold(100_000)  # other commands end before their garbage matters
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)).run([listener])
    return 0

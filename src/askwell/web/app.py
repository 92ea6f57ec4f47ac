"""The server's parts, put together."""

from collections.abc import Mapping
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles

from askwell.domains.battleship import PRESETS, Board, Rules
from askwell.domains.table import Table
from askwell.errors import AskwellError
from askwell.web import boards, matches, tables
from askwell.web.guard import guard, refusal


def create_app(board: Board | None = None, table: Table | None = None) -> FastAPI:
    """The page opens on `board`, whose rules join the presets, or on twenty questions over `table`."""
    games: Mapping[str, Rules] = PRESETS
    if board and board.rules not in PRESETS.values():
        games = {"yours": board.rules, **PRESETS}
    app = FastAPI(openapi_url=None)  # its documentation pages would load scripts from other hosts
    app.middleware("http")(guard)

    @app.exception_handler(AskwellError)
    def explain(request: Request, error: AskwellError) -> Response:
        return refusal(400, str(error))

    @app.exception_handler(RequestValidationError)
    def explain_field(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal(422, f"{first['loc'][-1]}: {first['msg']}")

    for router in (boards.routes(games, board), matches.routes(games), tables.routes(table)):
        app.include_router(router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app

"""Keeps the server to its own page: no other site can use it through the visitor's browser, or add to the page."""

import json
import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response

MOST_BYTES = 256 << 10
MOST_TABLE_BYTES = 32 << 20

# Any port will do, as a tunnel may change it. Another name means that a site has pointed its own at this machine.
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    response = _objection(request) or await answer(request)
    response.headers.update(_HEADERS)
    return response


def refusal(status: int, message: str) -> Response:
    return Response(json.dumps({"error": message}), status, media_type="application/json")


def _objection(request: Request) -> Response | None:
    host, length = request.headers.get("host", ""), request.headers.get("content-length", "0")
    if not _OWN_HOST.fullmatch(host):
        return refusal(403, "askwell answers only at localhost or 127.0.0.1")
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "askwell answers only its own page")
    if "transfer-encoding" in request.headers or not re.fullmatch("[0-9]{1,18}", length):
        return refusal(411, "a request must give its length")
    most = MOST_TABLE_BYTES if request.url.path == "/api/tables" else MOST_BYTES
    if int(length) > most:
        return refusal(413, f"this may not pass the limit of {most >> 10:,} KiB; it has {int(length) >> 10:,}")
    return None

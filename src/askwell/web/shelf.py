"""What the server remembers between requests."""

import secrets
from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

from askwell.errors import InputError

T = TypeVar("T")


class Shelf(Generic[T]):
    """Keeps the things that were used last, each under a key that cannot be guessed."""

    def __init__(self, kind: str, room: int) -> None:
        self._kind, self._room, self._lock = kind, room, Lock()
        self._things: OrderedDict[str, T] = OrderedDict()

    def put(self, thing: T) -> str:
        with self._lock:
            self._things[key := secrets.token_urlsafe(12)] = thing
            if len(self._things) > self._room:
                self._things.popitem(last=False)
        return key

    def get(self, key: str) -> T:
        with self._lock:
            if key not in self._things:
                raise InputError(f"the server no longer has this {self._kind}; start it again")
            self._things.move_to_end(key)
            return self._things[key]

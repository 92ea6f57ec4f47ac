"""Playing a match. The hidden board stays on the server until the match is over."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Body

from askwell.domains.battleship import Rules
from askwell.game import Action, Agent, Game
from askwell.observer.answering import spoken
from askwell.web.shelf import Shelf
from askwell.web.views import Json, Text, belief_view, board_view, rules_named, score_view


@dataclass
class _Match:
    game: Game
    agent: Agent = field(default_factory=Agent)
    log: list[Json] = field(default_factory=list)
    lock: Lock = field(default_factory=Lock)

    def move(self, action: Action | None) -> None:
        """The person's move, or else askwell's."""
        before = self.game.observation
        move = before.read(self.agent(before) if action is None else action)
        entry = {"shot": before.name_of(move)} if isinstance(move, tuple) else score_view(before.belief.score(move))
        turn = self.game.step(move).turns[-1]
        self.log.append(entry | {"answer": spoken(turn.answer), "sunk": turn.sunk, "mine": action is not None})

    def view(self, hints: bool) -> Json:
        game, now = self.game, self.game.observation
        return {
            "board": board_view(now.board),
            "belief": belief_view(now.belief, now.rules) if hints and not now.done else None,
            "log": list(self.log),
            "shots": len(now.shots),
            "hits": now.hits,
            "shots_left": now.rules.shots and now.shots_left,
            "questions_left": now.questions_left,
            "yes_no_only": now.rules.yes_no_only,
            "end": {"won": now.won, "f1": game.f1, "tiles": game.reveal().tiles.tolist()} if now.done else None,
        }


def routes(games: Mapping[str, Rules]) -> APIRouter:
    router, matches = APIRouter(prefix="/matches"), Shelf[_Match]("match", 16)

    @router.post("")
    def start(
        rules: Annotated[Text, Body()],
        noise: Annotated[float, Body()] = 0.0,
        seed: Annotated[int | None, Body(ge=0, lt=2**32)] = None,
    ) -> Json:
        game = Game(rules_named(rules, games), noise=noise)
        game.reset(seed=secrets.randbits(32) if seed is None else seed)
        return {"match": matches.put(_Match(game))}

    @router.post("/{key}")
    def play(
        key: str,
        action: Annotated[Text | tuple[int, int] | None, Body()] = None,
        auto: Annotated[bool, Body()] = False,
        hints: Annotated[bool, Body()] = False,
    ) -> Json:
        """Makes the move that is given, or with `auto` askwell's own, or else only shows the match."""
        match = matches.get(key)
        with match.lock:
            if auto or action is not None:
                match.move(action)
            return match.view(hints)

    return router

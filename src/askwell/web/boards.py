"""Exploring a board. Each request says all that is known, so the server keeps nothing but a cache."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

import askwell
from askwell.domains.battleship import PAPER, Board, Rules, battleship
from askwell.domains.battleship.dealing import hidden_board, random_board, seen
from askwell.models.model import Model
from askwell.web.views import Json, Text, answers_view, belief_view, board_view, rules_named, rules_view, score_view

SUGGESTIONS = 5
_STAGES = {"Opening": 0.14, "Middle game": 0.33, "Endgame": 0.55}


class Known(BaseModel, frozen=True):
    rules: Text = "paper"
    tiles: tuple[tuple[int, ...], ...]
    lengths: Text = ""
    sunk: Text = ""
    prior: Text = "sizes"
    noise: float = 0.0
    given: tuple[tuple[Text, Text], ...] = Field((), max_length=50)


def routes(games: Mapping[str, Rules], first: Board | None) -> APIRouter:
    router = APIRouter()

    @lru_cache(8)
    def belief_of(known: Known) -> askwell.Belief:
        if known.given:
            return belief_of(known.model_copy(update={"given": known.given[:-1]})).given(*known.given[-1])
        board = {"tiles": known.tiles, "lengths": known.lengths.strip() or None, "sunk": known.sunk.strip() or None}
        domain = battleship(rules_named(known.rules, games))
        return askwell.belief(board, domain=domain, prior=known.prior, noise=known.noise)

    @router.get("/games")
    def offer() -> Json:
        opening = next(name for name, rules in games.items() if rules == (first.rules if first else PAPER))
        return {"games": {name: rules_view(rules) for name, rules in games.items()}, "first": opening}

    @router.get("/examples")
    def examples(rules: str) -> list[Json]:
        chosen = rules_named(rules, games)
        own = [first] if first and first.rules == chosen and first.name != "example" else []
        return [*map(board_view, [*own, *_examples(chosen)])]

    @router.post("/board")
    def read(rules: str, file: Annotated[bytes, Body()] = b"") -> Json:
        return board_view(battleship(rules_named(rules, games)).situation(file))

    @router.post("/belief")
    def believe(known: Known) -> Json:
        return belief_view(belief_of(known), games[known.rules])

    @router.post("/suggestions")
    def suggest(known: Known, informative: Annotated[float, Body()], yes_no: Annotated[bool, Body()]) -> list[Json]:
        belief, kind = belief_of(known), "yes/no" if yes_no else None
        scores = askwell.ask(belief, SUGGESTIONS, model=_model(belief.domain), informative=informative, type=kind)
        return [*map(score_view, scores)]

    @router.post("/score")
    def score(known: Known, question: Annotated[Text, Body()]) -> Json:
        belief = belief_of(known)
        return score_view(belief.score(question)) | {"answers": answers_view(belief, question)}

    return router


@cache
def _model(domain: askwell.Domain) -> Model | None:
    """Kept, since most of its work on one board serves the next."""
    return askwell.load_model(domain.default_model, domain) if domain.default_model else None


@cache
def _examples(rules: Rules) -> list[Board]:
    boards = [replace(battleship(rules).situation(None), name="Example")]
    for seed, (name, share) in enumerate(_STAGES.items(), 1):
        shown = np.random.default_rng(seed).random((rules.rows, rules.columns)) < share
        boards.append(seen(random_board(rules, seed, name=name), shown))
    return [*boards, hidden_board(rules, "Empty")]

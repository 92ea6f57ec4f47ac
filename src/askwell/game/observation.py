"""What the hunter knows during a match. It holds nothing that the rules have not revealed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from askwell.domains.battleship import Battleship, Board, Rules, battleship
from askwell.domains.battleship.board import HIDDEN, WATER
from askwell.domains.battleship.dealing import hidden_board
from askwell.errors import InputError
from askwell.language import BOOLEAN, Term
from askwell.language.language import Answer
from askwell.observer import Belief
from askwell.observer.evidence import with_evidence

Tile: TypeAlias = tuple[int, int]
"""Row and column, from 1."""
Action: TypeAlias = str | Sequence[int]
"""A shot, as (row, column) from 1 or a tile's name; or a question, as a program or in English."""

_UNREVEALED = "(set Unrevealed)"


@dataclass(frozen=True)
class Turn:
    """One line of the log: a shot and what it met, or a question and the answer that was heard."""

    answer: Answer
    """For a shot, Water or the ship's colour."""
    shot: Tile | None = None
    sunk: int | None = None
    """The length of the ship that the shot sank, where that is announced."""
    program: Term | None = None
    """The question, with the tiles that were then unrevealed spelled out."""
    alternatives: int = 1
    """How many other answers noise could have given."""

    def as_dict(self) -> dict[str, Any]:
        program = self.program and str(self.program)
        return {"shot": self.shot and list(self.shot), "program": program, "answer": self.answer, "sunk": self.sunk}


@dataclass(frozen=True, eq=False)
class Observation:
    """Observations never change: `after_shot` and `after_answer` return the next one."""

    board: Board
    """The tiles that have been shot, with the lengths and sinkings that the rules tell."""
    noise: float = 0.0
    prior: str = "sizes"
    turns: tuple[Turn, ...] = ()
    won: bool = False
    """Whether every ship tile has been hit."""

    def __post_init__(self) -> None:
        self.board.tiles.flags.writeable = False

    @classmethod
    def first(
        cls, rules: Rules, lengths: Sequence[int] | None = None, noise: float = 0.0, prior: str = "sizes"
    ) -> Observation:
        """The start of a match; `lengths` are the ships' lengths in any order, where the rules tell them."""
        known = None if lengths is None else tuple(sorted(lengths))
        board = replace(hidden_board(rules, "the board"), lengths=known, sunk=() if rules.tell_sinkings else None)
        return cls(board, noise, prior)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def domain(self) -> Battleship:
        return battleship(self.rules)

    @property
    def shots(self) -> list[Tile]:
        return [turn.shot for turn in self.turns if turn.shot]

    @property
    def hits(self) -> int:
        return int((self.board.tiles > WATER).sum())

    @property
    def shots_left(self) -> int:
        return min(self.rules.shots or self.rules.tiles, self.rules.tiles) - len(self.shots)

    @property
    def questions_left(self) -> int:
        return self.rules.questions - (len(self.turns) - len(self.shots))

    @property
    def done(self) -> bool:
        return self.won or not self.shots_left

    @cached_property
    def belief(self) -> Belief:
        """The ideal observer's, given the board and every answer."""
        evidence = tuple((turn.program, turn.answer, turn.alternatives) for turn in self.turns if turn.program)
        return with_evidence(Belief.of(self.domain, self.board, self.prior, self.noise), evidence)

    def f1(self, ship_tiles: int) -> float:
        """2 × hits / (shots + ship tiles)"""
        return 2 * self.hits / (len(self.shots) + ship_tiles)

    def record(self) -> dict[str, Any]:
        """The match so far as fields of a row. A question's `after_shots` is the number of shots before it."""
        questions, shots = [], 0
        for turn in self.turns:
            shots += turn.program is None
            if turn.program:
                asked = {"program": str(turn.program), "english": self.domain.english.word(turn.program)}
                questions.append({**asked, "answer": turn.answer, "after_shots": shots})
        return {"won": self.won, "hits": self.hits, "shots": [*map(list, self.shots)], "questions": questions}

    def read(self, action: Action) -> Tile | Term:
        """The shot or the program that an action stands for; one that the rules forbid raises, and costs nothing."""
        if self.done:
            raise InputError("the match is over")
        if not isinstance(action, str):
            return self._shot(action)
        program = self.domain.read(action)
        if program.head.form == "literal" and program.type.name == "tile":
            row, column = divmod(program.head.code, self.rules.columns)
            return self._shot((row + 1, column + 1))
        if not self.questions_left:
            raise InputError(f"no questions are left: the rules allow {self.rules.questions}")
        if self.rules.yes_no_only and program.type != BOOLEAN:
            raise InputError(f"the rules allow only yes/no questions, and this asks for the {program.type.name}")
        if _UNREVEALED not in program:
            return program
        hidden = map(self.rules.tile_name, np.flatnonzero(self.board.tiles == HIDDEN).tolist())
        return self.domain.read(program.replace(_UNREVEALED, f"(set {' '.join(hidden)})"))

    def after_shot(self, shot: Tile, code: int, sunk: bool = False) -> Observation:
        """The shot met water (0) or a ship (from 1), and perhaps sank it, which only some rules let be known."""
        board = replace(self.board, tiles=self.board.tiles.copy())
        board.tiles[shot[0] - 1, shot[1] - 1] = code
        turn = Turn(("Water", *self.rules.ships)[code], shot)
        if sunk and board.sunk is not None:
            board = replace(board, sunk=tuple(sorted((*board.sunk, code))))
            turn = replace(turn, sunk=int((board.tiles == code).sum()))
        won = len(board.sunk or ()) == len(self.rules.ships)
        return replace(self, board=board, turns=(*self.turns, turn), won=won)

    def after_answer(self, program: Term, answer: object) -> Observation:
        said = self.domain.language.show(program.type, self.domain.code(program, answer))
        others = len(self.answers_to(program) - {said}) if self.noise else 1
        return replace(self, turns=(*self.turns, Turn(said, program=program, alternatives=others)))

    def answers_to(self, program: Term) -> set[Answer]:
        """The answers among which noise picks."""
        if program.type.size == 2:
            return {self.domain.language.show(program.type, code) for code in (0, 1)}
        return set(self.belief.distribution(program)) - {None}

    def _shot(self, shot: Any) -> Tile:
        rules = self.rules
        pair = tuple(shot) if isinstance(shot, Sequence | np.ndarray) else ()
        if len(pair) != 2 or not all(isinstance(number, Integral) for number in pair):
            raise InputError(f"expected a question, a tile or (row, column), found {shot!r}")
        row, column = map(int, pair)
        if not (1 <= row <= rules.rows and 1 <= column <= rules.columns):
            raise InputError(f"expected a shot from (1, 1) to ({rules.rows}, {rules.columns}), found {row, column}")
        if self.board.tiles[row - 1, column - 1] != HIDDEN:
            raise InputError(f"{self.name_of((row, column))} has been shot already")
        return row, column

    def name_of(self, tile: Tile) -> str:
        return self.rules.row_name(tile[0] - 1) + self.rules.column_name(tile[1] - 1)

"""A match of Battleship at the terminal. For a program, the talk goes to standard error and the row comes last."""

import re
from typing import Any

from askwell.cli.output import Output
from askwell.cli.prompts import QUIT, hear
from askwell.domains.battleship.conflicts import either
from askwell.domains.battleship.heat import tile_chances
from askwell.domains.battleship.pictures import board_text
from askwell.errors import AskwellError, InputError
from askwell.game import Action, Agent, Game, Observation
from askwell.language import Term
from askwell.observer.answering import spoken

_HELP = "Type a tile to shoot it, such as {}, or a question; or hint, chances, help or quit."


def hunt(game: Game, seed: int, output: Output) -> dict[str, Any]:
    """The person hunts."""
    now, adviser = game.observation, Agent(seed)
    how = _HELP.format(now.name_of((min(2, game.rules.rows), min(3, game.rules.columns))))
    output.note(f"{terms(now)}\n{how}")
    output.show(now.board)
    while not now.done and (said := hear(f"{_left(now)}> ", output)) not in QUIT:
        try:
            if said in ("", "help", "?"):
                output.note(how)
            elif said == "chances":
                chances = tile_chances(now.rules, now.belief.posterior).sum(axis=0)
                output.show(board_text(now.board, chances), "    The chance of a ship, in per cent.")
            elif said == "hint":
                move = now.read(adviser(now))
                hint = (
                    f"ask: {now.domain.english.word(move)}" if isinstance(move, Term) else f"shoot {now.name_of(move)}."
                )
                output.note(f"askwell would {hint}")
            else:
                now = _move(game, said, output)
        except AskwellError as error:
            output.note(str(error))
    output.note(f"{ending(now, 'You', game.f1)} The ships, with --seed {seed}:")
    output.show(game.reveal())
    return game.result()


def watch(game: Game, seed: int, output: Output) -> dict[str, Any]:
    """askwell hunts on the person's board, which answers for them."""
    now, agent = game.observation, Agent(seed)
    output.note(terms(now))
    while not now.done:
        now = game.step(agent(now))
        output.note(f"{len(now.turns):>3}. {told(now)}")
    output.show(now.board)
    output.note(ending(now, "askwell", game.f1))
    return game.result()


def _move(game: Game, said: str, output: Output) -> Observation:
    before = game.observation
    action: Action = said.removeprefix("shoot ").removeprefix("at ").strip()
    if numbers := re.fullmatch(r"\(?(\d{1,9})[-, ]+(\d{1,9})\)?", str(action)):
        action = int(numbers[1]), int(numbers[2])
    elif re.fullmatch(r"[a-z][-, ]*\d+|\d+[-, ]*[a-z]", str(action)):
        action = re.sub("[-, ]", "", str(action))
        if not before.domain.language.is_program(action):
            last = before.name_of((game.rules.rows, game.rules.columns))
            raise InputError(f"{action.upper()} is off the board, which runs from {before.name_of((1, 1))} to {last}")
    move = before.read(action)
    worth = _worth(before, move) if isinstance(move, Term) else ""
    now = game.step(action)
    output.note(told(now) + worth)
    if not isinstance(move, Term) and not now.done:
        output.show(now.board)
    return now


def _worth(now: Observation, program: Term) -> str:
    score = now.belief.score(program)
    if now.belief.posterior.sampled:
        return f"\nIt was worth an estimated {score.eig:.3f} ± {max(score.eig_error, 0.001):.3f} bits."
    return f"\nIt was worth {score.eig:.3f} bits."


def _left(now: Observation) -> str:
    shots = f"{_count(now.shots_left, 'shot')} and " if now.rules.shots else ""
    return f"\n{shots}{_count(now.questions_left, 'question')} left"


def terms(now: Observation) -> str:
    """The rules in a few sentences."""
    rules = now.rules
    fleet = {ship: either(lengths) for ship, lengths in zip(rules.ships, rules.lengths, strict=True)}
    if len({*fleet.values()}) == 1:
        ships = f"{', '.join(fleet)}, each {fleet[rules.ships[0]]} tiles long"
    else:
        ships = ", ".join(f"{ship} ({lengths} tiles)" for ship, lengths in fleet.items())
    shots = _count(rules.shots, "shot") if rules.shots else "any number of shots"
    questions = _count(rules.questions, "yes/no question" if rules.yes_no_only else "question")
    noise = f" Each answer is wrong with chance {now.noise:g}." if now.noise else ""
    return f"The board is {rules.rows}x{rules.columns}. Ships: {ships}.\nThe hunter has {shots} and {questions}.{noise}"


def told(now: Observation) -> str:
    """The last turn."""
    turn = now.turns[-1]
    if turn.program:
        return f"{now.domain.english.word(turn.program)} {spoken(turn.answer)[:1].upper()}{spoken(turn.answer)[1:]}."
    assert turn.shot
    sunk = f" It sinks, and was {_count(turn.sunk, 'tile')} long." if turn.sunk else ""
    return f"{now.name_of(turn.shot)}: " + ("water." if turn.answer == "Water" else f"a hit on {turn.answer}!{sunk}")


def ending(now: Observation, hunter: str, f1: float | None) -> str:
    outcome = "sank every ship" if now.won else "ran out of shots" if now.done else "stopped"
    score = "" if f1 is None else f" F1 {f1:.3f}."
    return f"\n{hunter} {outcome}, with {_count(now.hits, 'hit')} in {_count(len(now.shots), 'shot')}.{score}"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"

"""A naive interpreter, one world at a time, and random well-typed programs to compare the engine with it."""

import math
from collections import Counter, defaultdict

from askwell.language.terms import variable


class Undefined(Exception):
    pass


def run(term, board, seen, draws, env):
    """`board` and `seen` are lists of rows; a tile is (row, column) from 1; `draws` picks a member of a list."""
    name = term.head.name

    def tiles_of(color, grid=board):
        return [(r, c) for r, row in enumerate(grid, 1) for c, cell in enumerate(row, 1) if cell == color]

    def ship(color):
        if color == 0:
            raise Undefined
        return tiles_of(color)

    def some(tiles):
        if not tiles:
            raise Undefined
        return tiles

    if term.head.form == "variable":
        return env[term]
    if term.head.form == "literal":
        code, width = term.head.code, len(board[0])
        return (code // width + 1, code % width + 1) if term.type.symbol == "L" else code
    if name == "map":
        (bound, body), over = term.args[0].args, run(term.args[1], board, seen, draws, env)
        return [run(body, board, seen, draws, {**env, bound: member}) for member in over]
    args = [run(arg, board, seen, draws, env) for arg in term.args]
    meanings = {
        "not": lambda a: not a,
        "and": lambda a, b: a and b,
        "or": lambda a, b: a or b,
        "==": lambda a, b: a == b,
        ">": lambda a, b: a > b,
        "<": lambda a, b: a < b,
        "+": lambda a, b: a + b,
        "-": lambda a, b: a - b,
        "===": lambda values: len(set(values)) <= 1,
        "any": any,
        "all": all,
        "++": sum,
        "set": lambda *members: list(set(members)),
        "(set AllColors)": lambda: sorted({cell for row in board for cell in row} - {0}),
        "(set AllTiles)": lambda: [(r + 1, c + 1) for r in range(len(board)) for c in range(len(board[0]))],
        "(set Unrevealed)": lambda: tiles_of(-1, seen),
        "setSize": len,
        "unique": lambda a: list(set(a)),
        "union": lambda a, b: list(set(a) | set(b)),
        "intersection": lambda a, b: list(set(a) & set(b)),
        "setDifference": lambda a, b: list(set(a) - set(b)),
        "isSubset": lambda a, b: set(a) <= set(b),
        "size": lambda a: len(ship(a)),
        "orient": lambda a: len({r for r, _ in ship(a)}) == 1,
        "touch": lambda a, b: min(abs(r - s) + abs(c - d) for r, c in ship(a) for s, d in ship(b)) <= 1,
        "color": lambda tile: board[tile[0] - 1][tile[1] - 1],
        "coloredTiles": tiles_of,
        "rowL": lambda tile: tile[0],
        "colL": lambda tile: tile[1],
        "topleft": lambda tiles: min(some(tiles)),
        "bottomright": lambda tiles: max(some(tiles)),
        "draw": lambda color: draws(some(tiles_of(color))),
    }
    return meanings[name](*args)


def answers(term, board, seen):
    """{answer: probability} in one world, by running the program once for each way that its draws can fall."""
    found, trails = Counter(), [()]
    while trails:
        trail, counts = trails.pop(), []

        def draws(options, trail=trail, counts=counts):
            counts.append(len(options))
            return options[trail[len(counts) - 1] if len(counts) <= len(trail) else 0]

        try:
            answer = run(term, board, seen, draws, {})
        except Undefined:
            answer = None
        found[answer] += 1 / math.prod(counts)
        for at in range(len(trail), len(counts)):
            trails += [(*trail, *[0] * (at - len(trail)), pick) for pick in range(1, counts[at])]
    return found


def channel(term, belief):
    """For each world, {heard answer: probability}."""
    seen = belief.situation.tiles.tolist()
    rows = [answers(term, world, seen) for world in belief.worlds.tolist()]
    defined = {0, 1} if term.type.size == 2 else {answer for row in rows for answer in row} - {None}
    heard = [Counter() for _ in rows]
    for row, into in zip(rows, heard, strict=True):
        for answer, p in row.items():
            others = set() if answer is None or not belief.noise else defined - {answer}
            into[answer] += p * (1 - belief.noise) if others else p
            for other in others:
                into[other] += p * belief.noise / len(others)
    return heard


def entropy(probabilities):
    return -sum(p * math.log2(p) for p in probabilities if p > 0)


def score(term, belief):
    """EIG and the probability of an undefined answer."""
    overall, within = defaultdict(float), 0.0
    for weight, row in zip(belief.weights, channel(term, belief), strict=True):
        within += weight * entropy(row.values())
        for answer, p in row.items():
            overall[answer] += weight * p
    return entropy(overall.values()) - within, overall[None]


def random_program(language, rng, depth, draws=False):
    """Text of a well-typed question, using all that the reader takes: more than the grammar generates."""
    by_kind = defaultdict(list)
    for primitive in language.primitives:
        if draws or not primitive.chance:
            by_kind[primitive.result.kind].append(primitive)

    def grow(type, depth, scope):
        calls = [p for p in by_kind[type.kind] if p.parameters and not (p.chance and scope)]
        leaves = [p.name for p in by_kind[type.kind] if not p.parameters]
        variables = [name for name in scope if name.type.kind == type.kind]
        if leaves and (not calls or depth <= 0 or rng.random() < 0.12):
            return rng.choice(variables if variables and rng.random() < 0.7 else leaves)
        primitive = rng.choice(calls)
        if primitive.form == "lambda":
            bound = variable(primitive.parameters[0], rng.choice([None, None, 0, 1]))
            return f"(lambda {bound} {grow(primitive.parameters[1], depth, [*scope, bound])})"
        parameters = primitive.parameters * (rng.randint(1, 3) if primitive.form == "set" else 1)
        return f"({primitive.name} {' '.join(grow(parameter, depth - 1, scope) for parameter in parameters)})"

    return grow(rng.choice(language.answers), depth, [])

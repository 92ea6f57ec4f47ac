"""Specialising a batch to one belief: fold what its worlds agree on, merge repeats, drop the rest, assign registers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.engine.bounds import (
    FIRST,
    GREATEST,
    LEAST,
    NEITHER,
    NOTHING,
    Bounds,
    exactly,
    of_entries,
    of_result,
    operand_yielded,
    overflows,
    widened,
)
from askwell.engine.lowering import Batch
from askwell.engine.worlds import Integers, Worlds
from askwell.language.instructions import (
    ADD,
    AND,
    COLUMN,
    CONSTANT,
    EQUAL,
    FACT,
    GUARD,
    LARGEST,
    LOOKUP,
    MULTIPLY,
    OR,
    OUTCOME,
    UNDEFINED,
)
from askwell.native import kernel

WIDEST = 4096
"""The most values that an answer may span and still be tallied in place."""

# A step of a plan. A constant is split over its operands; a look-up has its table's start as the second.
OP, A, B, REGISTER, OUTPUT, LEVEL = range(6)
# An output: where its tally starts, and its width (0 if too wide). Undefined comes first, then LOW upwards.
START, WIDTH, LOW, HELD_IN, TOO_LARGE = range(5)
# A node, an instruction that survives simplifying, has a step's fields and these.
_LOW, _HIGH, _MAY, _MUST, _OVERFLOWS, _LAST_USE = range(6, 12)


class Plan(NamedTuple):
    steps: NDArray[np.int32]
    """[step, field]. LEVEL is how many random picks a step depends on."""
    outputs: Integers
    """[output, field]. Roots that came out alike share an output."""
    output_of: Integers
    """For each root."""
    registers: int
    tally_size: int
    tables: Integers


def plan(batch: Batch, worlds: Worlds, roots: Integers, reuse_registers: bool = True) -> Plan:
    length = len(batch.code)
    nodes = np.empty((length, 12), np.int64)
    scratch = np.empty(length + (2 << length.bit_length()) + len(batch.tables), np.int64)
    steps = np.empty((length, 6), np.int32)
    outputs, output_of, sizes = np.empty((len(roots), 5), np.int64), roots.copy(), np.empty(4, np.int64)
    code, tables, starts = batch.code, batch.tables, batch.table_starts
    _plan(
        code,
        tables,
        starts,
        worlds.columns,
        worlds.facts,
        reuse_registers,
        nodes,
        scratch,
        steps,
        outputs,
        output_of,
        sizes,
    )
    step_count, output_count, registers, tally_size = sizes.tolist()
    return Plan(steps[:step_count], outputs[:output_count], output_of, registers, tally_size, tables)


@kernel
def _plan(
    code: Integers,
    tables: Integers,
    table_starts: Integers,
    columns: NDArray[np.int32],
    facts: Integers,
    reuse_registers: int,
    nodes: Integers,
    scratch: Integers,
    steps: NDArray[np.int32],
    outputs: Integers,
    roots: Integers,
    sizes: Integers,
) -> int:
    seen_from = len(scratch) - len(tables)
    node_of, index, seen = scratch[: len(code)], scratch[len(code) : seen_from], scratch[seen_from:]
    count = _simplify(code, tables, table_starts, columns, facts, nodes, node_of, index, seen)
    sizes[1], sizes[3] = _assign_outputs(nodes, node_of, roots, outputs)
    sizes[0], sizes[2] = _schedule(nodes[:count], table_starts, reuse_registers, scratch, steps, outputs)
    return 0


def _simplify(
    code: Integers,
    tables: Integers,
    table_starts: Integers,
    columns: NDArray[np.int32],
    facts: Integers,
    nodes: Integers,
    node_of: Integers,
    index: Integers,
    seen: Integers,
) -> int:
    """Fills `nodes`, and `node_of` each instruction; `index` is a hash table of the nodes."""
    index[:] = -1
    count = 0
    for at in range(len(code)):
        op, a, b = code[at, 0], code[at, 1], code[at, 2]
        level = too_large = 0
        if op >= LOOKUP:
            a = node_of[a]
            b = b if op == LOOKUP else node_of[b]
            if a > b and (op == ADD or op == MULTIPLY or op == AND or op == OR or op == EQUAL):
                a, b = b, a
        slot = _find(index, nodes, op, a, b)
        if index[slot] >= 0:
            node_of[at] = index[slot]
            continue
        if op == CONSTANT or op == FACT:
            known = exactly(a if op == CONSTANT else facts[a])
        elif op == COLUMN:
            known = of_entries(columns[a])
        elif op == OUTCOME:
            known, level = (0, 2**31 - 1, 2**31 - 1, 0), a + 1
        elif op == LOOKUP:
            known = _of_lookup(tables[table_starts[b] : table_starts[b + 1]], nodes, a, columns, seen)
            level, too_large = nodes[a, LEVEL], nodes[a, _OVERFLOWS]
        else:
            first, second = _bounds(nodes, a), _bounds(nodes, b)
            level = max(nodes[a, LEVEL], nodes[b, LEVEL])
            too_large = nodes[a, _OVERFLOWS] | nodes[b, _OVERFLOWS] | overflows(op, first, second)
            yielded = operand_yielded(op, first, second, a == b)
            if yielded != NEITHER and not too_large:
                node_of[at] = a if yielded == FIRST else b
                continue
            known = (LEAST, GREATEST, -1, 0) if too_large else of_result(op, first, second, a == b)
        if known[0] == known[1] and op != GUARD and not too_large:
            op, a, b, level = CONSTANT, known[0], 0, 0
            slot = _find(index, nodes, op, a, b)
        if index[slot] < 0:
            node = nodes[count]
            node[OP], node[A], node[B], node[OUTPUT], node[LEVEL] = op, a, b, -1, level
            node[_LOW], node[_HIGH], node[_MAY], node[_MUST] = known
            node[_OVERFLOWS], node[_LAST_USE] = too_large, -1
            index[slot] = count
            count += 1
        node_of[at] = index[slot]
    return count


def _bounds(nodes: Integers, node: int) -> Bounds:
    return nodes[node, _LOW], nodes[node, _HIGH], nodes[node, _MAY], nodes[node, _MUST]


def _find(index: Integers, nodes: Integers, op: int, a: int, b: int) -> int:
    """Where this node is in the hash table, or would go."""
    mixed = ((a * 0x2545F4914F6CDD1D + b) * 0x5851F42D4C957F2D + op) * 0x369DEA0F31A53F85
    slot = (mixed >> 32) & (len(index) - 1)
    while index[slot] >= 0:
        node = nodes[index[slot]]
        if node[OP] == op and node[A] == a and node[B] == b:
            break
        slot = (slot + 1) & (len(index) - 1)
    return slot


def _of_lookup(table: Integers, nodes: Integers, position: int, columns: NDArray[np.int32], seen: Integers) -> Bounds:
    """Bounds on the entries that can be reached; where a column is the position, on just those that are."""
    low, high = max(nodes[position, _LOW], 0), min(nodes[position, _HIGH], len(table) - 1)
    if nodes[position, OP] != COLUMN:
        return of_entries(table[low : high + 1])
    seen[low : high + 1] = 0
    column = columns[nodes[position, A]]
    for world in range(len(column)):
        seen[np.uint32(column[world])] = 1
    known = NOTHING
    for entry in range(low, high + 1):
        if seen[entry]:
            known = widened(known, table[entry])
    return known


def _assign_outputs(nodes: Integers, node_of: Integers, roots: Integers, outputs: Integers) -> tuple[int, int]:
    """Turns each root into the number of its output."""
    count = size = 0
    for number in range(len(roots)):
        node = nodes[node_of[roots[number]]]
        if node[OUTPUT] < 0:
            node[OUTPUT], node[_LAST_USE] = count, 0
            low, high = node[_LOW], node[_HIGH]
            if low == high == UNDEFINED:
                low = high = 0
            too_large = node[_OVERFLOWS] or low <= -LARGEST or high >= LARGEST
            width = 0 if too_large or high - low >= WIDEST else high - low + 2
            output = outputs[count]
            output[START], output[WIDTH], output[LOW], output[TOO_LARGE] = size, width, low, too_large
            count, size = count + 1, size + width
        roots[number] = node[OUTPUT]
    return count, size


def _schedule(
    nodes: Integers, table_starts: Integers, reuse: int, free: Integers, steps: NDArray[np.int32], outputs: Integers
) -> tuple[int, int]:
    """Writes a step for each node that an output needs. The register freed last is used next, as it is in cache."""
    for at in range(len(nodes) - 1, -1, -1):
        if nodes[at, _LAST_USE] >= 0 and nodes[at, OP] >= LOOKUP:
            for field in range(A, A + 1 if nodes[at, OP] == LOOKUP else B + 1):
                operand = nodes[nodes[at, field]]
                operand[_LAST_USE] = max(operand[_LAST_USE], at)
    count = registers = spare = 0
    for at in range(len(nodes)):
        node = nodes[at]
        if node[_LAST_USE] < 0:
            continue
        if spare and reuse:
            spare -= 1
            node[REGISTER] = free[spare]
        else:
            node[REGISTER] = registers
            registers += 1
        op, a, b = node[OP], node[A], node[B]
        if op == CONSTANT:
            a, b = a >> 32, a
        elif op >= LOOKUP:
            for field in range(A, A + 1 if op == LOOKUP or a == b else B + 1):
                if nodes[node[field], _LAST_USE] == at:
                    free[spare] = nodes[node[field], REGISTER]
                    spare += 1
            a, b = nodes[a, REGISTER], table_starts[b] if op == LOOKUP else nodes[b, REGISTER]
        if node[_LAST_USE] == 0:
            free[spare] = node[REGISTER]
            spare += 1
        if node[OUTPUT] >= 0:
            outputs[node[OUTPUT], HELD_IN] = node[REGISTER]
        step = steps[count]
        step[OP], step[A], step[B] = op, a, b
        step[REGISTER], step[OUTPUT], step[LEVEL] = node[REGISTER], node[OUTPUT], node[LEVEL]
        count += 1
    return count, registers

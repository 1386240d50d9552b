"""A buffer's length, as arithmetic on the workload's named sizes."""

import ast
import bisect
import functools
import operator
from collections.abc import Callable, Mapping, Sequence

from paxsim.errors import UsageError, unknown_name

# Of one op's buffers together.
MOST_BYTES = 1 << 20

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
}


@functools.cache
def _parsed(formula: str) -> ast.expr:
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise _not_a_length(formula) from error


def _not_a_length(formula: str) -> UsageError:
    return UsageError(
        f"{formula!r} is not a length. Give a number of bytes, the name of a size, or arithmetic "
        'with + - * and /, such as "length + 16".'
    )


def evaluate(formula: str, sizes: Mapping[str, int]) -> int:
    def value(node: ast.expr) -> int:
        if isinstance(node, ast.Constant) and type(node.value) is int:
            return node.value
        if isinstance(node, ast.Name):
            if node.id in sizes:
                return sizes[node.id]
            problem = unknown_name("size", node.id, sizes) if sizes else f"{node.id!r} is no size."
            raise UsageError(
                f"{problem} The workload declares one as sizes = {{ {node.id} = 64 }}."
            )
        if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](value(node.left), value(node.right))
        raise _not_a_length(formula)

    try:
        return value(_parsed(formula))
    except ZeroDivisionError as error:
        raise UsageError(f"{formula!r} divides by zero.") from error


@functools.cache
def names_in(formula: str) -> frozenset[str]:
    return frozenset(n.id for n in ast.walk(_parsed(formula)) if isinstance(n, ast.Name))


def solve(
    lengths: Sequence[tuple[str, int]], given: Mapping[str, int], defaults: Mapping[str, int]
) -> dict[str, int]:
    """The sizes that give each formula its length, if any do. The caller checks that they did."""
    known = dict(given)
    # A bare name comes first, since a formula that rounds has several solutions.
    waiting = sorted(lengths, key=lambda pair: not pair[0].strip("() ").isidentifier())
    while ready := [pair for pair in waiting if len(names_in(pair[0]) - known.keys()) == 1]:
        formula, length = ready[0]
        (name,) = names_in(formula) - known.keys()
        known[name] = _least(formula, length, name, known)
    return {**defaults, **known}


def _least(formula: str, length: int, name: str, known: Mapping[str, int]) -> int:
    if formula.strip("() ") == name:
        return length
    return bisect.bisect_left(
        range(8 * MOST_BYTES), length, key=lambda size: evaluate(formula, {**known, name: size})
    )

"""The draw from a discrete distribution that every sampler shares.

Weights lie in rows of eight lanes and are summed down the lanes, which needs no shuffle. One uniform picks
a row within each lane, by its running sums, and another picks among the lanes, by their totals.
A weight of zero is never drawn while any is positive, and the result is in range whatever the weights are.
"""

from collections.abc import Sequence
from itertools import accumulate

from topicite.kernels.streams import uniform_pair
from topicite.kernels.vectors import LANES, Code, Memory, Value, vectorized


@vectorized("int64")
def draw(code: Code, weights: Memory, width: Value, key: Value, position: Value) -> Value:
    """An index below `width`, drawn in proportion to the float32 `weights`, which are overwritten.

    `width` is a positive multiple of eight: pad with zeros before each call. `position`, which is below
    2**31, says which numbers of the stream `key` to use.
    """
    return pick(code, weights, weights, width, *uniform_pair(key, position.as_int()))


def pick(code: Code, weights: Memory, sums: Memory, width: Value, for_row: Value, for_lane: Value) -> Value:
    """One whole draw, from two uniforms. `sums` is room for the running sums."""
    totals = code.variables([code.floats(0)])
    with code.loop(width) as start:
        totals[0] += weights.vector(start)
        sums[start] = totals[0]
    (rows,) = pick_rows(code, sums, width, [totals[0] * for_row])
    lane = pick_lane(totals[0].lanes(), for_lane)
    return (rows.lane(lane) * LANES + lane).as_index()


def pick_rows(code: Code, sums: Memory, width: Value, targets: Sequence[Value]) -> list[Value]:
    """For several draws, whose rows alternate in `sums`: the row where each lane reaches its target."""
    # Floats that are not negative are in the order of their bits, and integers compare faster.
    passed = code.variables([code.ints(0)] * len(targets))
    with code.loop(width - LANES) as start:
        for i, target in enumerate(targets):
            passed[i] += (
                (sums + start * len(targets)).vector(i * LANES).as_bits() < target.as_bits()
            ).as_int()
    return [passed[i] for i in range(len(targets))]


def pick_lane(totals: Sequence[Value], uniform: Value) -> Value:
    """Given each lane's total as a number, one draw; given each as a vector, eight draws."""
    *running, whole = accumulate(totals)
    target = whole * uniform
    return sum_of([(partial < target).as_int() for partial in running])


def sum_of(values: Sequence[Value]) -> Value:
    return sum(values[1:], values[0])


def transpose(rows: list[Value]) -> list[Value]:
    """Eight draws' lane totals, as each lane's total in eight draws."""
    for span, low, high in (
        (1, (0, 8, 2, 10, 4, 12, 6, 14), (1, 9, 3, 11, 5, 13, 7, 15)),
        (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
        (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
    ):
        rows = [rows[i & ~span].shuffle(high if i & span else low, rows[i | span]) for i in range(LANES)]
    return rows

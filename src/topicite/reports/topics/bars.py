"""The bar plot of ancestry: a thin stacked bar for each individual, grouped by where it was sampled."""

from collections.abc import Iterator
from textwrap import shorten

import numpy as np

from topicite.arrays import Floats, Ints
from topicite.reports.escaping import printable
from topicite.reports.topics.plots import label, opening
from topicite.topics.topic_model import TopicModel
from topicite.topics.uses.ancestry import Ancestry

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 1000, 56, 976, 44, 224
_GAP, _LEGEND_COLUMNS, _LINE = 3, 5, 20
_MOST_BARS = 3000
"""More would be thinner than any screen shows, so an even selection stands for them."""
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#777777")
"""Okabe and Ito's, which stay apart for the colour-blind."""


def bars_svg(model: TopicModel) -> Iterator[str]:
    shares, names = model.mixtures.shares, model.names()
    if isinstance(model, Ancestry):
        title, groups = "Ancestry of each individual", [(name, rows) for name, rows, _ in model.samples()]
    else:
        title, groups = "Topic shares of each document", [("", np.flatnonzero(model.mixtures.known_words))]
    is_slanted = max(len(name) for name, _ in groups) > 3
    legend_top = _BOTTOM + (96 if is_slanted else 44)
    yield from opening(title, _WIDTH, legend_top + _LINE * -(-len(names) // _LEGEND_COLUMNS))
    yield f'<text class="title" x="16" y="26" font-weight="bold">{title}</text>'
    for share in (0, 0.5, 1):
        yield label(f"{share:.0%}", _LEFT - 8, _BOTTOM - share * (_BOTTOM - _TOP) + 4, "end")
    n_bars, gap = sum(len(rows) for _, rows in groups), min(_GAP, 200 / len(groups))
    left, bar = float(_LEFT), (_RIGHT - _LEFT - gap * (len(groups) - 1)) / n_bars
    for name, rows in groups:
        shown = _in_order(shares, rows)[:: -(-n_bars // _MOST_BARS)]
        yield from _stack(shares[shown], left, bar * len(rows))
        turn, anchor = ("rotate(-45)", "end") if is_slanted else ("", "middle")
        yield f'<g transform="translate({left + bar * len(rows) / 2:.1f} {_BOTTOM + 16}) {turn}">'
        yield label(printable(name)[:16], 0, 0, anchor) + "</g>"
        left += bar * len(rows) + gap
    for number, name in enumerate(names):
        row, column = divmod(number, _LEGEND_COLUMNS)
        x, y = _LEFT + column * (_RIGHT - _LEFT) // _LEGEND_COLUMNS, legend_top + row * _LINE
        yield f'<path d="M{x} {y}h12v-12h-12z" fill="{_colour(number)}" style="stroke: none"/>'
        yield label(shorten(printable(name), 26, placeholder="…"), x + 18, y - 2, "start")
    yield "</svg>"


def _in_order(shares: Floats, rows: Ints) -> Ints:
    """By main ancestry, the group's commonest first, and then by how much of it."""
    own = shares[rows]
    return rows[np.lexsort((-own.max(axis=1), own.argmax(axis=1), -own.mean(axis=0)[own.argmax(axis=1)]))]


def _stack(shares: Floats, left: float, width: float) -> Iterator[str]:
    """One stepped shape for each population, the highest first, so that no seam shows between bars."""
    edges = np.linspace(left, left + width, len(shares) + 1).repeat(2)[1:-1]
    tops = (_BOTTOM - (_BOTTOM - _TOP) * shares.cumsum(axis=1)).repeat(2, axis=0)
    for number in reversed(range(shares.shape[1])):
        steps = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(edges, tops[:, number], strict=True))
        outline = f"{left:.1f},{_BOTTOM} {steps} {left + width:.1f},{_BOTTOM}"
        yield f'<polygon points="{outline}" fill="{_colour(number)}" shape-rendering="crispEdges"/>'


def _colour(number: int) -> str:
    return (
        _COLOURS[number]
        if number < len(_COLOURS)
        else f"hsl({number * 137 % 360}, 55%, {35 + number % 3 * 17}%)"
    )

"""Line plots as SVG, light or dark with the reader's system."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from topicite.errors import InputError
from topicite.topics.choose import Trial, suggested
from topicite.topics.topic_model import TopicModel

_WIDTH, _HEIGHT = 380, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, _WIDTH - 24, 62, _HEIGHT - 50
_MOST_DOTS = 30
_STYLE = """
text { font-family: sans-serif; font-size: 12px; fill: #5b6373 }
.title { font-size: 14px; fill: #1f2430 }
@media (prefers-color-scheme: dark) {
  rect { fill: #16181d } text { fill: #a3aab8 } .title { fill: #e8eaef }
  path { stroke: #30343e } polyline { stroke: #8fb0ff } circle { fill: #8fb0ff }
}
"""


class Panel(NamedTuple):
    title: str
    note: str
    x_label: str
    x: Sequence[float]
    y: Sequence[float]
    marked: float | None = None
    """The x of a point to draw larger."""


def trials_svg(trials: list[Trial]) -> Iterator[str]:
    counts, perplexity, npmi, _, exclusivity, _ = zip(*trials, strict=True)
    choice = suggested(trials).topics
    panels = [
        Panel(
            "Held-out perplexity",
            f"Lower is better; {choice} is suggested",
            "Topics",
            counts,
            perplexity,
            choice,
        ),
        Panel("Coherence (NPMI)", "Higher is better", "Topics", counts, npmi, choice),
        Panel("Exclusivity", "Higher is better", "Topics", counts, exclusivity, choice),
    ]
    return line_plots(panels)


def trace_svg(model: TopicModel) -> Iterator[str]:
    trace = model.estimator.trace_
    if not len(trace.sweeps):
        raise InputError("The run was too short to have a trace. Fit it with more --sweeps.")
    per_token = trace.log_joint / model.n_tokens
    return line_plots(
        [Panel("Log joint a token", "Level once the chain has settled", "Sweep", trace.sweeps, per_token)]
    )


def line_plots(panels: list[Panel]) -> Iterator[str]:
    """The panels side by side, as one file."""
    width = _WIDTH * len(panels)
    yield from opening("; ".join(panel.title for panel in panels), width, _HEIGHT)
    for place, panel in enumerate(panels):
        yield f'<g transform="translate({place * _WIDTH})">'
        yield from _panel(panel)
        yield "</g>"
    yield "</svg>"


def opening(title: str, width: float, height: float) -> Iterator[str]:
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}">'
    yield f"<title>{escape(title)}</title><style>{_STYLE}</style>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'


def _panel(panel: Panel) -> Iterator[str]:
    x_ticks, y_ticks = _ticks(0, max(*panel.x, 5)), _ticks(min(panel.y), max(panel.y))

    def across(x: float) -> float:
        return round(float(np.interp(x, [x_ticks[0], x_ticks[-1]], [_LEFT, _RIGHT])), 1)

    def down(y: float) -> float:
        return round(float(np.interp(y, [y_ticks[0], y_ticks[-1]], [_BOTTOM, _TOP])), 1)

    yield f'<text class="title" x="16" y="26" font-weight="bold">{escape(panel.title)}</text>'
    yield label(panel.note, 16, 44, "start")
    yield label(panel.x_label, (_LEFT + _RIGHT) / 2, _BOTTOM + 38, "middle")
    for tick in x_ticks:
        yield label(f"{tick:,g}", across(tick), _BOTTOM + 19, "middle")
    for tick in y_ticks:
        yield f'<path d="M{_LEFT} {down(tick)}H{_RIGHT}" stroke="#e3e6ec"/>'
        yield label(f"{tick:,g}", _LEFT - 8, down(tick) + 4, "end")
    points = " ".join(f"{across(x)},{down(y)}" for x, y in zip(panel.x, panel.y, strict=True))
    yield f'<polyline points="{points}" fill="none" stroke="#2a5bd7" stroke-width="2"/>'
    if len(panel.x) <= _MOST_DOTS:
        for x, y in zip(panel.x, panel.y, strict=True):
            radius = 6 if x == panel.marked else 3
            yield f'<circle cx="{across(x)}" cy="{down(y)}" r="{radius}" fill="#2a5bd7"/>'


def label(text: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers, three to seven of them, that enclose the range."""
    if high - low < 1e-9:
        low, high = low - 0.5, high + 0.5
    power = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if 5 * power * factor >= high - low)
    return [index * step for index in range(math.floor(low / step), math.ceil(high / step) + 1)]

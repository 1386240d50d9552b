"""The kinds of chart. Each gives a function that draws, or None if it would be too crowded."""

import math
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from paxsim.report.exhibit import Chart
from paxsim.results.labels import Row, label, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

T = TypeVar("T")
Bars = Mapping[str, Mapping[str, float]]  # group, series: value
Lines = Mapping[str, Mapping[str, Mapping[int, float]]]  # panel, series, x: y
Dots = Mapping[str, Mapping[str, Sequence[tuple[float, float, str]]]]  # panel, series: x, y, label

WIDTH_INCHES = 7.0
# Okabe and Ito's colours, which colour-blind readers can tell apart, and then some darker ones.
_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#777777", "#C7B800"),
    *("#332288", "#882255", "#117733", "#000000"),
)
_MARKERS = "osD^vPX"
_MOST_BARS = 120
_MOST_PANELS = 12
_MOST_TICK_DIGITS = 50
_UPRIGHT_GROUPS = range(6, 25)
_DASHES = ("-", "--", ":", "-.")
_LOG_FROM_RATIO = 60
_LOG_STEPS = ((1, 1.5, 2, 3, 4, 5, 7), (1, 2, 5), (1,))


def grouped(
    rows: Iterable[Row], across: Sequence[str], series: Sequence[str], column: str
) -> dict[str, dict[str, float]]:
    """Bars of `column`: a group for each value of the `across` axes, a colour for `series`."""
    groups: dict[str, dict[str, float]] = {}
    for row in rows:
        groups.setdefault(label(row, across), {})[label(row, series)] = row[column]
    return groups


def bars(
    groups: Bars, unit: str, text: Callable[[float], str] = number, mark: float | None = None
) -> Chart | None:
    """Bars, each with its value; `mark` draws a reference line. Long names lay them flat."""
    series = _series(groups.values())
    values = [value for group in groups.values() for value in group.values()]
    if not 0 < len(values) <= _MOST_BARS or len(series) > len(_COLOURS):
        return None
    placed, ticks, end = _bar_places(groups, series)
    upright = len(groups) in _UPRIGHT_GROUPS and end <= 60 and max(map(len, groups)) <= 16
    is_log = min(values) > 0 and max(values) / min(values) > _LOG_FROM_RATIO

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        length = "y" if upright else "x"
        for (name, at), colour in zip(placed.items(), _COLOURS, strict=False):
            plot = axes.bar if upright else axes.barh
            drawn = plot(list(at), list(at.values()), 0.9, color=colour, label=name, log=is_log)
            axes.bar_label(
                drawn,
                [text(value) for value in at.values()],
                padding=2.5,
                fontsize=7.5,
                rotation=90 if upright and end > 16 else 0,
                bbox={"color": "white", "pad": 0.3},
            )
        axes.margins(0.12, 0.16)
        if is_log:
            axes.set(**{f"{length}lim": (10 ** math.floor(math.log10(min(values) * 0.9)), None)})
            _plain_log_ticks(axes.yaxis if upright else axes.xaxis, 8)
        else:
            axes.set(**{f"{length}lim": (min(0, *values), None if any(values) else 1)})
        if mark is not None:
            line = axes.axhline if upright else axes.axvline
            line(mark, color="#333333", linewidth=0.8, linestyle="--", zorder=0.8)
        finish = _finish_upright if upright else _finish_flat
        finish(axes, ticks, list(groups), unit + (", log scale" if is_log else ""), end)
        _legend(figure, [axes])

    return draw


def stacked_bars(
    groups: Bars, unit: str, totals: Sequence[str] = (), totals_heading: str = ""
) -> Chart | None:
    """`totals` stand at the bars' ends. A series keeps its colour though others are empty."""
    series = _series(groups.values())
    if len(groups) > _MOST_BARS // 2 or len(series) > len(_COLOURS):
        return None

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        ticks = [0.95 * position for position in range(len(groups))]
        ends = [0.0] * len(groups)
        for name, colour in zip(series, _COLOURS, strict=False):
            if any(widths := [group.get(name, 0) for group in groups.values()]):
                axes.barh(ticks, widths, 0.78, ends, color=colour, label=name, ec="white", lw=0.4)
                ends = [end + width for end, width in zip(ends, widths, strict=True)]
        _finish_flat(axes, ticks, list(groups), unit, 0.95 * len(groups))
        axes.set_xlim(0, max(ends) or 1)
        if len(totals) == len(ticks):
            beside = axes.secondary_yaxis("right")
            beside.set_ticks(ticks, totals)
            beside.set_ylabel(totals_heading)
            beside.tick_params(length=0)
            beside.spines["right"].set_visible(False)
        _legend(figure, [axes])

    return draw


def lines(panels: Lines, x_unit: str, y_unit: str) -> Chart | None:
    """Both scales are logarithmic, so ideal scaling is a straight line."""

    def plot(axes: "Axes", name: str, points: Mapping[int, float], style: dict[str, str]) -> None:
        xs = sorted(points)
        axes.plot(xs, [points[x] for x in xs], label=name, markersize=4.5, **style)  # type: ignore[arg-type]

    def finish(axes: "Axes", panel: str) -> None:
        xs = sorted({x for points in panels[panel].values() for x in points})
        axes.set_xscale("log", base=2)
        is_crowded = len(xs) * len(str(xs[-1])) * min(len(panels), 3) > _MOST_TICK_DIGITS
        axes.set_xticks(xs, [str(x) for x in xs], rotation=90 if is_crowded else 0)
        axes.set_yscale("log")
        _plain_log_ticks(axes.yaxis, 9)

    return _panels(panels, plot, finish, x_unit, f"{y_unit}, log scale")


def dots(panels: Dots, x_unit: str, y_unit: str) -> Chart | None:
    if sum(len(points) for panel in panels.values() for points in panel.values()) > _MOST_BARS:
        return None

    def plot(
        axes: "Axes", name: str, points: Sequence[tuple[float, float, str]], style: dict[str, str]
    ) -> None:
        xs, ys, _ = zip(*points, strict=True)
        axes.plot(xs, ys, label=name, **style | {"linestyle": ""})  # type: ignore[arg-type]
        for position, (x, y, text) in enumerate(sorted(points)):
            rise = 6 if (len(points) - position) % 2 else -12  # neighbours take opposite sides
            axes.annotate(text, (x, y), (0, rise), textcoords="offset points", ha="center", size=7)

    def finish(axes: "Axes", _: str) -> None:
        axes.margins(0.16, 0.12)
        axes.set(xscale="log", yscale="log")
        axes.autoscale()
        _plain_log_ticks(axes.xaxis, 6)
        _plain_log_ticks(axes.yaxis, 9)

    return _panels(panels, plot, finish, x_unit, f"{y_unit}, log scale")


def _panels(
    panels: Mapping[str, Mapping[str, T]],
    plot: Callable[["Axes", str, T, dict[str, str]], None],
    finish: Callable[["Axes", str], None],
    x_unit: str,
    y_unit: str,
) -> Chart | None:
    series = _series(panels.values())
    if len(panels) > _MOST_PANELS or len(series) > len(_COLOURS):
        return None
    styles = _line_styles(series)

    def draw(figure: "Figure") -> None:
        columns = 2 if len(panels) == 4 else min(len(panels), 3)
        rows = math.ceil(len(panels) / columns)
        figure.set_size_inches(WIDTH_INCHES, 1.2 + (2.6 if rows == 1 else 2.0) * rows)
        for position, (title, panel) in enumerate(panels.items()):
            axes = figure.add_subplot(rows, columns, position + 1)
            for name, points in panel.items():
                plot(axes, name, points, styles[name])
            finish(axes, title)
            axes.set_title(title, fontsize=9)
            axes.grid(color="#e4e4e4")
            axes.set_xlabel(x_unit if position >= len(panels) - columns else "")
        figure.supylabel(y_unit, fontsize=9)
        _legend(figure, figure.axes)

    return draw


def _line_styles(series: Sequence[str]) -> dict[str, dict[str, str]]:
    """In "pax, o3" the first part picks the colour and the last the dashes, if those are few."""
    parts = [name.rpartition(", ") for name in series]
    firsts, lasts = (list(dict.fromkeys(part[side] for part in parts)) for side in (0, 2))
    is_split = len(firsts) > 1 and len(lasts) <= len(_DASHES)
    return {
        name: {
            "color": _COLOURS[firsts.index(first) if is_split else position],
            "marker": _MARKERS[position % len(_MARKERS)],
            "linestyle": _DASHES[lasts.index(last) if is_split else 0],
        }
        for position, (name, (first, _, last)) in enumerate(zip(series, parts, strict=True))
    }


def _series(groups: Iterable[Mapping[str, object]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


def _bar_places(
    groups: Bars, series: Sequence[str]
) -> tuple[dict[str, dict[float, float]], list[float], float]:
    """Each series' bars by position, the middle of each group, and the room that all take."""
    placed: dict[str, dict[float, float]] = {name: {} for name in series}
    ticks, position = [], 0.0
    for group in groups.values():
        ticks.append(position + (len(group) - 1) / 2)
        for name in filter(group.__contains__, series):
            placed[name][position] = group[name]
            position += 1
        position += 0.7 if len(series) > 1 else 0.3
    return placed, ticks, position


def _finish_upright(
    axes: "Axes", ticks: list[float], names: list[str], unit: str, end: float
) -> None:
    axes.figure.figure.set_size_inches(WIDTH_INCHES, 3.5)
    axes.set_xticks(ticks, names, rotation=40, ha="right", rotation_mode="anchor")
    axes.tick_params(axis="x", length=0)
    axes.set_xlim(-1, end - 0.6)
    axes.set_ylabel(textwrap.fill(unit, 36))
    axes.grid(axis="y", color="#e4e4e4")


def _finish_flat(axes: "Axes", ticks: list[float], names: list[str], unit: str, end: float) -> None:
    axes.figure.figure.set_size_inches(WIDTH_INCHES, 1.4 + 0.17 * end)
    axes.set_yticks(ticks, names)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(end - 0.4, -0.9)
    axes.set_xlabel(unit)
    axes.grid(axis="x", color="#e4e4e4")


def _plain_log_ticks(axis: "Axis", most: int) -> None:
    """Ticks written as 200 and 0.5, as many to a decade as there is room for."""
    from matplotlib.ticker import LogLocator, NullLocator

    low, high = axis.get_view_interval()
    decades = math.log10(high / low)
    steps = next((s for s in _LOG_STEPS if len(s) * decades <= most), _LOG_STEPS[-1])
    axis.set_major_locator(LogLocator(subs=steps, numticks=2 * most))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _: number(value))


def _legend(figure: "Figure", panels: Sequence["Axes"]) -> None:
    entries = {
        name: handle
        for axes in panels
        for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        fitting = max(1, 90 // (max(map(len, entries)) + 7))
        columns = math.ceil(len(entries) / math.ceil(len(entries) / fitting))
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)

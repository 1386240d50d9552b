"""A chart of named dots on logarithmic scales, whose names keep clear of one another."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from paxsim.report import charts
from paxsim.report.exhibit import Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

_DOT_POINTS = 3.5
_TEXT_POINTS = 7
# Where a name may stand, in points from its dot, the nearest first. A far one gets a line.
_PLACES = [
    (side * across, up)
    for across, ups in ((5, (0, 6, -6)), (12, (14, -14, 22, -22)), (20, (30, -30, 38, -38)))
    for up in ups
    for side in (1, -1)
]


class Dot(NamedTuple):
    x: float
    y: float
    name: str
    series: str


def scatter(panels: Mapping[str, Sequence[Dot]], x_unit: str, y_unit: str) -> Chart | None:
    unnamed: dict[str, dict[str, list[tuple[float, float, str]]]] = {}
    for title, dots in panels.items():
        for dot in dots:
            unnamed.setdefault(title, {}).setdefault(dot.series, []).append((dot.x, dot.y, ""))
    draw_dots = charts.dots(unnamed, x_unit, y_unit)

    def draw(figure: "Figure") -> None:
        from matplotlib.ticker import EngFormatter

        assert draw_dots
        draw_dots(figure)
        for axes in figure.axes:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        figure.draw_without_rendering()
        for axes, dots in zip(figure.axes, panels.values(), strict=True):
            _name(axes, dots)

    return draw if draw_dots else None


def _name(axes: "Axes", dots: Sequence[Dot]) -> None:
    from matplotlib.transforms import Bbox

    pixels = axes.figure.dpi / 72
    frame = axes.get_window_extent()
    spots = [axes.transData.transform((dot.x, dot.y)) for dot in dots]
    taken = [Bbox([spot, spot]).padded(_DOT_POINTS * pixels) for spot in spots]

    def clashes(box: "Bbox") -> int:
        is_inside = frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
        return box.count_overlaps(taken) + (0 if is_inside else 2)

    for dot, (x, y) in zip(dots, spots, strict=True):
        text = axes.text(dot.x, dot.y, dot.name, size=_TEXT_POINTS)
        width, height = text.get_window_extent().size
        text.remove()
        boxes = {
            (across, up): Bbox.from_bounds(
                x + across * pixels - width * (across < 0),
                y + up * pixels - height / 2,
                width,
                height,
            )
            for across, up in _PLACES
        }
        across, up = min(boxes, key=lambda place: clashes(boxes[place]))
        taken.append(boxes[across, up])
        line = {"arrowstyle": "-", "lw": 0.4, "color": "#777777", "relpos": (across < 0, 0.5)}
        axes.annotate(
            *(dot.name, (dot.x, dot.y), (across, up)),
            textcoords="offset points",
            ha="right" if across < 0 else "left",
            va="center",
            size=_TEXT_POINTS,
            arrowprops=line | {"shrinkA": 0} if abs(across) > _PLACES[0][0] else None,
            in_layout=False,
        )

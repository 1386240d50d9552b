"""Plain-text output that stays easy to grep."""

from collections.abc import Mapping, Sequence

from paxsim.results.table import aligned


def print_rows(rows: Sequence[Sequence[object]]) -> None:
    print("\n".join(aligned(rows)))


def print_fields(fields: Mapping[str, object]) -> None:
    print_rows([(name, _number(value)) for name, value in fields.items()])


def _number(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"
    return value


def shares(parts: Mapping[str, float]) -> str:
    """The parts as percentages of their sum, largest first."""
    total = sum(parts.values())
    ranked = sorted(parts.items(), key=lambda part: -part[1])
    return ", ".join(
        f"{name.replace('_', ' ')} {value / total:.0%}"
        for name, value in ranked
        if value >= total / 200
    )

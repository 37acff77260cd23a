"""Prints figures in columns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from contest import Contest, known


@dataclass
class Column:
    title: str
    # The figure for a row's key, or None where nothing was measured.
    value: Callable[[str], float | None]
    form: str = ".2f"
    is_summarised: bool = False


def time_column(contest: Contest, name: str, units_per_second: float) -> Column:
    def value(key: str) -> float | None:
        seconds = contest.time(name, key)
        return None if seconds is None else seconds * units_per_second

    return Column(name, value)


def print_table(corner: str, rows: Mapping[str, str], columns: Sequence[Column]) -> None:
    """`rows` gives each key its label. A column with no figure is left out."""
    summaries: dict[str, Callable[[list[float]], float]] = {}
    if len(rows) > 1 and any(column.is_summarised for column in columns):
        summaries = {"geometric mean": geometric_mean, "minimum": min}

    labels = [corner, *rows.values(), *summaries]
    lines = [label.ljust(max(map(len, labels))) for label in labels]
    for column in columns:
        values = [column.value(key) for key in rows]
        if not known(values):
            continue
        cells = [column.title, *("-" if v is None else format(v, column.form) for v in values)]
        for summarise in summaries.values():
            cells.append(format(summarise(known(values)), column.form) * column.is_summarised)
        width = max(map(len, cells)) + 2
        lines = [line + cell.rjust(width) for line, cell in zip(lines, cells, strict=True)]
    print("", *(line.rstrip() for line in lines), sep="\n")

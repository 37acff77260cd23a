"""Prints figures in columns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean

from contenders import CROSSLANE
from contest import Contest, known

# A row under a table: its label, and what it makes of a column.
Summary = tuple[str, Callable[[list[float]], float]]
MINIMUM: Summary = ("minimum", min)
MAXIMUM: Summary = ("maximum", max)


@dataclass
class Column:
    title: str
    # The figure for a row's key, or None where nothing was measured.
    value: Callable[[str], float | None]
    form: str = ".2f"
    is_summarised: bool = False
    # Printed under the table.
    meaning: str = ""


def time_column(contest: Contest, name: str, units_per_second: float) -> Column:
    def value(key: str) -> float | None:
        seconds = contest.time(name, key)
        return None if seconds is None else seconds * units_per_second

    return Column(name, value)


def ratio_column(contest: Contest, is_summarised: bool) -> Column:
    meaning = "the best peer's time over Crosslane's; above 1, Crosslane wins"
    return Column("ratio", partial(contest.speed, CROSSLANE.name), ".2f", is_summarised, meaning)


def print_table(
    corner: str, rows: Mapping[str, str], columns: Sequence[Column], worst: Summary = MINIMUM
) -> None:
    """`rows` gives each key its label. A column with no figure is left out."""
    columns = [column for column in columns if known(map(column.value, rows))]
    summaries: dict[str, Callable[[list[float]], float]] = {}
    if len(rows) > 1 and any(column.is_summarised for column in columns):
        summaries = {"geometric mean": geometric_mean, worst[0]: worst[1]}

    labels = [corner, *rows.values(), *summaries]
    lines = [label.ljust(max(map(len, labels))) for label in labels]
    for column in columns:
        values = [column.value(key) for key in rows]
        cells = [column.title, *("-" if v is None else format(v, column.form) for v in values)]
        for summarise in summaries.values():
            summary = format(summarise(known(values)), column.form)
            cells.append(summary if column.is_summarised else "")
        width = max(map(len, cells)) + 2
        lines = [line + cell.rjust(width) for line, cell in zip(lines, cells, strict=True)]
    print("", *(line.rstrip() for line in lines), sep="\n")
    for column in columns:
        if column.meaning:
            print(f"{column.title}: {column.meaning}")

"""What `info cuda ...` lists, as rows that the command line and MI both show."""

from collections.abc import Callable
from itertools import groupby
from math import prod

from . import focus, settings
from .blocks import Block, State, Thread, running_blocks, spell

# "current" is "*" in the row that holds the focus.
Row = dict[str, str]


def _mark(is_current: bool) -> str:
    return "*" if is_current else ""


def _place_of(thread: Thread) -> Row:
    line = focus.line_of(thread)
    is_known = line is not None and line.symtab is not None
    return {
        "state": thread.state().value,
        "filename": line.symtab.filename if line and is_known else "",
        "line": str(line.line) if line and is_known else "",
    }


def _rows_of_threads(block: Block, focused: Thread | None) -> list[Row]:
    def key(thread: Thread) -> tuple[bool, Row, int]:
        apart = 0 if settings.coalescing.value == "on" else thread.linear
        return thread == focused, _place_of(thread), apart

    rows = []
    for (is_focused, place, _), group in groupby(block.threads(), key):
        members = list(group)
        rows.append(
            {
                "current": _mark(is_focused),
                "kernel": block.kernel,
                "blockIdx": spell(block.index),
                "threadIdx": spell(members[0].index),
                "to": spell(members[-1].index),
                "count": str(len(members)),
                **place,
            }
        )
    return rows


def threads() -> list[Row]:
    focused = focus.current()
    return [row for block in running_blocks() for row in _rows_of_threads(block, focused)]


def blocks() -> list[Row]:
    focused = focus.current()
    return [
        {
            "current": _mark(focused is not None and focused.block == block),
            "kernel": block.kernel,
            "blockIdx": spell(block.index),
            "threads": str(prod(block.size)),
            "exited": str(sum(thread.state() == State.EXITED for thread in block.threads())),
        }
        for block in running_blocks()
    ]


def kernels() -> list[Row]:
    focused = focus.current()
    found: dict[tuple[object, ...], Row] = {}
    for block in running_blocks():
        row = found.setdefault(
            (block.kernel, block.grid_size),
            {
                "current": "",
                "kernel": block.kernel,
                "gridDim": spell(block.grid_size),
                "blockDim": spell(block.size),
            },
        )
        if focused is not None and focused.block == block:
            row["current"] = _mark(True)
    return list(found.values())


TABLES: dict[str, Callable[[], list[Row]]] = {
    "threads": threads,
    "blocks": blocks,
    "kernels": kernels,
}


def render(rows: list[Row]) -> str:
    heading = {name: name[0].upper() + name[1:] for name in rows[0]} | {"current": ""}
    widths = {name: max(len(row[name]) for row in [heading, *rows]) for name in heading}
    lines = (" ".join(row[name].ljust(widths[name]) for name in row) for row in [heading, *rows])
    return "".join(f"{line.rstrip()}\n" for line in lines)

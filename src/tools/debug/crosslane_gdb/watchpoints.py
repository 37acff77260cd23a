"""Makes watchpoints on the device's memory work under the checker.

The checker maps that memory twice, and makes a kernel's accesses at the address that the program
does not know. So such a watchpoint gets a twin there.
"""

from pathlib import Path
from typing import NamedTuple

import gdb

# As src/tools/check/memory/Arena.cpp names it.
ARENA_FILE = "/memfd:crosslane-check"

ACCESSES = {
    gdb.BP_HARDWARE_WATCHPOINT: gdb.WP_WRITE,
    gdb.BP_READ_WATCHPOINT: gdb.WP_READ,
    gdb.BP_ACCESS_WATCHPOINT: gdb.WP_ACCESS,
}

# By the number of the user's watchpoint.
_twins: dict[int, gdb.Breakpoint] = {}
# gdb may be walking its list of breakpoints when it deletes one, so a twin goes later.
_retired: list[gdb.Breakpoint] = []
_is_making_twin = False


class Mapping(NamedTuple):
    start: int
    end: int
    file_offset: int
    inode: str

    def holds(self, address: int) -> bool:
        return self.start <= address < self.end


def _arena_mappings() -> list[Mapping]:
    mappings = []
    for line in Path(f"/proc/{gdb.selected_inferior().pid}/maps").read_bytes().splitlines():
        if ARENA_FILE.encode() in line:
            span, _, offset, _, inode = line.decode().split()[:5]
            start, end = (int(bound, 16) for bound in span.split("-"))
            mappings.append(Mapping(start, end, int(offset, 16), inode))
    return mappings


def _other_address(address: int) -> int | None:
    mappings = _arena_mappings()
    for own in mappings:
        if own.holds(address):
            offset = own.file_offset + address - own.start
            for other in mappings:
                candidate = other.start + offset - other.file_offset
                if other != own and other.inode == own.inode and other.holds(candidate):
                    return candidate
    return None


def _add_twin(point: gdb.Breakpoint) -> None:
    global _is_making_twin
    if _is_making_twin or point.type not in ACCESSES or gdb.selected_thread() is None:
        return
    watched = gdb.parse_and_eval((point.expression or "").removeprefix("-location "))
    other = None if watched.address is None else _other_address(int(watched.address))
    if other is None:
        return
    gdb.write("Kernels reach this memory at a second address, which is watched too.\n")
    # The variable carries the type, which need not have a name that parses.
    variable = f"_cuda_watched_{point.number}"
    gdb.set_convenience_variable(variable, gdb.Value(other).cast(watched.type.pointer()))
    _is_making_twin = True
    try:
        _twins[point.number] = gdb.Breakpoint(
            f"*${variable}", gdb.BP_WATCHPOINT, ACCESSES[point.type]
        )
    finally:
        _is_making_twin = False
    _update_twin(point)


def _update_twin(point: gdb.Breakpoint) -> None:
    twin = _twins.get(point.number)
    if twin is not None and twin.is_valid():
        if twin.enabled != point.enabled:
            twin.enabled = point.enabled
        if twin.condition != point.condition:
            twin.condition = point.condition


def _retire_twin(point: gdb.Breakpoint) -> None:
    twin = _twins.pop(point.number, None)
    if twin is not None and twin.is_valid():
        twin.enabled = False
        _retired.append(twin)


def _delete_retired(_: object) -> None:
    while _retired:
        if (twin := _retired.pop()).is_valid():
            twin.delete()


def install() -> None:
    gdb.events.breakpoint_created.connect(_add_twin)
    gdb.events.breakpoint_modified.connect(_update_twin)
    gdb.events.breakpoint_deleted.connect(_retire_twin)
    gdb.events.stop.connect(_delete_retired)
    gdb.events.exited.connect(_delete_retired)

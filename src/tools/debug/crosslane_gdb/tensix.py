"""Says which RISC of which Tensix has stopped, and lets expressions ask."""

import struct
from collections.abc import Callable
from typing import NamedTuple

import gdb

# From src/compiler/TensixAbi.h.
WINDOW_BYTES = 1 << 32
FIRST_AREA = 0xFF000000
AREA_BYTES = 1 << 20
CONTEXT = struct.Struct("16x4I8s")
CONTEXT_MARK = b"Tensix\0\0"
PROCESSORS = ("BRISC", "NCRISC", "UNPACK", "MATH", "PACK")


class Risc(NamedTuple):
    window: int
    device: int
    x: int
    y: int
    processor: int

    def __str__(self) -> str:
        return f"{PROCESSORS[self.processor]} of core ({self.x},{self.y}) on device {self.device}"


def current() -> Risc | None:
    stack = int(gdb.newest_frame().read_register("sp"))
    if stack % WINDOW_BYTES < FIRST_AREA:
        return None
    try:
        context = gdb.selected_inferior().read_memory(stack & -AREA_BYTES, CONTEXT.size)
    except gdb.MemoryError:
        return None
    *place, mark = CONTEXT.unpack(context)
    return Risc(stack & -WINDOW_BYTES, *place) if mark == CONTEXT_MARK else None


class Question(gdb.Function):
    """Asks about the RISC of a Tensix kernel: $tt_x(), $tt_y(), $tt_device(), $tt_risc(), or
    $tt_l1(ADDRESS) for a pointer into its core's L1."""

    def __init__(self, name: str, answer: Callable[..., gdb.Value | int | str]) -> None:
        super().__init__(name)
        self.answer = answer

    def invoke(self, *arguments: gdb.Value) -> gdb.Value | int | str:
        risc = current()
        if risc is None:
            raise gdb.GdbError("No Tensix kernel is running here.")
        return self.answer(risc, *arguments)


def _pointer(risc: Risc, address: gdb.Value) -> gdb.Value:
    pointer = gdb.lookup_type("unsigned int").pointer()
    return gdb.Value(risc.window + int(address) % WINDOW_BYTES).cast(pointer)


def announce() -> None:
    if risc := current():
        gdb.write(f"[In {risc}]\n")


def install() -> None:
    Question("tt_x", lambda risc: risc.x)
    Question("tt_y", lambda risc: risc.y)
    Question("tt_device", lambda risc: risc.device)
    Question("tt_risc", lambda risc: PROCESSORS[risc.processor])
    Question("tt_l1", _pointer)

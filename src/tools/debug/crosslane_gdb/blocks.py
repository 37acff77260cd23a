"""Reads the running blocks and their threads from the program's memory."""

import struct
from dataclasses import dataclass
from enum import Enum
from math import prod

import gdb

from .x86 import machine

Triple = tuple[int, int, int]

# DebuggedBlock of src/device/cpu/debugging/DebuggedBlocks.cpp.
BLOCK = struct.Struct("6Q10I")
# The start of DebuggedThread of src/compiler/DebugAbi.h.
THREAD = struct.Struct("2Q")


class State(Enum):
    """ThreadState of src/compiler/DebugAbi.h, in order, and one more."""

    RUNNING = "running"
    AT_START = "at start"
    READY = "ready"
    AT_BARRIER = "at barrier"
    AT_COLLECTIVE = "at warp operation"
    EXITED = "exited"


def spell(triple: Triple) -> str:
    return "({},{},{})".format(*triple)


def position_of(linear: int, size: Triple) -> Triple:
    return linear % size[0], linear // size[0] % size[1], linear // (size[0] * size[1])


def linear_index(position: Triple, size: Triple) -> int:
    return position[0] + size[0] * (position[1] + size[1] * position[2])


def read_text(address: int) -> str:
    text = gdb.Value(address).cast(gdb.lookup_type("char").pointer())
    return str(text.string("utf-8", "replace"))


def read_number(address: int, size: int) -> int:
    return int.from_bytes(machine.read(address, size), "little")


@dataclass(frozen=True)
class Block:
    host_thread: int
    serial: int
    kernel: str
    index: Triple
    size: Triple
    grid_size: Triple
    warp_size: int
    records: int
    current_thread_address: int

    def thread(self, linear: int) -> "Thread":
        return Thread(self, linear)

    def threads(self) -> list["Thread"]:
        return [self.thread(linear) for linear in range(prod(self.size))]

    def latest_thread(self) -> "Thread":
        """The one that runs, or that ran last if the scheduler does."""
        return self.thread(read_number(self.current_thread_address, 4))


@dataclass(frozen=True)
class Thread:
    block: Block
    linear: int

    @property
    def index(self) -> Triple:
        return position_of(self.linear, self.block.size)

    def record(self) -> int:
        return read_number(self.block.records + 8 * self.linear, 8)

    def state(self) -> State:
        if record := self.record():
            return list(State)[THREAD.unpack(machine.read(record, THREAD.size))[0]]
        return State.EXITED

    def waiting_call(self) -> machine.Call:
        """Where it waits. Not for a thread that is running or has exited."""
        return machine.call_that_made(THREAD.unpack(machine.read(self.record(), THREAD.size))[1])

    def __str__(self) -> str:
        warp, lane = divmod(self.linear, self.block.warp_size)
        return (
            f"kernel {self.block.kernel}, block {spell(self.block.index)}, "
            f"thread {spell(self.index)}, warp {warp}, lane {lane}"
        )


def running_blocks() -> list[Block]:
    """One for each host thread that is inside a kernel, the oldest of those first."""
    if gdb.selected_thread() is None:
        return []
    try:
        address = read_number(int(gdb.parse_and_eval("&crosslaneDebuggedBlocks")), 8)
    except gdb.error:  # The program has not loaded our runtime.
        return []
    blocks: list[Block] = []
    while address:
        fields = BLOCK.unpack(machine.read(address, BLOCK.size))
        address, host_thread, kernel, records, current, serial = fields[:6]
        if kernel:
            index, size, grid_size = fields[6:9], fields[9:12], fields[12:15]
            name = read_text(kernel)
            blocks.append(
                Block(
                    host_thread, serial, name, index, size, grid_size, fields[15], records, current
                )
            )
    return blocks[::-1]


def selected_block() -> Block | None:
    """The block that the selected host thread runs."""
    for block in running_blocks():
        if block.host_thread == gdb.selected_thread().ptid[1]:
            return block
    return None


def host_thread_of(block: Block) -> gdb.InferiorThread:
    return next(t for t in gdb.selected_inferior().threads() if t.ptid[1] == block.host_thread)

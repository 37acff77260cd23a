"""`cuda ...` and `info cuda ...`, and their forms in MI."""

import re

import gdb

from . import focus, stops, tables
from .blocks import Block, Thread, Triple, linear_index, running_blocks, selected_block, spell

COORDINATE = re.compile(r"\s*(kernel|block|thread|warp|lane)\s*(\([\d\s,]*\)|[\d,]*)")
NO_KERNEL = "No kernel is running."


def _parse(text: str) -> dict[str, list[int]]:
    """A coordinate without a value has an empty list."""
    if rest := COORDINATE.sub("", text).strip():
        raise gdb.GdbError(f"Cannot read '{rest}'. Try \"help cuda\".")
    return {
        name: [int(number) for number in re.findall(r"\d+", value)]
        for name, value in COORDINATE.findall(text)
    }


def _within(name: str, numbers: list[int], size: Triple) -> Triple:
    x, y, z, *extra = [*numbers, 0, 0]
    if len(extra) > 2 or x >= size[0] or y >= size[1] or z >= size[2]:
        given = ",".join(map(str, numbers))
        raise gdb.GdbError(f"There is no {name} ({given}): the size is {spell(size)}.")
    return x, y, z


def _choose_block(wanted: dict[str, list[int]]) -> Block:
    running = running_blocks()
    if not running:
        raise gdb.GdbError(NO_KERNEL)
    block = selected_block() or running[0]
    if wanted.get("kernel"):
        names = list(dict.fromkeys(other.kernel for other in running))
        if wanted["kernel"][0] >= len(names):
            raise gdb.GdbError('There is no such kernel. "info cuda kernels" lists them, from 0.')
        block = next(other for other in running if other.kernel == names[wanted["kernel"][0]])
    if not wanted.get("block"):
        return block
    index = _within("block", wanted["block"], block.grid_size)
    for other in [block, *running]:
        if other.kernel == block.kernel and other.index == index:
            return other
    raise gdb.GdbError(
        f"Block {spell(index)} is not running: blocks take turns, and it is that of "
        f"{spell(block.index)}. To stop in a later one, give a breakpoint a condition on blockIdx."
    )


def _choose_thread(wanted: dict[str, list[int]]) -> Thread:
    block = _choose_block(wanted)
    if wanted.get("thread"):
        return block.thread(
            linear_index(_within("thread", wanted["thread"], block.size), block.size)
        )
    focused = focus.current()
    start = focused if focused and focused.block == block else block.latest_thread()
    warp, lane = divmod(start.linear, block.warp_size)
    warp, lane = (wanted.get("warp") or [warp])[0], (wanted.get("lane") or [lane])[0]
    linear = warp * block.warp_size + lane
    if lane >= block.warp_size or linear >= len(block.threads()):
        raise gdb.GdbError(f"The block has no lane {lane} in warp {warp}.")
    return block.thread(linear)


def _switch(wanted: dict[str, list[int]]) -> None:
    thread = _choose_thread(wanted)
    focus.switch_to(thread)
    stops.announce(thread)


def _focused() -> Thread:
    if thread := focus.current():
        return thread
    advice = '"cuda thread 0" selects one.' if running_blocks() else NO_KERNEL
    raise gdb.GdbError(f"The focus is not on a GPU thread. {advice}")


def _describe_focus() -> dict[str, dict[str, str]]:
    thread = _focused()
    warp, lane = divmod(thread.linear, thread.block.warp_size)
    return {
        "CudaFocus": {
            "kernel": thread.block.kernel,
            "blockIdx": spell(thread.block.index),
            "threadIdx": spell(thread.index),
            "warp": str(warp),
            "lane": str(lane),
        }
    }


class Cuda(gdb.Command):
    """Show or switch the GPU thread in focus.
    Usage: cuda [kernel N] [block (X,Y,Z)] [thread (X,Y,Z)] [warp N] [lane N]
    Y, Z and the brackets may be left out. Without any number, it shows the focus."""

    def __init__(self) -> None:
        super().__init__("cuda", gdb.COMMAND_RUNNING)

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        wanted = _parse(argument)
        if any(wanted.values()):
            _switch(wanted)
            gdb.execute("frame")
        else:
            gdb.write(f"{_focused()}\n")


class InfoCuda(gdb.Command):
    """List the running kernels, their running blocks, or those blocks' threads.
    Usage: info cuda kernels|blocks|threads"""

    def __init__(self) -> None:
        super().__init__("info cuda", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if argument not in tables.TABLES:
            raise gdb.GdbError(f"Usage: info cuda {'|'.join(tables.TABLES)}")
        rows = tables.TABLES[argument]()
        gdb.write(tables.render(rows) if rows else f"{NO_KERNEL}\n")

    def complete(self, text: str, word: str | None) -> list[str]:
        return [name for name in tables.TABLES if name.startswith(text)]


class MiInfo(gdb.MICommand):
    def __init__(self, table: str) -> None:
        super().__init__(f"-cuda-info-{table}")
        self.table = table

    def invoke(self, arguments: list[str]) -> dict[str, object]:
        if arguments:
            raise gdb.GdbError(f"{self.name} takes no arguments.")
        return {self.table: tables.TABLES[self.table]()}


class MiFocusQuery(gdb.MICommand):
    def invoke(self, arguments: list[str]) -> dict[str, object]:
        return {**_describe_focus()}


class MiFocusSwitch(gdb.MICommand):
    def invoke(self, arguments: list[str]) -> dict[str, object]:
        _switch(_parse(" ".join(arguments)))
        return {**_describe_focus()}


def install() -> None:
    Cuda()
    InfoCuda()
    for table in tables.TABLES:
        MiInfo(table)
    MiFocusQuery("-cuda-focus-query")
    MiFocusSwitch("-cuda-focus-switch")

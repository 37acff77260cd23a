"""Keeps a step with its GPU thread.

gdb already tells fibers apart by their stacks. But the block's other threads run while the stepped
one waits, and they would stop at the user's breakpoints. So until the step ends, each breakpoint's
condition also asks which thread has reached it.
"""

import gdb

from . import focus
from .blocks import State, Thread, selected_block

STEPS = ("next", "step", "finish", "until", "advance", "nexti", "stepi")
GUARD = "$_cuda_may_stop()"

_stepped: Thread | None = None
# Each guarded breakpoint, with its own condition.
_conditions: list[tuple[gdb.Breakpoint, str | None]] = []


class MayStop(gdb.Function):
    """False for the other threads of a block while one of its threads is being stepped."""

    def __init__(self) -> None:
        super().__init__("_cuda_may_stop")

    def invoke(self) -> bool:
        if _stepped is None or selected_block() != _stepped.block:
            return True
        return _stepped.block.latest_thread() == _stepped or _stepped.state() == State.EXITED


def begin_step() -> None:
    global _stepped
    end_step()
    _stepped = focus.current()
    if _stepped is None:
        return
    for point in gdb.breakpoints():
        is_at_line = point.type in (gdb.BP_BREAKPOINT, gdb.BP_HARDWARE_BREAKPOINT)
        if is_at_line and point.visible and point.enabled and not point.pending:
            own = point.condition
            if _try_condition(point, f"{GUARD} && ({own})" if own else GUARD):
                _conditions.append((point, own))
    gdb.post_event(_end_if_refused)


def _try_condition(point: gdb.Breakpoint, condition: str | None) -> bool:
    """False if the condition is valid at none of the breakpoint's places, where it cannot stop."""
    try:
        point.condition = condition
    except gdb.error:
        return False
    return True


def _end_if_refused() -> None:
    thread = gdb.selected_thread()
    if thread is None or not thread.is_running():
        end_step()


def end_step() -> None:
    global _stepped
    _stepped = None
    while _conditions:
        point, own = _conditions.pop()
        if point.is_valid() and not _try_condition(point, own):
            gdb.execute(f"condition -force {point.number} {own}", to_string=True)


def before_running_freely() -> None:
    end_step()
    focus.leave()


def _hook(command: str, function: str) -> None:
    call = f"python __import__('sys').modules['{__name__}'].{function}()"
    gdb.execute(f"define hook-{command}\n{call}\nend")


def install() -> None:
    MayStop()
    for command in STEPS:
        _hook(command, begin_step.__name__)
    for command in ("continue", "detach"):
        _hook(command, before_running_freely.__name__)

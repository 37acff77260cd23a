"""The GPU thread that gdb shows.

gdb knows only host threads. To show a fiber that waits, we pay it a *visit*: the host thread gets
the registers that the fiber had just before its call of the scheduler. Every command and every IDE
then sees that fiber. When the program resumes, the fiber seems to make that call again. A
breakpoint just inside the callee puts the true registers back, and gdb, which thinks that it is
stepping over a call, waits until the fiber really returns from it.
"""

import gdb

from . import frames
from .blocks import State, Thread, host_thread_of, running_blocks, selected_block, spell
from .x86 import machine

# More than the scheduler's frames take below a waiting call.
SCHEDULER_STACK_BYTES = 16 << 10


class Visit(gdb.Breakpoint):
    def __init__(self, thread: Thread, call: machine.Call, stack_bytes: int) -> None:
        super().__init__(f"*{machine.just_inside_callee(call):#x}", internal=True)
        self.visited = thread
        self.call = call
        self.line_left = _line_running_on(gdb.selected_thread())
        self.registers = machine.save_registers()
        # The repeated call, or one that the user makes, overwrites these frames.
        self.hidden_frames = machine.read(call.stack - stack_bytes, stack_bytes)
        machine.load_registers(machine.registers_before(call))

    def stop(self) -> bool:
        depth = self.call.stack - machine.stack_pointer()
        if self is _visit and 0 < depth <= machine.CALL_STACK_BYTES:
            leave()
        return False

    def undo(self) -> None:
        selected = gdb.selected_thread()
        host_thread_of(self.visited.block).switch()
        start = self.call.stack - len(self.hidden_frames)
        gdb.selected_inferior().write_memory(start, self.hidden_frames)
        machine.load_registers(self.registers)
        selected.switch()


_visit: Visit | None = None
# gdb cannot delete a breakpoint while it is deciding whether to stop there.
_ended_visits: list[Visit] = []


def forget_visit() -> None:
    """For when the visited block no longer exists."""
    global _visit
    if _visit is not None:
        _visit.enabled = False
        _ended_visits.append(_visit)
    _visit = None


def leave() -> None:
    """Gives the host thread its true registers."""
    if _visit is not None:
        _visit.undo()
    forget_visit()


def delete_ended_visits() -> None:
    while _ended_visits:
        _ended_visits.pop().delete()


def current() -> Thread | None:
    """None in host code, and in the scheduler."""
    block = selected_block()
    if block is None:
        return None
    if _visit is not None and _visit.visited.block == block:
        return _visit.visited
    thread = block.latest_thread()
    return thread if thread.state() == State.RUNNING else None


def switch_to(thread: Thread) -> None:
    global _visit
    if thread.state() == State.EXITED:
        raise gdb.GdbError(f"Thread {spell(thread.index)} has exited.")
    leave()
    host_thread_of(thread.block).switch()
    if thread.state() == State.RUNNING:
        show_users_frame()
    else:
        _visit = Visit(thread, thread.waiting_call(), SCHEDULER_STACK_BYTES)


def enter_running_kernel() -> bool:
    """An interrupt mostly lands in the scheduler, or in a host thread that waits for the kernel."""
    for block in filter(None, [selected_block(), *running_blocks()]):
        for thread in [block.latest_thread(), *block.threads()]:
            if thread.state() != State.EXITED:
                switch_to(thread)
                return True
    return False


def show_users_frame() -> None:
    """Makes the user's code the innermost frame if a kernel has called us, or else selects it."""
    global _visit
    leave()
    frame = frames.innermost_of_user()
    if frame is None:
        return
    thread = current()
    callee = frame.newer()
    is_calling = callee is not None and callee.type() == gdb.NORMAL_FRAME
    call = machine.call_in(frame) if is_calling and frames.is_in_kernel(frame) else None
    depth = call.stack - machine.stack_pointer() if call else 0
    # A signal handler has a stack of its own.
    if thread and call and 0 < depth < 1 << 20:
        _visit = Visit(thread, call, depth)
    else:
        frame.select()


def line_of(thread: Thread) -> gdb.Symtab_and_line | None:
    """None if it has exited."""
    state = thread.state()
    if state != State.RUNNING:
        return None if state == State.EXITED else gdb.find_pc_line(thread.waiting_call().pc)
    if _visit is not None and _visit.visited != thread and _visit.visited.block == thread.block:
        return _visit.line_left
    return _line_running_on(host_thread_of(thread.block))


def _line_running_on(host_thread: gdb.InferiorThread) -> gdb.Symtab_and_line | None:
    selected_thread, selected_frame = gdb.selected_thread(), gdb.selected_frame()
    host_thread.switch()
    frame = next(filter(frames.is_in_kernel, frames.backtrace()), None)
    line = frame.find_sal() if frame else None
    selected_thread.switch()
    selected_frame.select()
    return line

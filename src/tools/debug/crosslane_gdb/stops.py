"""Stops at findings, faults and launches, and names the GPU thread of every stop."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

import gdb

from . import focus, frames, settings, signals, stepping, tensix, watchpoints
from .blocks import State, Thread, linear_index, read_text, selected_block, spell
from .installation import COMMAND, is_core_library
from .x86 import machine

# IfRead::Dropped of src/tools/findings/Finding.h.
DROPPED_IF_READ = 2

_announced: Thread | None = None
_stopped_by_signal: Thread | None = None


def _speaks_mi() -> bool:
    words = Path("/proc/self/cmdline").read_bytes()
    return re.search(rb"\0--?i(nterpreter)?[=\0]mi", words) is not None


class Hook(gdb.Breakpoint):
    """On a function of the runtime whose one argument is text."""

    def __init__(self, function: str) -> None:
        super().__init__(function, internal=True)
        # An IDE needs the frame in gdb's own report. A person needs no internal number.
        self.silent = not _speaks_mi()

    def wants_stop(self, text: str) -> bool:
        raise NotImplementedError

    def stop(self) -> bool:
        return self.wants_stop(read_text(machine.first_argument()))


class FindingHook(Hook):
    def __init__(self, folder: Path) -> None:
        super().__init__(frames.FINDING_HOOK)
        self.folder = folder

    def wants_stop(self, text: str) -> bool:
        finding = json.loads(text)
        if not finding["kind"] or settings.memcheck.value == "off":
            return False
        may_be_read = finding.get("ifRead") == DROPPED_IF_READ
        if may_be_read and settings.api_failures.value != "stop":
            return False
        gdb.write(f"\n{self.render(finding)}")
        focus.leave()
        if thread := self.thread_of(finding):
            focus.switch_to(thread)
        else:
            focus.show_users_frame()
        return True

    def render(self, finding: dict[str, Any]) -> str:
        # Whether the program will read a failed call's error is not known yet.
        message = finding["message"].removesuffix(", and the error is never read")
        line = json.dumps(finding | {"ifRead": 0, "message": message})
        rendered = subprocess.run(
            [COMMAND, "__render", self.folder],
            input=line.encode(),
            capture_output=True,
            check=False,
        )
        return rendered.stdout.decode(errors="replace") or f"{message} [{finding['kind']}]\n"

    @staticmethod
    def thread_of(finding: dict[str, Any]) -> Thread | None:
        """The first that it names in this block. One about a barrier may not be running."""
        block = selected_block()
        for location in finding.get("locations", []):
            if block and location.get("thread") and tuple(location["block"]) == block.index:
                thread = block.thread(linear_index(location["thread"], block.size))
                if thread.state() != State.EXITED:
                    return thread
        return None


class FaultHook(Hook):
    def __init__(self) -> None:
        super().__init__(frames.FAULT_HOOK)

    def wants_stop(self, text: str) -> bool:
        focus.forget_visit()
        thread = focus.current()
        # gdb has shown a signal already, and a thread that does not run is ended for another's sake.
        if thread is None or thread == _stopped_by_signal:
            return False
        gdb.write(f"\nKernel fault: {text}.\n")
        focus.show_users_frame()
        return True


class LaunchHook(Hook):
    def __init__(self) -> None:
        super().__init__("crosslaneKernelStarts")
        settings.break_on_launch.on_change = settings.kernel_events.on_change = self.follow_settings
        self.follow_settings()

    def follow_settings(self) -> None:
        wanted = (settings.break_on_launch, settings.kernel_events)
        self.enabled = any(map(settings.covers_application, wanted))

    def wants_stop(self, text: str) -> bool:
        if block := selected_block():
            gdb.write(f"[Launch of {text}<<<{spell(block.grid_size)},{spell(block.size)}>>>]\n")
        if not settings.covers_application(settings.break_on_launch):
            return False
        focus.show_users_frame()
        return True


def announce(thread: Thread | None) -> None:
    global _announced
    _announced = thread
    if thread is not None:
        gdb.write(f"[Switching focus to {thread}]\n")


def _on_stop(event: gdb.StopEvent) -> None:
    global _stopped_by_signal
    stepping.end_step()
    focus.delete_ended_visits()
    signal = event.stop_signal if isinstance(event, gdb.SignalEvent) else None
    if signal == "SIGINT" and focus.enter_running_kernel():
        announce(focus.current())
        gdb.execute("frame")
    points = getattr(event, "breakpoints", [])
    is_watchpoint = any(p.is_valid() and p.type in watchpoints.ACCESSES for p in points)
    # The checker makes a kernel's accesses for it.
    if is_watchpoint and focus.current() and not frames.is_in_kernel(gdb.newest_frame()):
        focus.show_users_frame()
        gdb.execute("frame")
    thread = focus.current()
    is_signal = signal not in (None, "SIGINT")
    _stopped_by_signal = thread if is_signal else None
    if thread != _announced or is_signal or any(point.is_valid() for point in points):
        announce(thread)
    if points or signal:
        tensix.announce()
    hooks = [point for point in points if isinstance(point, Hook)]
    # gdb selects the innermost frame after the hooks have run.
    if (hooks or (is_signal and thread)) and (frame := frames.innermost_of_user()):
        is_hidden = frame != gdb.newest_frame()
        frame.select()
        if is_hidden or any(hook.silent for hook in hooks):
            gdb.execute("frame")


def _on_exit(_: gdb.ExitedEvent) -> None:
    stepping.end_step()
    focus.forget_visit()
    announce(None)


def install(folder: Path) -> None:
    def add_hooks(event: gdb.NewObjFileEvent) -> None:
        if is_core_library(event.new_objfile.filename) and not hooks:
            hooks.extend(
                [FindingHook(folder), FaultHook(), LaunchHook(), signals.ExpectationHook()]
            )

    hooks: list[gdb.Breakpoint] = []
    gdb.events.new_objfile.connect(add_hooks)
    gdb.events.stop.connect(_on_stop)
    gdb.events.exited.connect(_on_exit)

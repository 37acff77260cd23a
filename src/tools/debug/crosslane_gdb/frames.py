"""Tells the user's frames from the runtime's."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import Any

import gdb
from gdb.FrameDecorator import FrameDecorator

from .installation import TOOLKIT_HEADERS, is_our_library

FINDING_HOOK = "crosslaneFinding"
FAULT_HOOK = "crosslaneKernelFaults"
STOPPING_HOOKS = (FINDING_HOOK, FAULT_HOOK)


def is_in_kernel(frame: gdb.Frame) -> bool:
    source = frame.find_sal().symtab
    return source is not None and source.objfile.filename.startswith("<in-memory")


def is_users(frame: gdb.Frame) -> bool:
    source = frame.find_sal().symtab
    if source is None or source.fullname().startswith(str(TOOLKIT_HEADERS)):
        return False
    library = gdb.solib_name(frame.pc())
    return library is None or not (is_our_library(library) or "/libc.so" in library)


def backtrace() -> Iterator[gdb.Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame is not None:
        yield frame
        frame = frame.older()


def innermost_of_user() -> gdb.Frame | None:
    return next(filter(is_users, backtrace()), None)


class PlainlyNamed(FrameDecorator):
    """Once there is a filter, gdb would add the parameters' types to each name."""

    def function(self) -> Any:
        return self.inferior_frame().name()


class SchedulerHider:
    """A frame filter that ends a GPU thread's backtrace at its kernel.

    At a finding or a fault, it also starts the backtrace in the user's code.
    """

    name = "crosslane-scheduler"
    priority = 100
    enabled = True

    def filter(self, decorators: Iterable[Any]) -> Iterator[Any]:
        if gdb.newest_frame().name() in STOPPING_HOOKS and innermost_of_user():
            decorators = dropwhile(lambda each: not is_users(each.inferior_frame()), decorators)
        was_in_kernel = False
        for decorator in decorators:
            in_kernel = is_in_kernel(decorator.inferior_frame())
            if was_in_kernel and not in_kernel:
                return
            was_in_kernel = in_kernel
            yield PlainlyNamed(decorator) if decorator.inferior_frame().function() else decorator


scheduler_hider = SchedulerHider()

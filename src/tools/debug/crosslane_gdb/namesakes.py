"""Keeps the user's breakpoints out of Crosslane's libraries.

gdb matches `break copy` in every namespace, so it would also stop in our runtime and compiler.
"""

import gdb

from .installation import is_compiler_library, is_our_library


def _is_namesake(place: gdb.BreakpointLocation) -> bool:
    """The functions of the APIs, such as cudaMalloc, are in no namespace."""
    library = gdb.solib_name(place.address)
    if library is None or not is_our_library(library):
        return False
    function = place.function or ""
    return is_compiler_library(library) or function.startswith("_Z") or "::" in function


def _disable_namesakes(point: gdb.Breakpoint) -> None:
    # A name with a scope, a line or an address means what it says.
    if not point.visible or not (point.location or "").removeprefix("-function ").isidentifier():
        return
    for place in point.locations:
        if place.enabled and _is_namesake(place):
            place.enabled = False


def install() -> None:
    gdb.events.breakpoint_created.connect(_disable_namesakes)
    gdb.events.breakpoint_modified.connect(_disable_namesakes)

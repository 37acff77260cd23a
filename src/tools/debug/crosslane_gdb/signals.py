"""Hides the SIGSEGVs by which the checker learns that the host has touched a closed page."""

import gdb

from .x86 import machine

_is_hiding = False


def _hide(wanted: bool) -> None:
    global _is_hiding
    if wanted != _is_hiding:
        gdb.execute(f"handle SIGSEGV {'nostop noprint' if wanted else 'stop'}", to_string=True)
    _is_hiding = wanted


class ExpectationHook(gdb.Breakpoint):
    """The runtime withdraws its claim before a real fault recurs, so gdb stops at that as usual."""

    def __init__(self) -> None:
        super().__init__("crosslaneExpectsFaults", internal=True)
        gdb.events.exited.connect(lambda _: _hide(False))

    def stop(self) -> bool:
        _hide(machine.first_argument() != 0)
        return False

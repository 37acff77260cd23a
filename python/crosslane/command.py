"""The `crosslane` command of a wheel."""

import contextlib
import os
import signal
import sys
from functools import cache
from pathlib import Path

PREFIX = Path(__file__).parent / "prefix"


@cache
def executable() -> Path:
    """The real command. The first call makes the links that a wheel cannot hold."""
    lines = (PREFIX / "links.txt").read_text().splitlines()
    for name, target in (line.split("\t") for line in lines):
        link = PREFIX / name
        if not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileExistsError):
                link.symlink_to(target)
    return PREFIX / "bin/crosslane"


def main() -> None:
    try:
        program = executable()
    except OSError as error:
        sys.exit(
            f"crosslane: error: {error}; whoever installed it must run `crosslane doctor` once"
        )
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])

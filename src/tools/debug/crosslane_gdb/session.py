"""Sets gdb up for kernels, and tidies up after it."""

import atexit
import os
import shlex
import shutil
from pathlib import Path

import gdb

from . import commands, frames, namesakes, stepping, stops, tensix, watchpoints

# debugInputsName of src/support/SavedSource.h.
INPUTS = "debug-inputs"
DEEPEST_HEADER = 4

MACROS = {
    "get_work_dim()": "__work_dim",
    **{
        f"get_{name}(axis)": f"__{name}[axis]"
        for name in (
            "local_id",
            "group_id",
            "global_id",
            "local_size",
            "num_groups",
            "global_size",
            "global_offset",
        )
    },
    **{
        f"hip{name[0].upper()}{name[1:]}_{axis}": f"{name}.{axis}"
        for name in ("threadIdx", "blockIdx", "blockDim", "gridDim")
        for axis in "xyz"
    },
}


def _skip_our_code() -> None:
    for depth in range(1, DEEPEST_HEADER + 1):
        gdb.execute(f"skip -gfile crosslane/toolkit/include{'/*' * depth}", to_string=True)
    gdb.execute("skip -rfunction ^crosslane::", to_string=True)


def _adopt(folder: Path) -> None:
    """The command that made the folder has become gdb, so we remove it."""
    if (folder / INPUTS).is_file():
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        gdb.execute(f"directory {shlex.quote(str(folder))}", to_string=True)


def begin() -> None:
    folder = Path(os.environ["CROSSLANE_DEBUG"])
    _adopt(folder)
    # Kernels are loaded as they are launched.
    gdb.execute("set breakpoint pending on")
    _skip_our_code()
    for name, meaning in MACROS.items():
        gdb.execute(f"macro define {name} {meaning}")
    gdb.frame_filters[frames.scheduler_hider.name] = frames.scheduler_hider
    commands.install()
    namesakes.install()
    stepping.install()
    stops.install(folder)
    tensix.install()
    watchpoints.install()

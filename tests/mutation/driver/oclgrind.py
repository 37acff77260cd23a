"""Asks Oclgrind which faults a run of the benchmarks' worker has."""

import re
import shutil
from pathlib import Path

from processes import Command, run
from truth import OUT_OF_BOUNDS, RACE, UNINITIALIZED, Truth

# How its messages start.
MESSAGES = {
    OUT_OF_BOUNDS: r"Invalid (read|write) of size",
    RACE: r"(Read|Write)-write data race",
    UNINITIALIZED: r"Uninitialized (value|address|index)|Controlflow depends on uninitialized",
}

# An optimiser would fold an unset variable away, and its fault with it.
COMMAND = ["oclgrind", "--data-races", "--uninitialized", "--build-options", "-cl-opt-disable"]


def is_installed() -> bool:
    return shutil.which(COMMAND[0]) is not None


def judge(worker: Command, folder: Path, patience: int) -> Truth:
    ending = run([*COMMAND, *worker], folder, {"OCLGRIND_NUM_THREADS": "1"}, patience)
    faults = {
        fault
        for fault, start in MESSAGES.items()
        if re.search(f"^(?:{start})", ending.errors, re.MULTILINE)
    }
    result = "right" if ending.status == 0 else "wrong" if "wrong result" in ending.errors else None
    # Its messages do not say which work-items share a warp, so any race may be a mild one.
    return Truth(faults, faults & {RACE}, result)

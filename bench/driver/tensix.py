"""Times a TT-Metalium matmul beside OpenBLAS's SGEMM, and on one thread beside several."""

from collections.abc import Sequence
from ctypes.util import find_library
from pathlib import Path

from contest import Contest, quotient
from programs import CLI, SOURCES, Command, output_of
from tables import Column, print_table

FOLDER = SOURCES / "tensix"
OPERATIONS = 2 * 1024**3

# What one run printed, by label.
Facts = dict[str, str]


def facts_of(command: Command, threads: int) -> Facts:
    output = output_of(command, {"OPENBLAS_NUM_THREADS": str(threads)}, threads)
    return {key: value for key, _, value in (line.partition(": ") for line in output.splitlines())}


def least(runs: Sequence[Facts], label: str) -> float | None:
    return min((float(run[label]) for run in runs), default=None)


def built_matmul(scratch: Path) -> Command:
    program = scratch / "tensix-matmul"
    output_of([CLI, "build", "-O2", FOLDER / "matmul.cc", "-o", program])
    # This run compiles the kernels, so that the compiler's memory is not in the others'.
    output_of([program, FOLDER])
    return [program, FOLDER]


def built_sgemm(scratch: Path, gcc: str) -> Command | None:
    if not find_library("openblas"):
        print("OpenBLAS: skipped, as it is not installed (Debian's package is libopenblas-dev)")
        return None
    program = scratch / "sgemm"
    output_of([gcc, "-O2", FOLDER / "sgemm.cpp", "-lopenblas", "-o", program])
    return [program]


def compare(contest: Contest, gcc: str) -> None:
    matmul = built_matmul(contest.scratch)
    sgemm = built_sgemm(contest.scratch, gcc)
    counts = [str(count) for count in contest.thread_counts]
    ours: dict[str, list[Facts]] = {count: [] for count in counts}
    theirs: dict[str, list[Facts]] = {count: [] for count in counts}
    for _ in range(contest.rounds):
        for count in counts:
            ours[count].append(facts_of(matmul, int(count)))
            if sgemm:
                theirs[count].append(facts_of(sgemm, int(count)))
    if sgemm:
        print(theirs["1"][0]["library"])
    print_figures(ours, theirs)


def print_figures(ours: dict[str, list[Facts]], theirs: dict[str, list[Facts]]) -> None:
    def rate(runs: Sequence[Facts]) -> float | None:
        return quotient(OPERATIONS / 1e9, least(runs, "seconds"))

    columns = [
        Column("crosslane", lambda count: rate(ours[count]), ".1f"),
        Column("openblas", lambda count: rate(theirs[count]), ".1f"),
        Column(
            "ratio",
            lambda count: quotient(rate(ours[count]), rate(theirs[count])),
            meaning="the rate of Crosslane's bfloat16 matmul at HiFi4 over that of SGEMM",
        ),
        Column(
            "gain",
            lambda count: quotient(rate(ours[count]), rate(ours["1"])),
            meaning="Crosslane's rate over its rate on one thread",
        ),
        Column(
            "MiB",
            lambda count: quotient(least(ours[count], "kibibytes"), 1024),
            ".0f",
            meaning="the program's peak resident memory",
        ),
    ]
    print_table("GFLOP/s, by threads", {count: count for count in ours}, columns)

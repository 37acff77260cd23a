"""What `crosslane check` costs: its time beside Oclgrind's, and its memory."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from contenders import CROSSLANE, Contender
from contest import Contest, quotient
from kernels import source_of
from programs import CLI, ProgramError
from tables import MAXIMUM, Column, print_table

CHECKER = replace(CROSSLANE, name="check", launcher=[CLI, "check", "--nan"])
OCLGRIND = Contender("oclgrind", launcher=["oclgrind", "--data-races", "--uninitialized"])

# Shares of each kernel's usual work. Oclgrind takes seconds over the first.
TIMED_SCALE = 1 / 64
TINY_SCALE = 1e-5
MEMORY_SCALES = [0.1, 1.0]

MEBIBYTE = 1 << 20
# With less, the pages that a process happens to touch would decide the figure.
LEAST_BUFFER_BYTES = 4 * MEBIBYTE

# The worker's line of JSON.
Figures = dict[str, float]


def measure(
    contest: Contest, contender: Contender, name: str, scale: float, *options: str
) -> Figures:
    """Empty if the run fails, its result is wrong, or the checker reports an error."""
    arguments = ["opencl", "--scale", str(scale), *options, str(source_of(name))]
    try:
        return contender.ask_worker(arguments, contest.threads)[0]
    except ProgramError as error:
        print(f"{contender.name}: {error}", file=sys.stderr)
        contest.crosslane_failed |= contender != OCLGRIND
        return {}


def measure_warm(contest: Contest, contender: Contender, name: str, scale: float) -> Figures:
    """Of a second process, which finds its code in the cache."""
    run = partial(measure, contest, contender, name, scale, "--once")
    return run() and run()


def compare_times(contest: Contest, names: Sequence[str]) -> None:
    has_oclgrind = shutil.which("oclgrind") is not None
    if not has_oclgrind:
        print("Skipped Oclgrind: it is not in PATH")
    oclgrind = OCLGRIND.with_variables(OCLGRIND_NUM_THREADS=str(contest.threads))
    runs: dict[tuple[Contender, str], Figures] = {}
    for name in names:
        runs[CROSSLANE, name] = measure(contest, CROSSLANE, name, TIMED_SCALE)
        runs[CHECKER, name] = measure_warm(contest, CHECKER, name, TIMED_SCALE)
        if has_oclgrind:
            runs[OCLGRIND, name] = measure(contest, oclgrind, name, TIMED_SCALE, "--once")

    def milliseconds(contender: Contender, name: str) -> float | None:
        return quotient(runs.get((contender, name), {}).get("seconds"), 1e-3)

    def ratio(slower: Contender, faster: Contender, name: str) -> float | None:
        return quotient(milliseconds(slower, name), milliseconds(faster, name))

    over_checker = "Oclgrind's time over the checker's; above 1, Crosslane wins"
    over_plain = "the checker's time over that of a plain run"
    columns = [
        Column("plain", partial(milliseconds, CROSSLANE), ".3f"),
        Column("check", partial(milliseconds, CHECKER)),
        Column("oclgrind", partial(milliseconds, OCLGRIND), ".0f"),
        Column("ratio", partial(ratio, OCLGRIND, CHECKER), ".0f", True, over_checker),
        Column("slowdown", partial(ratio, CHECKER, CROSSLANE), ".0f", True, over_plain),
    ]
    corner = f"milliseconds at 1/{1 / TIMED_SCALE:.0f} of the work"
    print_table(corner, {name: name for name in names}, columns)


def compare_memory(contest: Contest, names: Sequence[str]) -> None:
    def has_large_buffers(name: str) -> bool:
        figures = measure(contest, CROSSLANE, name, MEMORY_SCALES[0], "--once")
        return figures.get("buffers", 0) >= LEAST_BUFFER_BYTES

    large = [name for name in names if has_large_buffers(name)]
    if not large:
        print("\nSkipped memory: none of these kernels has buffers that are large enough")
        return
    runs = {
        (contender, scale, name): measure_warm(contest, contender, name, scale)
        for name in large
        for contender in (CROSSLANE, CHECKER)
        for scale in (TINY_SCALE, *MEMORY_SCALES)
    }

    def mebibytes(figure: str, scale: float, name: str) -> float | None:
        return quotient(runs[CHECKER, scale, name].get(figure), MEBIBYTE)

    def growth(contender: Contender, scale: float, name: str) -> float | None:
        tiny, sized = runs[contender, TINY_SCALE, name], runs[contender, scale, name]
        if not tiny or not sized:
            return None
        return (sized["resident"] - tiny["resident"]) / sized["buffers"]

    fixed = "the checked process's peak resident MiB with a tiny problem"
    columns = [Column("tiny", partial(mebibytes, "resident", TINY_SCALE), ".0f", meaning=fixed)]
    for scale in MEMORY_SCALES:
        columns += [
            Column(f"MiB at {scale:g}", partial(mebibytes, "buffers", scale), ".1f"),
            Column("plain", partial(growth, CROSSLANE, scale), is_summarised=True),
            Column("check", partial(growth, CHECKER, scale), is_summarised=True),
        ]
    columns[-1].meaning = "peak resident memory, less the tiny problem's, over the buffers' MiB"
    print_table("memory", {name: name for name in large}, columns, MAXIMUM)


def compare(contest: Contest, names: Sequence[str]) -> None:
    compare_times(contest, names)
    sys.stdout.flush()
    compare_memory(contest, names)

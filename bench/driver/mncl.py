"""Times a whole MNCL program, which adds two vectors on the model of an MN-Core 2 board."""

import time

from contest import Contest
from programs import CLI, PREFIX, SOURCES, Command, output_of
from tables import Column, print_table

FOLDER = SOURCES / "mncl"
MNCLC = PREFIX / "lib/crosslane/toolkit/bin/mnclc"


def run_once(command: Command, threads: int) -> tuple[float, str]:
    start = time.perf_counter()
    output = output_of(command, None, threads)
    return time.perf_counter() - start, output


def compare(contest: Contest) -> None:
    binary = contest.scratch / "add.bin"
    host = contest.scratch / "mncl-add"
    output_of([CLI, "build", FOLDER / "host.cc", "-o", host])
    commands: dict[str, Command] = {
        "mnclc add.c": [MNCLC, FOLDER / "add.c", "-o", binary],
        "its host": [host, binary],
    }
    # Only the host prints anything: its peak resident memory, in KiB.
    best = {
        name: min(run_once(command, contest.threads) for _ in range(5 * contest.rounds))
        for name, command in commands.items()
    }
    columns = [
        Column("ms", lambda name: 1000 * best[name][0], ".1f"),
        Column("MiB", lambda name: int(best[name][1]) / 1024 if best[name][1] else None, ".1f"),
    ]
    print_table("A whole process", {name: name for name in best}, columns)

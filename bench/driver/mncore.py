"""Times VSM steps on the model of a whole MN-Core 2 board."""

import itertools
import math
import random
import re
import struct
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import mncl
from contest import Contest
from programs import PREFIX, ProgramError, output_of
from tables import Column, print_table

TOOLS = PREFIX / "lib/crosslane/toolkit/bin"
# The steps walk through this many long words of LM0 and of LM1.
LONG_WORDS = 128


def random_value(source: random.Random) -> float:
    return source.choice([-1, 1]) * source.uniform(0.5, 2)


def doubles(source: random.Random) -> str:
    return struct.pack(">d", random_value(source)).hex()


def singles(source: random.Random) -> str:
    return struct.pack(">2f", random_value(source), random_value(source)).hex()


def halves(source: random.Random) -> str:
    """Signs and the exponents of 0.5 and 1, in the board's 1/6/9 format."""
    return f"{source.getrandbits(64) & 0x83FF83FF83FF83FF | 0x3C003C003C003C00:016x}"


class Workload(NamedTuple):
    """A step, with @ for an address. Each takes the result of the one before."""

    step: str
    data: Callable[[random.Random], str]
    steps: int
    # The precision of the matrix, for which the data are made block floats.
    blocks: str = ""


WORKLOADS = {
    "fvadd": Workload("fvadd $lm@v $mauf $lr0v", singles, 100_000),
    "fvfma": Workload("fvfma $lm@v $ln@v $mauf $lr0v", singles, 100_000),
    "dvfmau": Workload("dvfmau $lm@v $ln@v $mauf $lr0v", doubles, 30_000),
    "hvfma": Workload("hvfma $lm@v $ln@v $mauf $llr0v", halves, 30_000),
    "ladd": Workload("ladd $lm@v $aluf $lr0v", doubles, 100_000),
    "dmfmau": Workload("dmfmau $lx $lm@v $mauf $lr0v", doubles, 3_000, "d"),
    "gmfma": Workload("gmfma $lx $lm@v $mauf $lr0v", singles, 10_000, "g"),
    "hmfma": Workload("hmfma $lx $lm@v $mauf $llr0v", halves, 5_000, "h"),
    "l1bmd": Workload("l1bmd $lbi $lr0v; l1bmd $lm@v $lb0", doubles, 100_000),
    "l1bmrffadd": Workload("l1bmm $lbi $lr0v; l1bmrffadd $lm@v $lb0", singles, 10_000),
}


def program_of(workload: Workload) -> str:
    source = random.Random(1)
    lines = [
        f"d set $l{memory}0m{pe // 4}p{pe % 4} {LONG_WORDS} "
        + "".join(workload.data(source) for _ in range(LONG_WORDS))
        for memory in "mn"
        for pe in range(64)
    ]
    addresses = [str(address) for address in range(0, 2 * LONG_WORDS, 8)]
    if letter := workload.blocks:
        convert = "hbfn/9" if letter == "h" else f"{letter}bfn"
        for address in addresses:
            lines += [f"{convert} $lm{address}v $lm{address}v", "nop/2"]
        lines += [f"{letter}mwrite $lm{8 * part}v $lx{4 * part}" for part in range(4)]
    lines += ["zero $nowrite; fvpassa $lm0v $nowrite"]
    lines += [
        workload.step.replace("@", addresses[index % len(addresses)])
        for index in range(workload.steps)
    ]
    return "\n".join([*lines, "d getd $lr0n3c1b7m15p0 1", ""])


def assembled(name: str, scratch: Path) -> Path:
    source = scratch / f"{name}.vsm"
    source.write_text(program_of(WORKLOADS[name]))
    listing = source.with_suffix(".asm")
    output_of([TOOLS / "assemble3", source, "--output-file", listing])
    return listing


def seconds_of(listing: Path, threads: int) -> float:
    dump = listing.with_suffix(".dump")
    start = time.perf_counter()
    output_of([TOOLS / "gpfn3_package_main", "-i", listing, "-d", dump], None, threads)
    seconds = time.perf_counter() - start
    # Zeros or infinities would have been easier, or harder, than real data.
    found = re.search(r":\((.*?)\) ", dump.read_text())
    if not found or not 0 < abs(float(found[1])) < math.inf:
        raise ProgramError(f"{listing.stem} did not end with an ordinary number")
    return seconds


def compare(contest: Contest) -> None:
    counts = contest.thread_counts
    listings = {name: assembled(name, contest.scratch) for name in WORKLOADS}
    rates = {name: dict.fromkeys(counts, 0.0) for name in WORKLOADS}
    # The workloads take turns, so that a busy spell of the machine does not fall on one alone.
    for _, name, count in itertools.product(range(contest.rounds), WORKLOADS, counts):
        rate = WORKLOADS[name].steps / seconds_of(listings[name], count)
        rates[name][count] = max(rates[name][count], rate)

    def column(count: int) -> Column:
        return Column(f"threads={count}", lambda name: rates[name][count] / 1000, ".1f")

    print_table("1000 steps/s", {name: name for name in rates}, [column(count) for count in counts])
    mncl.compare(contest)

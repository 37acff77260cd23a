#!/usr/bin/env python3
"""Times Crosslane beside other OpenCL platforms, and beside OpenMP loops, on the same cores."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import chart
import checking
import gpu
import kernels
import library
import metal
import mncore
import openmp
import overheads
import profiling
import tensix
from contenders import (
    CROSSLANE,
    OURS,
    ROOFLINE,
    describe_working,
    installed_peers,
    report_missing_peers,
    require_own_platform,
)
from contest import Contest
from processor import processor_facts, widest_vectors
from programs import ProgramError, usable_cores

SECTIONS = [
    "kernels",
    "scaling",
    "latency",
    "build",
    "check",
    "profile",
    "library",
    "metal",
    "tensix",
    "mncore",
    "gpu",
    "openmp",
]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def member_of(choices: Sequence[str]) -> Callable[[str], str]:
    def member(text: str) -> str:
        if text not in choices:
            raise argparse.ArgumentTypeError(f"'{text}' is not one of: {' '.join(choices)}")
        return text

    return member


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    names = kernels.NAMES + openmp.NAMES
    add("names", nargs="*", type=member_of(names), default=names, help=" ".join(names))
    add(
        "--sections",
        type=lambda text: [member_of(SECTIONS)(part) for part in text.split(",")],
        default="kernels,openmp",
        metavar="A,B",
        help=f"any of {','.join(SECTIONS)} (default: %(default)s)",
    )
    add("--rounds", type=positive, default=3, help="how often each program is started (default: 3)")
    add(
        "--threads",
        type=positive,
        default=os.environ.get("CROSSLANE_THREADS") or len(usable_cores()),
        help="the cores that every side gets (default: CROSSLANE_THREADS, or all)",
    )
    add(
        "--peer",
        action="append",
        type=Path,
        default=[Path(p) for p in os.environ.get("CROSSLANE_PEERS", "").split(os.pathsep) if p],
        metavar="PREFIX",
        help="a folder that holds etc/OpenCL/vendors; adds to the list in CROSSLANE_PEERS",
    )
    add(
        "--only",
        type=lambda text: text.split(","),
        metavar="A,B",
        help="runs only these of crosslane, cuda, roofline and the peers",
    )
    add("--save", type=Path, metavar="FILE", help="writes the OpenCL sections' times as JSON")
    add("--against", type=Path, metavar="FILE", help="takes peers and roofline from a saved run")
    add("--chart", type=Path, metavar="FILE", help="draws the kernels' ratios as SVG")
    add("--gcc", default="g++", help="the GCC that builds the OpenMP loops (default: g++)")
    return parser.parse_args()


def enter_contenders(contest: Contest, options: argparse.Namespace) -> None:
    if options.against:
        contest.load_peers(options.against)
        print(f"The peers' times and the roofline are those saved in {options.against}")
        candidates = [each for each in OURS if each != ROOFLINE]
    else:
        candidates = list(dict.fromkeys([*OURS, *installed_peers(options.peer)]))
    if options.only:
        by_name = {each.name: each for each in candidates}
        if unknown := set(options.only) - set(by_name):
            raise ProgramError(f"--only takes {','.join(by_name)}, not {','.join(unknown)}")
        candidates = [each for each in candidates if each.name in options.only]

    require_own_platform()
    peers = describe_working(each for each in candidates if each not in OURS)
    contest.running = [each for each in candidates if each in OURS or each in peers]
    contest.peers |= {peer.name: description for peer, description in peers.items()}
    for name, description in contest.peers.items():
        print(f"{name}: {description}")
    if not options.only:
        report_missing_peers(contest.peers.values())


def machine_description(threads: int) -> str:
    name = processor_facts().get("model name", os.uname().machine)
    vectors = widest_vectors()
    return f"{threads} threads of {name}" + (f" with {vectors}" if vectors else "")


def write_chart(contest: Contest, file: Path) -> None:
    ratios = {n: speed for n in kernels.NAMES if (speed := contest.speed(CROSSLANE.name, n))}
    if not ratios:
        raise ProgramError("a chart needs kernels' times on Crosslane and on a peer")
    title = "Crosslane's speed over the best peer's, " + machine_description(contest.threads)
    file.write_text(chart.draw(title, ratios))


def run(contest: Contest, options: argparse.Namespace) -> None:
    kernel_names = [name for name in options.names if name in kernels.NAMES]
    program_names = [name for name in options.names if name in openmp.NAMES]
    jobs = {
        "latency": partial(overheads.compare_launches, contest),
        "build": partial(overheads.compare_builds, contest),
        "tensix": partial(tensix.compare, contest, options.gcc),
        "library": partial(library.compare, contest),
        "mncore": partial(mncore.compare, contest),
    }
    if kernel_names:
        jobs["kernels"] = partial(kernels.compare, contest, kernel_names)
        jobs["scaling"] = partial(kernels.compare_scaling, contest, kernel_names)
        jobs["check"] = partial(checking.compare, contest, kernel_names)
        jobs["profile"] = partial(profiling.compare, contest, kernel_names)
        jobs["gpu"] = partial(gpu.compare, contest, kernel_names)
    if metal_names := [name for name in options.names if name in metal.NAMES]:
        jobs["metal"] = partial(metal.compare, contest, metal_names)
    if program_names:
        jobs["openmp"] = partial(openmp.compare, contest, program_names, options.gcc)
    chosen = {section: jobs[section] for section in options.sections if section in jobs}
    if not chosen:
        raise ProgramError("none of the named benchmarks is in the chosen sections")

    print(machine_description(contest.threads))
    if set(chosen) & {"kernels", "scaling", "latency", "build"}:
        enter_contenders(contest, options)
    for job in chosen.values():
        sys.stdout.flush()
        job()
    if options.save:
        contest.save(options.save)
    if options.chart:
        write_chart(contest, options.chart)


def main() -> int:
    options = parse_options()
    os.environ["CROSSLANE_DEVICE"] = "cpu"
    with tempfile.TemporaryDirectory() as scratch:
        contest = Contest(options.threads, options.rounds, Path(scratch))
        try:
            run(contest, options)
        except (ProgramError, OSError) as error:
            print(f"crosslane-bench: error: {error}", file=sys.stderr)
            return 1
    return int(contest.crosslane_failed)


if __name__ == "__main__":
    sys.exit(main())

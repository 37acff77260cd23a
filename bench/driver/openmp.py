"""Times whole CUDA programs beside OpenMP loops for the same jobs."""

import time
from collections.abc import Sequence
from math import inf
from statistics import geometric_mean, median

from contest import Contest
from programs import (
    CLI,
    NATIVE_FLAGS,
    NVCC,
    PREFIX,
    SOURCES,
    Command,
    for_host_compiler,
    output_of,
)

NAMES = sorted(file.stem for file in SOURCES.glob("programs/*.cu"))


def build_commands(gcc: str) -> list[Command]:
    """For the CUDA program, then the OpenMP program by GCC and by Clang, without their files."""
    flags = [*NATIVE_FLAGS, "-ffast-math"]
    return [
        [CLI, "build", "-O3"],
        [gcc, "-x", "c++", "-std=c++17", *flags],
        [NVCC, "-x", "c++", *for_host_compiler([*flags, "-fveclib=libmvec"])],
    ]


def measure(contest: Contest, names: Sequence[str], gcc: str) -> dict[str, list[float]]:
    commands = build_commands(gcc)
    programs = {
        (name, build): contest.scratch / f"{name}-{build}"
        for name in names
        for build in range(len(commands))
    }
    for (name, build), program in programs.items():
        output_of([*commands[build], SOURCES / f"programs/{name}.cu", "-lmvec", "-o", program])
    best = {name: [inf] * len(commands) for name in names}
    for _ in range(contest.rounds):
        for (name, build), program in programs.items():
            seconds = output_of([program], threads=contest.threads).rpartition("seconds: ")[2]
            best[name][build] = min(best[name][build], float(seconds))
    return best


def print_warm_start() -> None:
    def milliseconds() -> float:
        start = time.perf_counter()
        output_of([CLI, "run", "--device", "cpu", PREFIX / "tests/examples/hello.cu"])
        return (time.perf_counter() - start) * 1e3

    milliseconds()
    times = [milliseconds() for _ in range(11)]
    print("\nwarm `crosslane run --device cpu hello.cu`:", end=" ")
    print(f"{median(times):.1f} ms (median of {len(times)})")


def compare(contest: Contest, names: Sequence[str], gcc: str) -> None:
    print("", output_of([gcc, "--version"]).splitlines()[0], sep="\n")
    best = measure(contest, names, gcc)
    print(
        f"{'milliseconds':<16}{'Crosslane':>12}{'OpenMP, GCC':>15}{'OpenMP, Clang':>15}{'ratio':>8}"
    )
    ratios = []
    for name, seconds in best.items():
        cuda, by_gcc, by_clang = (each * 1e3 for each in seconds)
        ratios.append(min(by_gcc, by_clang) / cuda)
        print(f"{name:<16}{cuda:>12.2f}{by_gcc:>15.2f}{by_clang:>15.2f}{ratios[-1]:>8.2f}")
    print(f"{'geometric mean':<58}{geometric_mean(ratios):>8.2f}")
    print("A ratio is the faster OpenMP time over Crosslane's: above 1, Crosslane wins.")
    print_warm_start()

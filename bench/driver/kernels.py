"""Times the OpenCL kernels on every platform, with their CUDA twins and the roofline."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from contenders import CROSSLANE, CUDA, ROOFLINE, Contender
from contest import Contest, Measurement, quotient
from programs import CLI, NATIVE_FLAGS, NVCC, SOURCES, for_host_compiler, output_of
from tables import Column, print_table, ratio_column, time_column

NAMES = sorted(file.stem for file in SOURCES.glob("kernels/*.cl"))
MEMORY_LOOPS = ["read", "update", "write"]

# The worker's counts of operations and bytes, by kernel.
Work = dict[str, dict[str, float]]


def source_of(name: str) -> Path:
    return SOURCES / f"kernels/{name}.cl"


def twin_sources(name: str) -> list[str]:
    own = SOURCES / f"twins/{name}.cu"
    respelt = [f'-DKERNEL_FILE="{source_of(name)}"', str(SOURCES / "twins/respelt.cu")]
    return [str(own)] if own.exists() else respelt


def built_twin(contest: Contest, name: str) -> Path:
    library = contest.scratch / f"{name}.so"
    if not library.exists():
        output_of([CLI, "build", "-O3", "-o", library, *twin_sources(name)])
    return library


def measure_roofline(contest: Contest, _: Contender) -> dict[str, float]:
    program = contest.scratch / "roofline"
    if not program.exists():
        source = SOURCES / "native/roofline.c"
        output_of([NVCC, *for_host_compiler(NATIVE_FLAGS), source, "-o", program])
    return json.loads(output_of([program], {"OMP_PROC_BIND": "true"}, contest.threads))


def roofline_column(contest: Contest, work: Work) -> Column:
    loops = contest.seconds[ROOFLINE.name]
    per_byte = min(loops[loop] for loop in MEMORY_LOOPS)

    def share(name: str) -> float | None:
        if name not in work:
            return None
        least = max(work[name]["operations"] * loops["operation"], work[name]["bytes"] * per_byte)
        return quotient(least, contest.time(CROSSLANE.name, name))

    rates = ", ".join(f"{loop} {1e-9 / loops[loop]:.1f}" for loop in MEMORY_LOOPS)
    peaks = f"{1e-9 / loops['operation']:.0f} GFLOP/s and {1e-9 / per_byte:.1f} GB/s ({rates})"
    return Column("roofline", share, ".0%", is_summarised=True, meaning=f"the share of {peaks}")


def twin_column(contest: Contest) -> Column:
    def speed(name: str) -> float | None:
        return quotient(contest.time(CROSSLANE.name, name), contest.time(CUDA.name, name))

    meaning = "the OpenCL kernel's time over its CUDA twin's"
    return Column("twin", speed, is_summarised=True, meaning=meaning)


def compare(contest: Contest, names: Sequence[str]) -> None:
    work: Work = {}

    def measure(name: str, contender: Contender) -> dict[str, float]:
        file = built_twin(contest, name) if contender == CUDA else source_of(name)
        mode = "cuda" if contender == CUDA else "opencl"
        [work[name]] = contender.ask_worker([mode, file], contest.threads)
        return {name: work[name]["seconds"]}

    entries: list[tuple[Contender, Measurement]] = [
        (contender, partial(measure, name))
        for name in names
        for contender in contest.running
        if contender != ROOFLINE
    ]
    if ROOFLINE in contest.running:
        entries.append((ROOFLINE, partial(measure_roofline, contest)))
    contest.take_turns(entries)

    columns = [time_column(contest, name, 1e3) for name in [*contest.platform_names, CUDA.name]]
    columns += [ratio_column(contest, is_summarised=True), twin_column(contest)]
    if ROOFLINE.name in contest.seconds:
        columns.append(roofline_column(contest, work))
    print_table("milliseconds", {name: name for name in names}, columns)


def compare_scaling(contest: Contest, names: Sequence[str]) -> None:
    counts = contest.thread_counts

    def measure(name: str, threads: int, platform: Contender) -> dict[str, float]:
        [result] = platform.ask_worker(["opencl", source_of(name)], threads)
        return {f"{name} on {threads}": result["seconds"]}

    def gain(platform: str, threads: int, name: str) -> float | None:
        return quotient(*(contest.time(platform, f"{name} on {n}") for n in (1, threads)))

    if contest.threads == 1:
        print("\nSkipped scaling: there is one thread")
        return
    contest.take_turns(
        [
            (platform, partial(measure, name, threads))
            for name in names
            for platform in contest.running_platforms
            for threads in counts
        ]
    )
    for threads in counts[1:]:
        columns = [
            Column(platform, partial(gain, platform, threads), is_summarised=True)
            for platform in contest.platform_names
        ]
        print_table(f"speed of {threads} threads over 1", {name: name for name in names}, columns)

"""Times the kernels that have a Metal twin beside their CUDA twins."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from contenders import CUDA, METAL, Contender
from contest import Contest, quotient
from kernels import built_twin
from programs import NVCC, SOURCES, output_of
from tables import Column, print_table, time_column

NAMES = sorted(file.stem for file in SOURCES.glob("twins/*.metal"))


def built_library(contest: Contest, name: str) -> Path:
    library = contest.scratch / f"{name}.metallib"
    if not library.exists():
        source = SOURCES / f"twins/{name}.metal"
        output_of([NVCC.with_name("xcrun"), "metal", source, "-o", library])
    return library


def compare(contest: Contest, names: Sequence[str]) -> None:
    def measure(name: str, contender: Contender) -> dict[str, float]:
        build = built_library if contender == METAL else built_twin
        [result] = contender.ask_worker([contender.name, build(contest, name)], contest.threads)
        return {name: result["seconds"]}

    def ratio(name: str) -> float | None:
        return quotient(contest.time(METAL.name, name), contest.time(CUDA.name, name))

    contest.take_turns([(each, partial(measure, name)) for name in names for each in (METAL, CUDA)])
    columns = [time_column(contest, each.name, 1e3) for each in (METAL, CUDA)]
    columns.append(Column("ratio", ratio, is_summarised=True, meaning="Metal's time over CUDA's"))
    print_table("milliseconds", {name: name for name in names}, columns)

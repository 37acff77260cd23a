"""The programs that are mutated, each with the way to check it and its independent judge."""

import shutil
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import model
import oclgrind
from checker import Report, check
from generator import generate
from processes import HERE, PREFIX, Command
from truth import Truth

KERNELS = PREFIX / "tests/bench/kernels"
BENCHMARKS = sorted(file.stem for file in KERNELS.glob("*.cl"))
GENERATED = "generated-"
# The share of a benchmark's usual work: a few groups, for most.
SCALE = "0.00005"


@dataclass(frozen=True)
class Subject(ABC):
    name: str
    source: str

    @property
    @abstractmethod
    def family(self) -> str: ...

    @abstractmethod
    def examine(self, source: str, folder: Path, patience: int) -> tuple[Truth, Report]:
        """The judge's and the checker's views of the original or a mutant."""

    @abstractmethod
    def ran_rightly(self, truth: Truth, report: Report) -> bool:
        """Whether the original's run under the checker gave the right result."""


class Generated(Subject):
    family = "generated"

    def examine(self, source: str, folder: Path, patience: int) -> tuple[Truth, Report]:
        file = folder / f"{self.name}.cu"
        file.write_text(source)
        shutil.copy(HERE / "harness.cuh", folder)
        return model.judge(source), check(["-O0", file.name], folder, patience)

    def ran_rightly(self, truth: Truth, report: Report) -> bool:
        return not truth.faults and report.ending.output == truth.result


class Benchmark(Subject):
    family = "benchmark"

    def examine(self, source: str, folder: Path, patience: int) -> tuple[Truth, Report]:
        file = folder / f"{self.name}.cl"
        file.write_text(source)
        program = PREFIX / "tests/crosslane-bench-worker"
        worker: Command = [program, "opencl", "--scale", SCALE, "--once", file.name]
        truth = oclgrind.judge(worker, folder, patience) if oclgrind.is_installed() else Truth()
        return truth, check(worker, folder, patience)

    def ran_rightly(self, truth: Truth, report: Report) -> bool:
        return report.ending.status == 0


def subject_named(name: str, seed: int) -> Subject:
    if name in BENCHMARKS:
        return Benchmark(name, (KERNELS / f"{name}.cl").read_text())
    return Generated(name, generate(f"{seed} {name}"))

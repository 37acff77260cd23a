"""Where the benchmarks' files are in the prefix, and how their programs are run."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1]
PREFIX = SOURCES.parents[1]
CLI = PREFIX / "bin/crosslane"
NVCC = PREFIX / "lib/crosslane/toolkit/bin/nvcc"
WORKER = PREFIX / "tests/crosslane-bench-worker"

# Left to themselves, compilers use half of a 512-bit register.
NATIVE_FLAGS = ["-O3", "-march=native", "-fopenmp", "-mprefer-vector-width=512"]

Command = Sequence[str | Path]


class ProgramError(Exception):
    """A program could not be started, failed, or never ended."""


def for_host_compiler(flags: Sequence[str]) -> list[str]:
    return [word for flag in flags for word in ("-Xcompiler", flag)]


def usable_cores() -> list[int]:
    """The affinity mask, with one hardware thread of every core before the second of any."""

    def rank_in_core(cpu: int) -> int:
        siblings = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        if not siblings.exists():
            return 0
        return int(int(siblings.read_text().replace("-", ",").split(",")[0]) != cpu)

    return sorted(sorted(os.sched_getaffinity(0)), key=rank_in_core)


def output_of(
    command: Command, environment: Mapping[str, str] | None = None, threads: int | None = None
) -> str:
    """Runs a command to its end. Given `threads`, it gets that many cores and is told so."""
    variables = {**os.environ, **(environment or {})}
    if threads:
        for name in ("CROSSLANE_THREADS", "OMP_NUM_THREADS", "POCL_MAX_PTHREAD_COUNT"):
            variables[name] = str(threads)
    confine = partial(os.sched_setaffinity, 0, usable_cores()[:threads]) if threads else None
    shown = shlex.join(map(str, command))
    try:
        done = subprocess.run(
            command,
            env=variables,
            preexec_fn=confine,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ProgramError(f"cannot run {shown}: {error}") from error
    if done.returncode != 0:
        raise ProgramError(f"{shown} ended with status {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout

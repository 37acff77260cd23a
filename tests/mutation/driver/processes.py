"""Runs programs that may never end, as a mutant may not."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PREFIX = HERE.parents[1]

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Ending:
    # None if it had to be stopped.
    status: int | None
    output: str
    errors: str


def run(command: Command, folder: Path, variables: Mapping[str, str], patience: int) -> Ending:
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    ) as process:
        try:
            output, errors = process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            process.terminate()  # `crosslane check` passes it on, and still writes its report.
            return Ending(None, *process.communicate())
        return Ending(process.returncode, output, errors)

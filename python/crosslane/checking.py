"""`with crosslane.check():`. Each launch runs in a process of its own, so no bug harms this one."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from .command import executable

SUFFIXES = {"cuda": ".cu", "hip": ".hip", "opencl": ".cl", "metal": ".metal", "mncl": ".c"}

# As `crosslane check --json` gives it.
Finding = dict[str, Any]


class CheckError(_native.Error, AssertionError):
    """Its text is the checker's report."""

    def __init__(self, report: str, findings: list[Finding]) -> None:
        super().__init__(report)
        self.findings = findings


@dataclass(frozen=True)
class Source:
    text_or_file: str | Path
    language: str
    flags: list[str]

    def file_in(self, folder: Path) -> Path:
        if isinstance(self.text_or_file, Path):
            return self.text_or_file
        file = folder / f"source{SUFFIXES[self.language]}"
        file.write_text(self.text_or_file, encoding="utf-8")
        return file


def view_of(value: Any) -> NDArray[Any]:
    # Older releases of NumPy and PyTorch pass a tensor through DLPack as read-only.
    if hasattr(value, "detach"):
        return np.asarray(value.detach().numpy())
    return np.from_dlpack(value) if hasattr(value, "__dlpack__") else np.asarray(memoryview(value))


class Arguments:
    """A launch's arguments as the words of `crosslane launch`, with its arrays in files."""

    def __init__(self, folder: Path, kernel: _native.Kernel, values: Sequence[Any]) -> None:
        self.folder = folder
        self.inputs: dict[str, NDArray[Any]] = {}
        self.outputs: dict[Path, NDArray[Any]] = {}
        self.words = [self.word(*pair) for pair in zip(kernel.parameters, values, strict=True)]

    def word(self, parameter: _native.Parameter, value: Any) -> str:
        if isinstance(value, _native.Local):
            return str(value.bytes)
        if isinstance(value, (int, np.integer, np.bool_)):
            return repr(int(value))
        if isinstance(value, (float, np.floating)):
            return repr(float(value))
        try:
            array = value if isinstance(value, np.ndarray) else view_of(value)
        except (BufferError, RuntimeError, TypeError) as error:
            message = f"the checker needs '{parameter.name}' as NumPy could hold it: {error}"
            raise _native.ArgumentError(message) from error
        name = self.name_of(array, parameter)
        if not parameter.is_written:
            return f"{name}.npy"
        self.outputs[self.folder / f"{name}-out.npy"] = array
        return f"{name}.npy:{name}-out.npy"

    def name_of(self, array: NDArray[Any], parameter: _native.Parameter) -> str:
        for name, other in self.inputs.items():
            if other.__array_interface__ == array.__array_interface__:
                return name
            if np.may_share_memory(other, array):
                raise _native.ArgumentError(
                    f"the checker cannot take '{parameter.name}', which overlaps another array"
                )
        name = str(len(self.inputs))
        self.inputs[name] = array
        np.save(self.folder / name, array)
        return name

    def take_results(self) -> None:
        for file, array in self.outputs.items():
            if file.exists():
                array[...] = np.load(file)


@dataclass
class Checker:
    options: list[str]
    raises_on_warnings: bool
    findings: list[Finding] = field(default_factory=list)

    def launch(
        self,
        source: Source,
        name: str,
        kernel: _native.Kernel,
        grid: object,
        values: tuple[Any, ...],
    ) -> None:
        __tracebackhide__ = True
        sizes = [str(size) for size in kernel.validate(grid, values)]
        geometry = [
            "--grid",
            "x".join(sizes[:3]),
            "--block",
            "x".join(sizes[3:6]),
            "--shared",
            sizes[6],
        ]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            arguments = Arguments(folder, kernel, values)
            program = str(executable())
            command = [
                *(program, "check", "--device", "cpu", "--json", "found.json", *self.options),
                *(program, "launch", "--language", source.language, *source.flags),
                *(geometry if grid else []),
                *("--", str(source.file_in(folder)), name, *arguments.words),
            ]
            sys.stdout.flush()
            run = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, check=False)
            report = run.stderr.decode(errors="replace")
            found = folder / "found.json"
            findings = json.loads(found.read_bytes())["findings"] if found.exists() else []
            arguments.take_results()
        self.findings += findings
        if any(self.raises_on_warnings or each["severity"] == "error" for each in findings):
            raise CheckError(report, findings)
        if run.returncode != 0:
            raise _native.KernelError(report)


active: ContextVar[Checker | None] = ContextVar("checker", default=None)


@contextmanager
def check(
    *, nan: bool = False, warnings: bool = True, ignore: Sequence[str] = ()
) -> Iterator[list[Finding]]:
    """Runs this thread's launches under the checker. One with a finding raises CheckError.

    With `warnings=False`, only errors raise. It yields the list of all findings so far.
    """
    checker = Checker(
        [*(["--nan"] if nan else []), *(f"--ignore={kind}" for kind in ignore)], warnings
    )
    token = active.set(checker)
    try:
        yield checker.findings
    finally:
        active.reset(token)

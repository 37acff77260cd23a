"""The cell magic: `%%crosslane [run|check|profile] [OPTIONS] [-- ARGUMENTS]`."""

import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from ._native import Error
from .command import executable


def run_cell(line: str, cell: str) -> None:
    """Builds and runs the cell as a whole program, and prints what it prints."""
    words = shlex.split(line)
    verb = words.pop(0) if words[:1] in (["run"], ["check"], ["profile"]) else "run"
    with tempfile.TemporaryDirectory() as folder:
        # The suffix leaves the language to the text.
        source = Path(folder) / "cell.cpp"
        source.write_text(cell, encoding="utf-8")
        with subprocess.Popen(
            [executable(), verb, source, "-I.", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as program:
            try:
                for text in program.stdout or ():
                    print(text.replace(f"{folder}/", ""), end="", flush=True)
            except KeyboardInterrupt:
                program.terminate()
                raise
    if program.returncode != 0:
        raise Error(f"the cell ended with status {program.returncode}")


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(run_cell, "cell", "crosslane")

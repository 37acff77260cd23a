"""Times a small launch through crosslane.hpp, and through the Python package."""

import sys
from importlib.util import find_spec

from contest import Contest
from programs import CLI, SOURCES, Command, output_of


def compare(contest: Contest) -> None:
    if not find_spec("crosslane"):
        print("Skipped library: the python3 in PATH does not have the package crosslane")
        return
    kernel = SOURCES.parent / "examples/library/add.cu"
    commands: list[Command] = [
        [CLI, "run", SOURCES / "library/launch.cc", "--", kernel],
        [sys.executable, SOURCES / "library/launch.py", kernel],
    ]
    rounds = [[1e6 * float(output_of(each)) for each in commands] for _ in range(contest.rounds)]
    cxx, python = map(min, zip(*rounds, strict=True))
    print(f"\nA launch and its wait: {cxx:.2f} microseconds from C++, {python:.2f} from Python")

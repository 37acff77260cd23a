#!/usr/bin/env python3
"""Checks that includes point down the layers of docs/architecture.md."""

import re
import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "src"

# `compiler` holds the contracts between the compiler and the rest.
BELOW_ALL = ["support", "ir", "math", "sampling", "compiler"]
# A file may include its own part, and what is listed for each start of its path.
MAY_INCLUDE = {
    # MN-Core and Tensix have no kernel IR, so their parts meet directly.
    "backend/": ["device/mncore/"],
    "frontend/": ["backend/mncore/", "device/mncore/"],
    "compiler/": ["frontend/", "backend/"],
    "device/": ["runtime/", "device/host/", "device/AllocationTable.h", "device/Builder.h"],
    # The table of devices, which also puts them under the tools.
    "device/Devices.cpp": ["device/", "tools/"],
    # Host functions run on a CPU device's threads.
    "device/nvidia/": ["device/cpu/CpuDevice.h"],
    # These models run on the CPU, and check their own kernels.
    "device/mncore/": ["device/cpu/", "tools/findings/", "tools/check/report/"],
    "device/tensix/": ["device/cpu/", "tools/findings/", "tools/check/report/"],
    "tools/": ["runtime/", "device/"],
    "api/": ["runtime/"],
    "api/cxx/": ["device/mncore/"],
    "api/mncl/": ["api/opencl/", "device/mncore/"],
    "api/tt/": ["device/tensix/"],
    "cli/": ["runtime/", "device/", "tools/", "icd/"],
}
# Each of these may include only the earlier ones.
BACKEND_ORDER = [f"backend/{part}/" for part in ("cpu", "instrument", "vector", "reference")]


def forbidden_in(path: str) -> tuple[str, ...]:
    for index, part in enumerate(BACKEND_ORDER):
        if path.startswith(part):
            return tuple(BACKEND_ORDER[index + 1 :])
    return ()


def allowed_in(path: str) -> tuple[str, ...]:
    parts = path.split("/")
    own = "/".join(parts[: 2 if parts[0] in ("api", "device") else 1]) + "/"
    listed = [row for start, row in MAY_INCLUDE.items() if path.startswith(start)]
    return (own, *BELOW_ALL, *(header for row in listed for header in row))


def main() -> int:
    wrong = []
    for file in [*SOURCES.rglob("*.cpp"), *SOURCES.rglob("*.h")]:
        path = str(file.relative_to(SOURCES))
        wrong += [
            f"{path} may not include {header}"
            for header in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE)
            if (SOURCES / header).exists()
            and (not header.startswith(allowed_in(path)) or header.startswith(forbidden_in(path)))
        ]
    print(*wrong, sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

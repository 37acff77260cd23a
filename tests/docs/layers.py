#!/usr/bin/env python3
"""Checks that includes point down the layers of docs/architecture.md."""

import re
import sys
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "src"

# `compiler` holds the contracts between the compiler and the rest.
BELOW_ALL = ["support", "ir", "math", "sampling", "compiler"]
# MN-Core and Tensix have no kernel IR, so their parts meet directly.
MAY_INCLUDE = {
    "backend": ["device/mncore"],
    "frontend": ["backend/mncore", "device/mncore"],
    "compiler": ["frontend", "backend"],
    "device": ["runtime", "tools"],
    "tools": ["runtime", "device"],
    "api": ["runtime"],
    "api/cxx": ["device/mncore"],
    "api/mncl": ["api/opencl", "device/mncore"],
    "api/tt": ["device/tensix"],
    "cli": ["runtime", "device", "tools", "icd"],
}


def main() -> int:
    wrong = []
    for file in [*SOURCES.rglob("*.cpp"), *SOURCES.rglob("*.h")]:
        parts = file.relative_to(SOURCES).parts
        inner = "/".join(parts[:2])
        own = inner if parts[0] == "api" else parts[0]
        allowed = [own, *BELOW_ALL, *MAY_INCLUDE.get(parts[0], []), *MAY_INCLUDE.get(inner, [])]
        wrong += [
            f"{'/'.join(parts)} may not include {header}"
            for header in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE)
            if (SOURCES / header).exists() and not header.startswith(tuple(allowed))
        ]
    print(*wrong, sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

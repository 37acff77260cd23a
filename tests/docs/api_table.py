#!/usr/bin/env python3
"""Checks that docs/api.md lists what the built libraries export, or with --write makes it so."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PAGE = CHECKOUT / "docs/api.md"
LIBRARIES = [
    ("CUDA runtime", "cudart", "cuda"),
    ("HIP runtime", "amdhip64", "hip"),
    ("CUDA driver", "cuda", "cu"),
    ("NVRTC and hipRTC", "nvrtc", "nvrtc"),
    ("cuBLAS and hipBLAS", "cublas", "cublas"),
    ("cuSPARSE and hipSPARSE", "cusparse", "cusparse"),
    ("cuRAND and hipRAND", "curand", "curand"),
    ("cuFFT and hipFFT", "cufft", "cufft"),
]
HEAD = """# Supported calls

`tests/docs/api_table.py --write` makes this page from what the libraries export, and a test keeps it
current. Variants (`_v2`, `_64`, `_ptds`, `_ptsz`) and calls that only fail are left out. `?` stands for
each of the letters S, D, C and Z. [CUDA and HIP](cuda-hip.md) and [libraries](libraries.md) give the
limits.

| API | Prefix | Count | Calls |
| --- | --- | --- | --- |
"""


def exports(library: Path, prefix: str) -> set[str]:
    listing = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    lacked = (CHECKOUT / "src/api/driver/Lacked.def").read_text()
    names = set(re.findall(rf" T {prefix}([A-Z]\w*?)(?:_v\d|_64|_pt..)*$", listing, re.MULTILINE))
    names -= set(re.findall(rf", {prefix}(\w+?)(?:_v\d)?\)", lacked))
    return {
        name
        for name in names
        if not name.startswith(("Graphics", "GL", "GetScramble", "Crosslane"))
    }


def folded(names: set[str]) -> list[str]:
    families = {name[1:] for name in names if {x + name[1:] for x in "SDCZ"} <= names}
    return sorted({f"?{name[1:]}" if name[1:] in families else name for name in names})


def page(toolkit: Path) -> str:
    found = {
        prefix: exports(toolkit / f"lib64/lib{name}.so", prefix) for _, name, prefix in LIBRARIES
    }
    rows = []
    for title, _, prefix in LIBRARIES:
        calls = ", ".join(folded(found[prefix]))
        if prefix == "hip":
            own, absent = folded(found["hip"] - found["cuda"]), folded(found["cuda"] - found["hip"])
            calls = f"CUDA's, but for {', '.join(absent)}. Also {', '.join(own)}"
        rows.append(f"| {title} | `{prefix}` | {len(found[prefix])} | {calls} |\n")
    return HEAD + "".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    toolkit = CHECKOUT / "build/release/prefix/lib/crosslane/toolkit"
    parser.add_argument("--toolkit", type=Path, default=toolkit)
    options = parser.parse_args()
    if options.write:
        PAGE.write_text(page(options.toolkit))
    elif PAGE.read_text() != page(options.toolkit):
        sys.exit("docs/api.md is out of date; run tests/docs/api_table.py --write")


main()

#!/usr/bin/env python3
"""Runs the commands that the manual shows, in a project that has the files that they name."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# These build Crosslane, or change the machine. Those that can be tested have tests of their own.
NOT_RUN = r"\./dev|pip |sudo |micromamba |python -m mlsdk|tar xf all|crosslane/tests/|perf "
OPTIONAL_TOOLS = {r"\.swift": "swiftc", "clinfo": "clinfo"}

# A shell lays out the project, as the reader would have.
PROJECT = r"""
cp examples/hello.cu main.cu; cp main.cu solver.cu; cp main.cu sum.cu
cp examples/opencl/hello.c host.c; cp examples/library/add.cl kernels.cl
cp examples/mncore/* examples/metal/* .
sed -i s/histogram/tally/g histogram.*
cp saxpy.c add.c; cp saxpy_host.cc main.cc; cp hello.vsm add.vsm
cat dice.metal histogram.metal >k.metal; cp k.metal shaders.metal
cp dice.metal a.metal; cp histogram.metal b.metal
cp dice.cpp host.cpp; cp histogram.swift main.swift; cp main.swift host.swift
echo 'import os; os.execlp("crosslane", "crosslane", "run", "main.cu")' | tee script.py >train.py
mkdir out; printf 'main: main.cu\n\tnvcc $< -o $@\n' >Makefile
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(reader CUDA)
add_executable(main main.cu)
enable_testing()
add_test(main main)
END
"""
ADDITIONS = {
    "checker.md": "crosslane build main.cu -o built-program",
    "install.md": """mkdir -p crosslane-0/bin; ln -s "$(command -v crosslane)" crosslane-0/bin
        tar cf crosslane-0-linux-x86_64.tar.xz crosslane-0; rm -r crosslane-0""",
    "library.md": """cp examples/library/add.c .
        echo '__global__ void saxpy(float a, const float *x, float *y) { *y += a * *x; }' >saxpy.cu
        crosslane launch add.c add zeros:32768:x.npy zeros:32768:y.npy zeros:32768""",
    "reports.md": """touch known.txt; crosslane build main.cu -o solver; mkdir build
        echo "add_test(solver $PWD/solver)" >build/CTestTestfile.cmake""",
    "tenstorrent-host.md": "cp -r examples/tenstorrent/* .; cp vector_add.cpp host.cpp",
}


def can_run(line: str) -> bool:
    command = line.split("#")[0]
    lacks_tool = any(
        re.search(sign, command) and not shutil.which(tool) for sign, tool in OPTIONAL_TOOLS.items()
    )
    if lacks_tool or re.match(NOT_RUN, command):
        print(f"skipped: {command}")
        return False
    return bool(command)


def run_page(page: Path, folder: Path) -> bool:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    scripts = ["\n".join(filter(can_run, block.splitlines())) for block in blocks]
    if not any(scripts):
        return True
    shutil.copytree(ROOT / "examples", folder / "examples")
    for script in filter(None, [PROJECT + ADDITIONS.get(page.name, ""), *scripts]):
        run = subprocess.run(
            ["sh", "-exc", script],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if run.returncode != 0:
            print(f"{page.name} failed:\n{run.stderr[-3000:].decode(errors='replace')}")
            return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True)
    os.environ |= {
        "PATH": f"{parser.parse_args().prefix}/bin:{os.environ['PATH']}",
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
    }
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CROSSLANE_CACHE_DIR"] = f"{temporary}/cache"
        pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        passes = [run_page(page, Path(temporary, page.stem)) for page in pages]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())

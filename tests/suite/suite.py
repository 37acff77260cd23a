#!/usr/bin/env python3
"""Runs the tests that every device must pass, or checks the PTX of their kernels."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
CLI = TESTS.parent / "bin/crosslane"
SKIPPED = 77
PATIENCE_SECONDS = 120

Command = Sequence[str | Path]
# A name, and what runs it. That gives None for a pass, or else what went wrong.
Case = tuple[str, Callable[[], str | None]]


class SkipError(Exception):
    """The test says that it cannot run here."""


def attempt(command: Command, seconds: int = PATIENCE_SECONDS) -> tuple[str | None, str]:
    """What went wrong, if anything, and the standard output."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        return f"it did not end in {seconds} s", ""
    if done.returncode == SKIPPED or "[  SKIPPED ]" in done.stdout:
        raise SkipError
    problem = f"status {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return None if done.returncode == 0 else problem, done.stdout


def run(command: Command, seconds: int = PATIENCE_SECONDS) -> str | None:
    return attempt(command, seconds)[0]


def header_of(source: Path, key: str) -> list[str]:
    """The words of a line such as `// options: ...`."""
    match = re.search(rf"^// {key}: (.*)", source.read_text(), re.MULTILINE)
    return match[1].split() if match else []


def programs() -> list[Path]:
    return sorted(p for p in TESTS.glob("programs/*/*") if p.suffix in (".cu", ".hip"))


def run_program(source: Path, device: str) -> str | None:
    if device.startswith("nvidia") and header_of(source, "not on a GPU"):
        raise SkipError
    # One GPU, named twice, stands in for two.
    several = device == "nvidia" and header_of(source, "several devices")
    devices = ["--device", "nvidia:0,0"] if several else []
    return run([CLI, "run", *devices, *header_of(source, "options"), source])


def google_tests(program: Path, pattern: str) -> Iterator[Case]:
    """Each gets a process, since a GPU's fault lasts as long as that."""
    suite = ""
    for line in attempt([program, "--gtest_list_tests", f"--gtest_filter={pattern}"])[1].split(
        "\n"
    ):
        word = line.partition("#")[0].strip()
        if not line.startswith(" "):
            suite = word
        else:
            yield suite + word, partial(run, [program, f"--gtest_filter={suite}{word}"])


def device_cases(device: str, kernels: int) -> Iterator[Case]:
    for source in programs():
        yield f"{source.parent.name}/{source.name}", partial(run_program, source, device)
    yield from google_tests(TESTS / "opencl-tests", "*")
    yield from google_tests(TESTS / "library-tests", "*")
    # The others build programs from the checkout.
    yield from google_tests(TESTS / "metal-host-tests", "-MetalCppPrograms.*")
    if device != "reference":
        options = ["--gpu"] if device.startswith("nvidia") else []
        command: Command = [TESTS / "crosslane-differential", "--count", str(kernels), *options]
        yield f"{kernels} generated kernels", partial(run, command, PATIENCE_SECONDS + kernels)


def check_ptx(source: Path, assembler: str | None) -> str | None:
    if "64" in header_of(source, "options"):
        raise SkipError
    problem, text = attempt([CLI, "inspect", "--ptx", *header_of(source, "options"), source])
    if problem or ".entry" not in text:
        return problem or "it has no entry"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "module.ptx"
        for module in text.split("\n.version")[1:] if assembler else []:
            file.write_text(".version" + module)
            problem = problem or run([str(assembler), "-arch=sm_90", file, "-o", os.devnull])
    return problem


def ptx_cases(assembler: str | None) -> Iterator[Case]:
    patterns = ("bench/kernels/*.cl", "bench/twins/*.metal", "shaders/*.metal")
    for source in [*programs(), *(file for each in patterns for file in sorted(TESTS.glob(each)))]:
        if source.name != "expect.metal" and re.search(
            r"__global__|kernel|expect", source.read_text()
        ):
            yield f"{source.parent.name}/{source.name}", partial(check_ptx, source, assembler)


def judge(case: Case) -> str:
    name, perform = case
    try:
        problem = perform()
    except SkipError:
        print(f"skipped {name}", flush=True)
        return "skipped"
    if problem:
        print(f"FAILED {name}: {problem}", flush=True)
    return "failed" if problem else "passed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", help="a device; or ptx, or ptxas to assemble that too")
    parser.add_argument("--only", default="", metavar="REGEX", help="the tests with such names")
    parser.add_argument("--kernels", type=int, default=300, help="how many to generate")
    options = parser.parse_args()
    if options.what in ("ptx", "ptxas"):
        assembler = shutil.which("ptxas") if options.what == "ptxas" else None
        if options.what == "ptxas" and not assembler:
            print("skipped, as ptxas is not installed")
            return SKIPPED
        cases = ptx_cases(assembler)
    else:
        listing = attempt([CLI, "devices"])[1]
        if obstacle := re.search(
            rf"^{re.escape(options.what)}\S* \(not usable\)\n(.*)", listing, re.MULTILINE
        ):
            print(f"skipped, as {obstacle[1].strip()}")
            return SKIPPED
        os.environ["CROSSLANE_DEVICE"] = options.what
        os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(
            [
                str(TESTS.parent / "lib/crosslane/toolkit/lib64"),
                *os.environ.get("LD_LIBRARY_PATH", "").split(),
            ]
        )
        cases = device_cases(options.what, options.kernels)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(
            pool.map(judge, (case for case in cases if re.search(options.only, case[0])))
        )
    print(", ".join(f"{verdicts.count(each)} {each}" for each in ("passed", "skipped", "failed")))
    return 0 if verdicts and "failed" not in verdicts else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Runs the fuzzers, each from seeds that are cut out of the project's own files."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def found(pattern: bytes, *globs: str) -> Iterator[bytes]:
    for glob in globs:
        for file in ROOT.glob(glob):
            yield from re.findall(pattern, file.read_bytes(), re.DOTALL)


def containers() -> Iterator[bytes]:
    for container in found(rb"\x89XLANE.*", "tests/formats/version*/*"):
        yield container
        yield from re.findall(rb'\{"[ -~]*\}', container)
    yield from found(rb"// crosslane-container \w*", "tests/formats/version*/*.ptx")


def ptx() -> Iterator[bytes]:
    texts = found(rb'"([{@a-z][^"\n]*%\d[^"\n]*)"', "tests/programs/**/*.cu", "sdk/**/*.h")
    for text in texts:
        for types in b"\x00\x55\xaa\xff\x10":
            yield bytes([types]) + re.sub(rb"%(?=\d)", b"$", text).replace(b"%%", b"%")
    rows = found(rb'\{"([a-z0-9 ]+)", ', "src/ir/ptx/*.cpp")
    for opcode in b" ".join(rows).split():
        for suffix in (b".b32", b".s32", b".rn.f32"):
            yield b"\0" + opcode + suffix + b" $0, $2, $3;"


def vsm() -> Iterator[bytes]:
    yield from found(rb".+", "examples/**/*.vsm")
    for text in found(rb"[a-z][^\"\n]*\$[^\"\n]*", "tests/mncore/**/*.cpp"):
        yield text.replace(b"\\n", b"\n")


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "container": containers,
    "flags": lambda: found(rb"`(-[^`\n]*)`", "docs/cli.md"),
    "metal": lambda: found(rb"(?:kernel|template)[^#]{1,400}", "tests/**/*.metal"),
    "ptx": ptx,
    "vsm": vsm,
}

# The words in these files' strings make each fuzzer's dictionary.
PARSERS = {
    "container": "ir/Signature*.cpp",
    "flags": "cli/drivers/*.cpp",
    "metal": "frontend/metal/TokenRewriter.cpp",
    "ptx": "ir/ptx/*.cpp",
    "vsm": "device/mncore/vsm/*.cpp",
}


def dictionary(name: str) -> bytes:
    strings = b" ".join(found(rb'"([^"\n]*)"', f"src/{PARSERS[name]}"))
    prefixes = (b"", b".") if name == "ptx" else (b"",)
    words = sorted(set(re.findall(rb"[\w$-]{2,40}", strings)))
    return b"".join(b'"%s%s"\n' % (prefix, word) for word in words for prefix in prefixes)


def fuzz(name: str, tree: Path, seconds: int) -> bool:
    folder = tree / "fuzz" / name
    for part in ("corpus", "empty"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(SEEDS[name]()):
        (folder / f"corpus/seed-{index}").write_bytes(seed)
    (folder / "words.dict").write_bytes(dictionary(name))
    command = [
        *(str(tree / f"prefix/tests/fuzz-{name}"), str(folder / "corpus"), "-seed=1"),
        *(
            f"-max_total_time={seconds}",
            "-timeout=10",
            "-len_control=20",
            "-max_len=4096",
            "-close_fd_mask=3",
        ),
        *("-print_final_stats=1", f"-artifact_prefix={folder}/", f"-dict={folder}/words.dict"),
    ]
    log = folder / "log.txt"
    with log.open("wb") as file:
        run = subprocess.run(command, cwd=folder / "empty", stderr=file, check=False)
    inputs = re.findall(rb"number_of_executed_units: (\d+)", log.read_bytes())
    print(f"{name}: {int(inputs[0])} inputs" if run.returncode == 0 else f"{name} failed: {log}")
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("tree", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=int, default=600, help="for each fuzzer")
    parser.add_argument("--only", choices=SEEDS, nargs="+", default=list(SEEDS))
    options = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passes = pool.map(lambda name: fuzz(name, options.tree, options.seconds), options.only)
        return 0 if all(list(passes)) else 1


if __name__ == "__main__":
    sys.exit(main())

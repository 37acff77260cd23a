"""Where Crosslane's files are."""

from pathlib import Path

PREFIX = Path(__file__).resolve().parents[4]
COMMAND = PREFIX / "bin/crosslane"
TOOLKIT_HEADERS = PREFIX / "lib/crosslane/toolkit/include"


def is_our_library(path: str) -> bool:
    return Path(path).resolve().name.startswith("libcrosslane")


def is_core_library(path: str) -> bool:
    return Path(path).name == "libcrosslane.so"


def is_compiler_library(path: str) -> bool:
    return Path(path).name == "libcrosslane-compiler.so"

"""Where results go. Only local files are supported."""

import os
from pathlib import Path


def path(target: str | os.PathLike[str]) -> Path:
    if "://" in os.fspath(target):
        raise ValueError(f"Crosslane's mlsdk stores only local files, and not {target}")
    return Path(target)

"""Asks `crosslane check` about a program."""

import json
from dataclasses import dataclass
from pathlib import Path

from processes import PREFIX, Command, Ending, run


@dataclass(frozen=True)
class Finding:
    kind: str
    is_error: bool
    lines: frozenset[int]


@dataclass(frozen=True)
class Report:
    findings: frozenset[Finding]
    ending: Ending


def check(arguments: Command, folder: Path, patience: int) -> Report:
    file = folder / "findings.json"
    command = [PREFIX / "bin/crosslane", "check", "--json", file, *arguments]
    # Mutants would only crowd the user's cache.
    ending = run(command, folder, {"CROSSLANE_CACHE_DIR": str(folder.parent / "cache")}, patience)
    text = file.read_text() if file.exists() else ""
    findings = frozenset(
        Finding(
            each["kind"],
            each["severity"] == "error",
            frozenset(location["line"] for location in each["locations"]),
        )
        for each in (json.loads(text)["findings"] if text else [])
    )
    return Report(findings, ending)

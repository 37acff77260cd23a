"""What gets timed: Crosslane, its CUDA twins, the native loops of the roofline, and the peers."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from programs import PREFIX, WORKER, Command, ProgramError, output_of


@dataclass(frozen=True)
class Contender:
    name: str
    environment: Mapping[str, str] = field(default_factory=dict, compare=False)

    def with_variables(self, **variables: str) -> "Contender":
        return replace(self, environment={**self.environment, **variables})

    def ask_worker(self, arguments: Command, threads: int) -> list[dict[str, float]]:
        output = output_of([WORKER, *arguments], self.environment, threads)
        return [json.loads(line) for line in output.splitlines()]


CROSSLANE = Contender("crosslane", {"OCL_ICD_VENDORS": str(PREFIX / "lib/libcrosslane-opencl.so")})
CUDA = Contender("cuda")
ROOFLINE = Contender("roofline")
OURS = [CROSSLANE, CUDA, ROOFLINE]

# The peers that a run should have, by a part of the platform's name.
EXPECTED_PEERS = {"Intel": "Intel's CPU runtime", "Portable Computing Language": "PoCL"}


def registered_drivers(prefixes: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    """A name and an ICD file for each driver in the prefixes, and then for the system's."""
    for prefix in prefixes:
        files = sorted(prefix.resolve().glob("etc/OpenCL/vendors/*.icd"))
        if not files:
            print(f"Skipped {prefix}: it has no etc/OpenCL/vendors/*.icd")
        folder = prefix.resolve().name
        for file in files:
            yield folder if len(files) == 1 else f"{folder}-{file.stem}", file
    for file in sorted(Path("/etc/OpenCL/vendors").glob("*.icd")):
        yield f"system-{file.stem}", file


def installed_peers(prefixes: Iterable[Path]) -> Iterator[Contender]:
    for name, file in registered_drivers(prefixes):
        driver = file.read_bytes()
        if b"libcrosslane" in driver:
            continue
        peer = Contender(name, {"OCL_ICD_VENDORS": str(file)})
        yield peer
        if b"libintelocl" in driver:
            yield replace(peer, name=f"{name}-16").with_variables(
                CL_CONFIG_CPU_VECTORIZER_MODE="16"
            )


def describe_working(peers: Iterable[Contender]) -> dict[Contender, str]:
    """The platform's name and version, for each of the peers that has a CPU device."""
    descriptions = {}
    for peer in peers:
        try:
            descriptions[peer] = output_of([WORKER, "describe"], peer.environment).strip()
        except ProgramError as error:
            print(f"Skipped {peer.name}: {str(error).splitlines()[-1]}")
    return descriptions


def report_missing_peers(descriptions: Iterable[str]) -> None:
    known = " ".join(descriptions)
    for mark, title in EXPECTED_PEERS.items():
        if mark not in known:
            print(f"Skipped {title}: not found; give its prefix with --peer")

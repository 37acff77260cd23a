"""What gets timed: Crosslane, its CUDA twins, the native loops of the roofline, and the peers."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from processor import processor_facts, widest_vectors
from programs import PREFIX, WORKER, Command, ProgramError, output_of


@dataclass(frozen=True)
class Contender:
    name: str
    environment: Mapping[str, str] = field(default_factory=dict, compare=False)
    # The start of the worker's command line, for a tool that runs it.
    launcher: Command = field(default=(), compare=False)

    def with_variables(self, **variables: str) -> "Contender":
        return replace(self, environment={**self.environment, **variables})

    def ask_worker(self, arguments: Command, threads: int) -> list[dict[str, float]]:
        output = output_of([*self.launcher, WORKER, *arguments], self.environment, threads)
        # Oclgrind prints its counts there too.
        return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def opencl_contender(name: str, driver: Path | str) -> Contender:
    """Sees that driver alone. Loaders read their variables differently, so it gets ours."""
    folders = [str(PREFIX / "lib/crosslane/toolkit/opencl/lib"), os.environ.get("LD_LIBRARY_PATH")]
    variables = {"OCL_ICD_VENDORS": str(driver), "OCL_ICD_FILENAMES": ""}
    return Contender(name, variables | {"LD_LIBRARY_PATH": ":".join(filter(None, folders))})


CROSSLANE = opencl_contender("crosslane", PREFIX / "lib/libcrosslane-opencl.so")
CUDA = Contender("cuda")
METAL = Contender("metal")
ROOFLINE = Contender("roofline")
OURS = [CROSSLANE, CUDA, ROOFLINE]

# The peers that a run should have, by a part of the platform's name.
EXPECTED_PEERS = {"Intel": "Intel's CPU runtime", "Portable Computing Language": "PoCL"}
INTEL_TARGETS = {"avx512f": "icelake-server", "avx2": "core-avx2"}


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


def intel_contenders(peer: Contender) -> list[Contender]:
    # On a rival's processor that it does not know, it would make SSE code, some of it wrong.
    if processor_facts().get("vendor_id") != "GenuineIntel" and (vectors := widest_vectors()):
        peer = peer.with_variables(CL_CONFIG_CPU_TARGET_ARCH=INTEL_TARGETS[vectors])
    wide = peer.with_variables(CL_CONFIG_CPU_VECTORIZER_MODE="16")
    return [peer, replace(wide, name=f"{peer.name}-16")]


def installed_peers(prefixes: Iterable[Path]) -> Iterator[Contender]:
    for name, file in registered_drivers(prefixes):
        driver = file.read_bytes()
        if b"libcrosslane" in driver:
            continue
        peer = opencl_contender(name, file)
        yield from intel_contenders(peer) if b"libintelocl" in driver else [peer]


def describe_working(peers: Iterable[Contender]) -> dict[Contender, str]:
    """The platform's name and version, for each of the peers that has a CPU device."""
    descriptions = {}
    for peer in peers:
        try:
            descriptions[peer] = output_of([WORKER, "describe"], peer.environment).strip()
        except ProgramError as error:
            print(f"Skipped {peer.name}: {str(error).splitlines()[-1]}")
    return descriptions


def require_own_platform() -> None:
    found = output_of([WORKER, "describe"], CROSSLANE.environment).strip()
    if not found.startswith("Crosslane"):
        raise ProgramError(f"the OpenCL loader offers {found} in Crosslane's place")


def report_missing_peers(descriptions: Iterable[str]) -> None:
    known = " ".join(descriptions)
    for mark, title in EXPECTED_PEERS.items():
        if mark not in known:
            print(f"Skipped {title}: not found; give its prefix with --peer")

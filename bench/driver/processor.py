"""What Linux says of the processor."""

from pathlib import Path


def processor_facts() -> dict[str, str]:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return {key.strip(): value for key, _, value in (line.partition(": ") for line in lines)}


def widest_vectors() -> str | None:
    flags = processor_facts().get("flags", "").split()
    return next((flag for flag in ("avx512f", "avx2") if flag in flags), None)

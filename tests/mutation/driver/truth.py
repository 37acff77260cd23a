"""What a judge that shares no code with the checker knows of a program."""

from dataclasses import dataclass, field

# Faults go by the names of the checker's kinds.
OUT_OF_BOUNDS = "out-of-bounds"
RACE = "race"
UNINITIALIZED = "uninitialized"


@dataclass
class Truth:
    faults: set[str] = field(default_factory=set)
    # Those of the faults for which a warning is enough.
    mild: set[str] = field(default_factory=set)
    # Stands for what the program computed. None if the judge did not get to the end.
    result: str | None = None

"""The model's values and arrays, which keep every access and notice every fault."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from truth import OUT_OF_BOUNDS, RACE, UNINITIALIZED

WARP_SIZE = 32

# None is unset, and so is whatever is computed from it.
Value = int | None


class Moment(NamedTuple):
    """A thread, and how many barriers of each kind it has passed."""

    block: int
    thread: int
    barriers: int
    warp_barriers: int

    def shares_warp_with(self, other: "Moment") -> bool:
        return self.block == other.block and self.thread // WARP_SIZE == other.thread // WARP_SIZE

    def is_ordered_with(self, other: "Moment") -> bool:
        if self.block != other.block:
            return False
        if self.thread == other.thread or self.barriers != other.barriers:
            return True
        return self.shares_warp_with(other) and self.warp_barriers != other.warp_barriers


class Access(NamedTuple):
    moment: Moment
    manner: str
    value: Value = None


# The earlier manners with which each one conflicts.
CONFLICTS = {
    "read": ["write", "atomic"],
    "write": ["read", "write", "atomic"],
    "atomic": ["read", "write"],
}


@dataclass
class Faults:
    grave: set[str] = field(default_factory=set)
    # Races within a warp or between writes of one value, and unset values that only the host uses.
    mild: set[str] = field(default_factory=set)


@dataclass
class Array:
    faults: Faults
    values: list[Value]
    bits: int = 32
    is_global: bool = False
    history: dict[tuple[int, str], set[Access]] = field(default_factory=lambda: defaultdict(set))

    def read(self, index: Value, moment: Moment) -> Value:
        place = self.visit(index, Access(moment, "read"))
        return 0 if place is None else self.values[place]

    def write(self, index: Value, value: Value, moment: Moment) -> None:
        value = None if value is None else value % (1 << self.bits)
        self.store(self.visit(index, Access(moment, "write", value)), value)

    def store(self, place: int | None, value: Value) -> None:
        if place is None:
            return
        if value is None and self.is_global:
            self.faults.grave.add(UNINITIALIZED)
        self.values[place] = value

    def visit(self, index: Value, access: Access) -> int | None:
        """Gives the index if it is a good one."""
        if index is None or not 0 <= index < len(self.values):
            self.faults.grave.add(UNINITIALIZED if index is None else OUT_OF_BOUNDS)
            return None
        for manner in CONFLICTS[access.manner]:
            for earlier in self.history[index, manner]:
                if not access.moment.is_ordered_with(earlier.moment):
                    is_same = manner == access.manner and earlier.value == access.value
                    is_mild = is_same or access.moment.shares_warp_with(earlier.moment)
                    (self.faults.mild if is_mild else self.faults.grave).add(RACE)
        self.history[index, access.manner].add(access)
        return index

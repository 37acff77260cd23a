"""One run of the benchmarks: who takes part, and the best times so far."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from contenders import CROSSLANE, CUDA, METAL, OURS, Contender
from programs import ProgramError

# Takes one measurement of a contender, and gives seconds by what was measured.
Measurement = Callable[[Contender], Mapping[str, float]]


@dataclass
class Contest:
    threads: int
    rounds: int
    scratch: Path
    # Those that are run. Peers whose times were loaded are not among them.
    running: list[Contender] = field(default_factory=list)
    # Each peer's platform and version, by its name.
    peers: dict[str, str] = field(default_factory=dict)
    # By contender, and then by what was measured.
    seconds: dict[str, dict[str, float]] = field(default_factory=dict)
    crosslane_failed: bool = False

    @property
    def running_platforms(self) -> list[Contender]:
        return [each for each in self.running if each == CROSSLANE or each not in OURS]

    @property
    def platform_names(self) -> list[str]:
        return [CROSSLANE.name, *self.peers]

    @property
    def thread_counts(self) -> list[int]:
        """Those at which scaling is measured: one, two and all."""
        return sorted({1, min(2, self.threads), self.threads})

    def take_turns(self, entries: Sequence[tuple[Contender, Measurement]]) -> None:
        """Goes round the entries, so that a busy spell of the machine does not fall on one alone.

        An entry that fails is reported, and keeps no time from any round.
        """
        results: dict[int, list[Mapping[str, float]]] = {i: [] for i in range(len(entries))}
        for _ in range(self.rounds):
            for index in list(results):
                contender, measure = entries[index]
                try:
                    results[index].append(measure(contender))
                except ProgramError as error:
                    print(f"{contender.name}: {error}", file=sys.stderr)
                    self.crosslane_failed |= contender in (CROSSLANE, CUDA, METAL)
                    del results[index]
        for index, rounds in results.items():
            best = {key: min(times[key] for times in rounds) for key in rounds[0]}
            self.seconds.setdefault(entries[index][0].name, {}).update(best)

    def time(self, name: str, key: str) -> float | None:
        return self.seconds.get(name, {}).get(key)

    def best_peer_time(self, key: str) -> float | None:
        return min(known(self.time(peer, key) for peer in self.peers), default=None)

    def speed(self, name: str, key: str) -> float | None:
        """Relative to the best peer: above 1 is faster."""
        return quotient(self.best_peer_time(key), self.time(name, key))

    def save(self, file: Path) -> None:
        figures = {"threads": self.threads, "peers": self.peers, "seconds": self.seconds}
        file.write_text(json.dumps(figures, indent=1) + "\n")

    def load_peers(self, file: Path) -> None:
        """Takes the peers' times and the roofline from a saved run."""
        try:
            figures = json.loads(file.read_bytes())
            threads, self.peers, self.seconds = (
                figures[k] for k in ("threads", "peers", "seconds")
            )
        except (ValueError, KeyError, TypeError) as error:
            raise ProgramError(f"{file} was not written by --save: {error}") from error
        if threads != self.threads:
            raise ProgramError(f"{file} has times for {threads} threads, not {self.threads}")
        for ours in (CROSSLANE, CUDA):
            self.seconds.pop(ours.name, None)


def known(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None]


def quotient(dividend: float | None, divisor: float | None) -> float | None:
    return None if dividend is None or divisor is None else dividend / divisor

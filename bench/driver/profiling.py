"""What `crosslane profile` costs: counting beside Oclgrind's, and timing beside a plain run."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from checking import TIMED_SCALE, measure, measure_warm
from contenders import CROSSLANE, Contender
from contest import Contest, quotient
from programs import CLI
from tables import Column, print_table

COUNTER = replace(CROSSLANE, name="count", launcher=[CLI, "profile", "--count-only", "--sample=0"])
TIMER = replace(CROSSLANE, name="time", launcher=[CLI, "profile", "--time-only"])
OCLGRIND = Contender("oclgrind", launcher=["oclgrind", "--inst-counts"])


def compare(contest: Contest, names: Sequence[str]) -> None:
    has_oclgrind = shutil.which("oclgrind") is not None
    if not has_oclgrind:
        print("Skipped Oclgrind: it is not in PATH")
    oclgrind = OCLGRIND.with_variables(OCLGRIND_NUM_THREADS=str(contest.threads))
    seconds: dict[tuple[Contender, str], float] = {}

    def keep_best(contender: Contender, name: str, figures: dict[str, float]) -> None:
        if figures:
            time = figures["seconds"]
            seconds[contender, name] = min(time, seconds.get((contender, name), time))

    for name in names:
        keep_best(COUNTER, name, measure_warm(contest, COUNTER, name, TIMED_SCALE))
        if has_oclgrind:
            keep_best(OCLGRIND, name, measure(contest, oclgrind, name, TIMED_SCALE, "--once"))
        for _ in range(contest.rounds):
            for contender in (CROSSLANE, TIMER):
                keep_best(contender, name, measure(contest, contender, name, 1))

    def milliseconds(contender: Contender, name: str) -> float | None:
        return quotient(seconds.get((contender, name)), 1e-3)

    def ratio(slower: Contender, faster: Contender, name: str) -> float | None:
        return quotient(milliseconds(slower, name), milliseconds(faster, name))

    over_counter = f"Oclgrind's time over the counter's, at 1/{1 / TIMED_SCALE:.0f} of the work"
    over_plain = "the time with the timeline over that without, at the full work"
    columns = [
        Column("count", partial(milliseconds, COUNTER)),
        Column("oclgrind", partial(milliseconds, OCLGRIND), ".0f"),
        Column("ratio", partial(ratio, OCLGRIND, COUNTER), ".0f", True, over_counter),
        Column("plain", partial(milliseconds, CROSSLANE)),
        Column("timed", partial(ratio, TIMER, CROSSLANE), ".3f", True, over_plain),
    ]
    print_table("milliseconds", {name: name for name in names}, columns)

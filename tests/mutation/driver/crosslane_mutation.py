#!/usr/bin/env python3
"""Plants bugs in kernels, and counts how many of the real ones `crosslane check` finds."""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import oclgrind
from checker import Report
from mutants import MUTATIONS, Mutant, mutants_of
from subjects import BENCHMARKS, GENERATED, Benchmark, Generated, Subject, subject_named
from truth import Truth
from verdicts import Verdict, verdict_on

LEAST_SHARE = 0.99
USUAL_GENERATED = 40
SKIPPED = 77


@dataclass(frozen=True)
class Outcome:
    subject: Subject
    mutant: Mutant
    verdict: Verdict


def kernel_or_mutant(text: str) -> str:
    kernel = text.partition("/")[0]
    if kernel not in BENCHMARKS and not re.fullmatch(rf"{GENERATED}\d+", kernel):
        raise argparse.ArgumentTypeError(f"'{kernel}' is neither a benchmark nor {GENERATED}N")
    return text


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="crosslane-mutation", description=__doc__)
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        type=kernel_or_mutant,
        help=f"kernels, or single mutants to show in full (default: all benchmarks, and "
        f"{USUAL_GENERATED} generated kernels)",
    )
    add("--generated", type=positive, metavar="N", help="takes the first N generated kernels")
    add("--seed", type=int, default=1, help="fixes the generated kernels and all mutants")
    add("--each", type=positive, default=4, help="mutants of a kernel in each way (default: 4)")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="runs at once")
    add(
        "--patience", type=positive, default=60, help="seconds until a run is stopped (default: 60)"
    )
    add("--keep", type=Path, metavar="FOLDER", help="leaves the sources and JSON reports there")
    options = parser.parse_args()
    if not options.names and not options.generated:
        options.names, options.generated = BENCHMARKS, USUAL_GENERATED
    options.names = options.names + [f"{GENERATED}{n + 1}" for n in range(options.generated or 0)]
    return options


@dataclass
class Campaign:
    options: argparse.Namespace
    scratch: Path
    has_failed: bool = False
    has_skipped: bool = False

    def examine(self, subject: Subject, name: str, source: str) -> tuple[Truth, Report]:
        folder = self.scratch / name.replace("/", ".")
        folder.mkdir(parents=True, exist_ok=True)
        return subject.examine(source, folder, self.options.patience)

    def fail(self, message: str) -> None:
        print(f"FAIL {message}", flush=True)
        self.has_failed = True

    def mutants_named(self, name: str, subject: Subject) -> list[Mutant]:
        mutate = partial(mutants_of, subject.name, subject.source, self.options.seed)
        if name == subject.name:
            return list(mutate(self.options.each))
        mutants = [each for each in mutate(None) if each.name == name]
        if not mutants:
            self.fail(f"{name}: there is no such mutant")
        return mutants

    def try_kernel(self, name: str) -> list[Outcome]:
        subject = subject_named(name.partition("/")[0], self.options.seed)
        original = truth, report = self.examine(subject, subject.name, subject.source)
        if any(each.is_error for each in report.findings):
            self.fail(f"{subject.name}: the original gets an error\n{report.ending.errors}")
        elif not subject.ran_rightly(truth, report):
            self.fail(f"{subject.name}: the original does not run rightly\n{report.ending.errors}")
        elif isinstance(subject, Benchmark) and not oclgrind.is_installed():
            self.has_skipped = True
        else:
            if truth.faults or truth.result is None:
                print(
                    f"note {subject.name}: on the original, {describe(truth, report)}", flush=True
                )
            mutants = self.mutants_named(name, subject)
            return [self.try_mutant(subject, original, each) for each in mutants]
        return []

    def try_mutant(
        self, subject: Subject, original: tuple[Truth, Report], mutant: Mutant
    ) -> Outcome:
        truth, report = self.examine(subject, mutant.name, mutant.source)
        verdict = verdict_on(mutant.mutation, original, (truth, report))
        lines = [f"{verdict.value} {mutant.name}: {mutant.change}", f"  {describe(truth, report)}"]
        if mutant.name in self.options.names:
            print("\n".join([*lines, report.ending.errors]), flush=True)
        elif verdict in (Verdict.MISSED, Verdict.DISPUTED, Verdict.UNDECIDED):
            lines.append(f"  {sys.argv[0]} --seed {self.options.seed} {mutant.name}")
            print("\n".join(lines), flush=True)
        # The model is exact, where Oclgrind overlooks some faults.
        if verdict == Verdict.DISPUTED and isinstance(subject, Generated):
            self.fail(f"{mutant.name}: a mutant without a fault gets an error")
        return Outcome(subject, mutant, verdict)


def describe(truth: Truth, report: Report) -> str:
    found = {f"{each.kind} ({'error' if each.is_error else 'warning'})" for each in report.findings}
    judge = ", ".join(sorted(truth.faults)) or "no fault"
    unfinished = " and does not finish" if truth.result is None else ""
    checker = ", ".join(sorted(found)) or "nothing"
    return f"the judge sees {judge}{unfinished}; the checker reports {checker}"


def table_of(outcomes: Sequence[Outcome]) -> Iterator[str]:
    rows = {
        f"{family} {mutation.name}": Counter(
            each.verdict
            for each in outcomes
            if each.subject.family == family and each.mutant.mutation == mutation
        )
        for family in (Benchmark.family, Generated.family)
        for mutation in MUTATIONS
    }
    rows["all"] = Counter(each.verdict for each in outcomes)
    width = max(map(len, rows))
    yield " " * width + "".join(
        f"{title:>11}" for title in ["mutants", *(v.value for v in Verdict)]
    )
    for label, counts in rows.items():
        if counts:
            figures = [counts.total(), *(counts[verdict] for verdict in Verdict)]
            yield label.ljust(width) + "".join(f"{figure:11}" for figure in figures)


def summarise(campaign: Campaign, outcomes: Sequence[Outcome]) -> None:
    print("", *table_of(outcomes), "", sep="\n")
    counts = Counter(each.verdict for each in outcomes)
    errors, warnings = counts[Verdict.ERROR], counts[Verdict.WARNING]
    faulty = errors + warnings + counts[Verdict.MISSED]
    if faulty == 0:
        print("No mutant is known to be faulty, so there is no share to report")
        campaign.has_skipped = True
        return
    share = (errors + warnings) / faulty
    print(
        f"Caught {errors + warnings} of {faulty} faulty mutants ({share:.1%}): "
        f"{errors} as errors ({errors / faulty:.1%}) and {warnings} as warnings"
    )
    if share < LEAST_SHARE:
        campaign.fail(f"that is less than {LEAST_SHARE:.0%}")


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as jobs:
        campaign = Campaign(options, (options.keep or Path(scratch)).resolve())
        outcomes = [each for some in jobs.map(campaign.try_kernel, options.names) for each in some]
    if campaign.has_skipped:
        print("Skipped the benchmarks' mutants: Oclgrind, which judges them, is not in PATH")
    if outcomes:
        summarise(campaign, outcomes)
    return 1 if campaign.has_failed else SKIPPED if campaign.has_skipped else 0


if __name__ == "__main__":
    sys.exit(main())

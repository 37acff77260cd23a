"""Sets the checker's report on a mutant against the truth."""

from enum import Enum

from checker import Report
from mutants import Mutation
from truth import Truth


class Verdict(Enum):
    # The mutant is faulty.
    ERROR = "error"
    WARNING = "warning"
    MISSED = "missed"
    # The judge ran it to the end, and saw no fault.
    HARMLESS = "harmless"
    DIFFERENT = "different"
    DISPUTED = "disputed"
    # The judge saw no fault, but failed or ran out of time.
    UNDECIDED = "undecided"


def verdict_on(
    mutation: Mutation, original: tuple[Truth, Report], mutant: tuple[Truth, Report]
) -> Verdict:
    """What either side also says of the original counts for nothing."""
    truth, report = mutant
    faults = truth.faults - original[0].faults
    findings = report.findings - original[1].findings
    if faults:
        fitting = faults & mutation.faults or mutation.faults
        if any(each.is_error and each.kind in fitting for each in findings):
            return Verdict.ERROR
        if fitting <= truth.mild and any(each.kind in fitting for each in findings):
            return Verdict.WARNING
        return Verdict.MISSED
    is_masked = any(each.is_error and each.kind in original[0].faults for each in findings)
    if truth.result is None or is_masked:
        return Verdict.UNDECIDED
    if any(each.is_error for each in findings):
        return Verdict.DISPUTED
    return Verdict.HARMLESS if truth.result == original[0].result else Verdict.DIFFERENT

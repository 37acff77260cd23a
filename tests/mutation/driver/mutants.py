"""Makes mutants of a CUDA or OpenCL source. Each differs from it in one place, within one line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from truth import OUT_OF_BOUNDS, RACE, UNINITIALIZED

# The start and end of some text, and what replaces it.
Edit = tuple[int, int, str]

TYPE = r"(?:unsigned(?: char| short)?|u?(?:char|int|long)|float[24]?|double|size_t|bool)"
ARRAY_DECLARATION = re.compile(rf"^ *(?:__\w+ )?{TYPE} \w+\[.*", re.MULTILINE)
# Mostly off by one, but also by a warp, and far enough to land in another object.
SHIFTS = ["+ 1", "+ 1", "- 1", "- 1", "+ 2", "+ 32", "- 32", "+ 4096"]


def drop_barrier(source: str, _: Random) -> Iterator[Edit]:
    for call in re.finditer(r"\b(?:barrier|__syncthreads|__syncwarp)\(\w*\)", source):
        yield *call.span(), ""


def subscripts(source: str) -> Iterator[tuple[int, int]]:
    opened = []
    for bracket in re.finditer(r"[][]", source):
        if bracket[0] == "[":
            opened.append(bracket.end())
        else:
            yield opened.pop(), bracket.start()


def shift_index(source: str, random: Random) -> Iterator[Edit]:
    declarations = [range(*line.span()) for line in ARRAY_DECLARATION.finditer(source)]
    for start, end in subscripts(source):
        if not any(start in declaration for declaration in declarations):
            yield start, end, f"({source[start:end]}) {random.choice(SHIFTS)}"


def drop_initialisation(source: str, _: Random) -> Iterator[Edit]:
    """A variable's first value, a store that fills a shared or private array, or a `cudaMemset`."""
    declaration = rf"^ *{TYPE} \w+(?:\[\w+\])*( = (?:(?!, \w+ =)[^;])*);"
    for variable in re.finditer(declaration, source, re.MULTILINE):
        if "\n" not in variable[1]:
            yield *variable.span(1), ""
    arrays = re.findall(r"(\w+)\[", "\n".join(ARRAY_DECLARATION.findall(source)))
    arrays += re.findall(r"__local \w+ \*(\w+)", source)
    for store in re.finditer(r"^ *((\w+)\[[^=\n]*\] = (.*));$", source, re.MULTILINE):
        if store[2] in arrays and f"{store[2]}[" not in store[3]:
            yield *store.span(1), ""
    for call in re.finditer(r"cudaMemset\(.*\)", source):
        yield *call.span(), ""


def make_atomic_plain(source: str, _: Random) -> Iterator[Edit]:
    pattern = r"(\w+ )?(\w+ = )?\batomic_?(?i:(add|inc|max))\(([^,\n]+?)(?:, (.*))?\);"
    for call in re.finditer(pattern, source):
        declared, result, operation, pointer, value = call.groups("")
        target = pointer[1:] if pointer.startswith("&") else f"{pointer}[0]"
        if operation.lower() == "max":
            plain = f"{target} = max({target}, {value});"
        else:
            plain = f"{target} += {value or 1};"
        if result:
            plain = f"{declared}{result}{target}; {plain}"
        yield *call.span(), f"{{ {plain} }}" if result and not declared else plain


@dataclass(frozen=True)
class Mutation:
    name: str
    edits: Callable[[str, Random], Iterator[Edit]]
    # What it can cause directly. A read that comes too early is a race, though it finds no value.
    faults: frozenset[str]


MUTATIONS = [
    Mutation("barrier", drop_barrier, frozenset({RACE})),
    Mutation("index", shift_index, frozenset({OUT_OF_BOUNDS, RACE, UNINITIALIZED})),
    Mutation("initialisation", drop_initialisation, frozenset({UNINITIALIZED})),
    Mutation("atomic", make_atomic_plain, frozenset({RACE})),
]


@dataclass(frozen=True)
class Mutant:
    name: str
    mutation: Mutation
    source: str
    # The line's number, and its text before and after.
    change: str


def mutants_of(name: str, source: str, seed: int, each: int | None) -> Iterator[Mutant]:
    """At most `each` for every mutation. A mutant's name does not depend on that."""
    uncommented = re.sub(r"//.*", lambda comment: " " * len(comment[0]), source)
    for mutation in MUTATIONS:
        random = Random(f"{seed} {name} {mutation.name}")
        edits = list(mutation.edits(uncommented, random))
        random.shuffle(edits)
        for number, (start, end, text) in enumerate(edits[:each], 1):
            mutated = source[:start] + text + source[end:]
            line = source.count("\n", 0, start)
            before, after = (each.splitlines()[line].strip() for each in (source, mutated))
            change = f"line {line + 1}: `{before}` becomes `{after}`"
            yield Mutant(f"{name}/{mutation.name}-{number}", mutation, mutated, change)

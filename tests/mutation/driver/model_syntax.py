"""Parses the generated kernels. Their expressions mean the same in Python, whose parser reads them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

BITS = {"unsigned char": 8, "unsigned short": 16, "unsigned": 32, "int": 32}
DECLARATION = re.compile(rf"(__shared__ )?({'|'.join(BITS)}) (\w+)(?:\[(\d+)\])?(?: = (.*))?")


@dataclass(frozen=True, eq=False)
class Declaration:
    name: str
    bits: int
    # None for a scalar.
    count: int | None
    is_shared: bool


@dataclass(frozen=True)
class Branch:
    condition: ast.expr
    repeats: bool
    body: list["Statement"] = field(default_factory=list)


Statement = Declaration | Branch | ast.stmt


def in_python(text: str) -> str:
    text = re.sub(r"\b(\d+)u\b", r"\1", text)
    return re.sub(r"\bin\b", "in_", text).replace("(&", "(").strip()


def parse_simple(text: str) -> list[Statement]:
    text = text.strip()
    if not (declaration := DECLARATION.fullmatch(text)):
        return [*ast.parse(in_python(text)).body]
    shared, kind, name, count, value = declaration.groups()
    declared = Declaration(name, BITS[kind], int(count) if count else None, bool(shared))
    return [declared, *parse_simple(f"{name} = {value}" if value else "")]


def parse_condition(text: str) -> ast.expr:
    return ast.parse(in_python(text), mode="eval").body


def parse_block(lines: Iterator[str]) -> list[Statement]:
    """Up to the closing brace. Scopes are merged, since no name hides another that is in use."""
    statements: list[Statement] = []
    for line in lines:
        text = line.partition("//")[0].strip()
        if text == "}":
            break
        if text == "{":
            statements += parse_block(lines)
        elif branch := re.fullmatch(r"if \((.*)\) \{", text):
            statements.append(Branch(parse_condition(branch[1]), False, parse_block(lines)))
        elif loop := re.fullmatch(r"for \((.*);(.*);(.*)\) \{", text):
            body = parse_block(lines) + parse_simple(loop[3])
            statements += [*parse_simple(loop[1]), Branch(parse_condition(loop[2]), True, body)]
        else:
            statements += [each for part in text.split(";") for each in parse_simple(part)]
    return statements


def parse_kernel(source: str) -> list[Statement]:
    return parse_block(iter(source[source.index("__global__") :].splitlines()[1:]))

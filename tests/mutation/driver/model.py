"""Runs a generated program one thread at a time, to learn what it computes and which faults it has."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from model_memory import Access, Array, Faults, Moment, Value
from model_syntax import Branch, Declaration, Statement, in_python, parse_kernel
from truth import UNINITIALIZED, Truth

WORD = 1 << 32

# Only values that are not negative, and fit a word, are divided, shifted or compared.
OPERATORS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Mod: operator.mod,
    ast.BitXor: operator.xor,
    ast.RShift: operator.rshift,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[[int, int], int]] = {"min": min, "max": max}
ATOMICS: dict[str, Callable[[int, int], int]] = {"atomicAdd": operator.add, "atomicMax": max}


def apply(function: Callable[[int, int], int], left: Value, right: Value) -> Value:
    return None if left is None or right is None else function(left, right)


def wrap(value: Value) -> Value:
    return apply(operator.mod, value, WORD)


@dataclass
class Thread:
    faults: Faults
    moment: Moment
    scalars: dict[str, Value]
    arrays: dict[str, Array]
    # The block's arrays.
    shared: dict[Declaration, Array]

    def evaluate(self, expression: ast.expr) -> Value:
        match expression:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) | ast.Attribute(ast.Name(name), "x"):
                return self.scalars[name]
            case ast.Subscript(ast.Name(name), index):
                return self.arrays[name].read(self.evaluate(index), self.moment)
            case ast.BinOp(left, sign, right):
                return apply(OPERATORS[type(sign)], self.evaluate(left), self.evaluate(right))
            case ast.Compare(left, [relation], [right]):
                return apply(OPERATORS[type(relation)], self.evaluate(left), self.evaluate(right))
            case ast.Call(ast.Name(name), [left, right]) if name in FUNCTIONS:
                return apply(FUNCTIONS[name], self.evaluate(left), self.evaluate(right))
            case ast.Call(ast.Name(name), [ast.Subscript(ast.Name(array), index), operand]):
                return self.update(self.arrays[array], index, ATOMICS[name], operand)
        raise ValueError(f"the model cannot evaluate {ast.unparse(expression)}")

    def update(
        self, array: Array, index: ast.expr, function: Callable[[int, int], int], operand: ast.expr
    ) -> Value:
        place = array.visit(self.evaluate(index), Access(self.moment, "atomic"))
        old = 0 if place is None else array.values[place]
        array.store(place, wrap(apply(function, old, self.evaluate(operand))))
        return old

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.scalars[name] = wrap(value)
            case ast.Subscript(ast.Name(name), index):
                self.arrays[name].write(self.evaluate(index), value, self.moment)

    def declare(self, declared: Declaration) -> None:
        if declared.count is None:
            self.scalars[declared.name] = None
            return
        array = Array(self.faults, [None] * declared.count, declared.bits)
        if declared.is_shared:
            array = self.shared.setdefault(declared, array)
        self.arrays[declared.name] = array

    def holds(self, condition: ast.expr) -> bool:
        value = self.evaluate(condition)
        if value is None:
            self.faults.grave.add(UNINITIALIZED)
        return bool(value)

    def run(self, statements: list[Statement]) -> Iterator[None]:
        """Pauses at each barrier, of either kind."""
        for statement in statements:
            match statement:
                case Declaration():
                    self.declare(statement)
                case Branch(condition, repeats, body):
                    while self.holds(condition):
                        yield from self.run(body)
                        if not repeats:
                            break
                case ast.Expr(ast.Call(ast.Name("__syncthreads"))):
                    yield
                    self.moment = self.moment._replace(barriers=self.moment.barriers + 1)
                case ast.Expr(ast.Call(ast.Name("__syncwarp"))):
                    yield
                    self.moment = self.moment._replace(warp_barriers=self.moment.warp_barriers + 1)
                case ast.Expr(call):
                    self.evaluate(call)
                case ast.Assign([target], value):
                    self.assign(target, self.evaluate(value))
                case ast.AugAssign(target, sign, value):
                    self.assign(target, self.evaluate(ast.BinOp(target, sign, value)))
                case _:
                    raise ValueError(f"the model cannot run {ast.unparse(statement)}")


def buffers_of(source: str, faults: Faults) -> dict[str, Array]:
    """As the host code leaves them for the kernel."""
    buffers = {}
    for name, count in re.findall(r"(\w+) = allocate\((\d+)\)", source):
        values: list[Value] = [0 if f"cudaMemset({name}," in source else None] * int(count)
        if f"fill<{count}>({name})" in source:
            values = [(i + 1) * 2654435761 % WORD >> 7 for i in range(int(count))]
        buffers[in_python(name)] = Array(faults, values, is_global=True)
    return buffers


def judge(source: str) -> Truth:
    faults = Faults()
    kernel, buffers = parse_kernel(source), buffers_of(source, faults)
    [(blocks, threads)] = [map(int, each) for each in re.findall(r"<<<(\d+), (\d+)>>>", source)]
    for block in range(blocks):
        shared: dict[Declaration, Array] = {}
        running = []
        for thread in range(threads):
            place: dict[str, Value] = {"threadIdx": thread, "blockIdx": block, "blockDim": threads}
            moment = Moment(block, thread, 0, 0)
            running.append(Thread(faults, moment, place, dict(buffers), shared).run(kernel))
        # All threads meet the same barriers, so one turn each keeps them in step.
        while running:
            running = [each for each in running if next(each, "ended") is None]

    if any(None in each.values for each in buffers.values()):
        faults.mild.add(UNINITIALIZED)
    sums = [sum(value or 0 for value in each.values) % WORD for each in buffers.values()]
    result = "".join(f"{each}\n" for each in sums)
    return Truth(faults.grave | faults.mild, faults.mild - faults.grave, result)

"""A straight line of ATen operators on numbered values."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch

Operator = Callable[..., Any]


@dataclass(frozen=True)
class Value:
    number: int


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    if isinstance(tree, (list, tuple)):
        return [map_leaves(function, part) for part in tree]
    if isinstance(tree, dict):
        return {key: map_leaves(function, part) for key, part in tree.items()}
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree)
    return found


@dataclass
class Node:
    operator: Any
    arguments: list[Any]
    keywords: dict[str, Any]
    # One for each leaf of the result.
    results: list[Value | None]

    def operands(self) -> list[Value]:
        return [leaf for leaf in leaves([self.arguments, self.keywords]) if isinstance(leaf, Value)]


@dataclass
class Graph:
    nodes: list[Node] = field(default_factory=list)
    inputs: dict[str, Value] = field(default_factory=dict)
    outputs: dict[str, Value] = field(default_factory=dict)
    # The registered tensors that it reads, and the new values of those that it changes.
    state: dict[str, Value] = field(default_factory=dict)
    updates: dict[str, Value] = field(default_factory=dict)
    constants: dict[Value, torch.Tensor] = field(default_factory=dict)
    # A tensor with no data for each value.
    shapes: dict[Value, torch.Tensor] = field(default_factory=dict)

    def prune(self) -> None:
        needed = {*self.outputs.values(), *self.updates.values()}
        kept = []
        for node in reversed(self.nodes):
            if needed.intersection(node.results):
                needed.update(node.operands())
                kept.append(node)
        self.nodes = kept[::-1]
        self.constants = {value: each for value, each in self.constants.items() if value in needed}


class Program:
    """A graph that is ready to run. `choose` gives what is to do each node's work."""

    def __init__(self, graph: Graph, device: str, choose: Callable[[Node], Operator]) -> None:
        self.constants = {value: each.to(device) for value, each in graph.constants.items()}
        self.device = torch.device(device)
        needed = {*graph.outputs.values(), *graph.updates.values(), *graph.state.values()}
        self.steps: list[tuple[Operator, Node, set[Value]]] = []
        for node in reversed(graph.nodes):
            self.steps.append((choose(node), node, set(node.operands()) - needed))
            needed.update(node.operands())
        self.steps.reverse()

    def run(self, given: dict[Value, torch.Tensor]) -> dict[Value, torch.Tensor]:
        values = {**self.constants, **given}

        def resolve(leaf: Any) -> Any:
            if isinstance(leaf, Value):
                return values[leaf]
            return self.device if isinstance(leaf, torch.device) else leaf

        for operator, node, last_uses in self.steps:
            result = operator(
                *map_leaves(resolve, node.arguments), **map_leaves(resolve, node.keywords)
            )
            for value, tensor in zip(node.results, leaves(result), strict=True):
                if value:
                    values[value] = tensor
            for value in last_uses:
                del values[value]
        return values

"""Functions of nested containers, as functions of dicts."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import torch
from torch.utils import _pytree as pytree

from .functions import CompiledFunction
from .proxies import TensorProxy

Class = TypeVar("Class", bound=type)


def register_pytree_namedtuple(kind: Class) -> Class:
    if not issubclass(kind, tuple) or not hasattr(kind, "_fields"):
        raise TypeError(f"{kind.__name__} is not a named tuple")
    return kind  # PyTorch takes those apart unasked.


def register_pytree_dataclass(kind: Class) -> Class:
    torch.export.register_dataclass(kind)
    return kind


class Flattened:
    """The tensors of a tree by their paths, and all that it holds besides."""

    def __init__(self, tree: Any) -> None:
        entries, self.structure = pytree.tree_flatten_with_path(tree)
        self.leaves = {pytree.keystr(path) or "result": leaf for path, leaf in entries}
        self.tensors = {
            name: leaf
            for name, leaf in self.leaves.items()
            if isinstance(leaf, (torch.Tensor, TensorProxy))
        }
        self.others = {name: leaf for name, leaf in self.leaves.items() if name not in self.tensors}

    def rebuilt(self, tensors: Mapping[str, Any]) -> Any:
        return pytree.tree_unflatten(list({**self.leaves, **tensors}.values()), self.structure)


def flattened_call(args: Any, kwargs: Mapping[str, Any]) -> Flattened:
    return Flattened({"args": tuple(args), "kwargs": dict(sorted(kwargs.items()))})


def automapped(
    function: Callable[..., Any],
    args: Any,
    kwargs: Mapping[str, Any],
    compile_flat: Callable[..., CompiledFunction],
) -> Callable[..., Any]:
    sample = flattened_call(args, kwargs)
    results: list[Flattened] = []

    def flat(tensors: Mapping[str, Any]) -> Mapping[str, Any]:
        call = sample.rebuilt(tensors)
        results.append(Flattened(function(*call["args"], **call["kwargs"])))
        return results[-1].tensors

    compiled = compile_flat(flat, sample.tensors)

    def call(*args: Any, **kwargs: Any) -> Any:
        given = flattened_call(args, kwargs)
        if given.others != sample.others:
            raise ValueError(
                f"the function was compiled for {sample.others}, but was given {given.others}"
            )
        return results[-1].rebuilt(compiled(given.tensors))

    return call

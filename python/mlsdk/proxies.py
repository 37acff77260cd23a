"""Tensors that are on the device."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import torch


@dataclass(frozen=True)
class IOSpec:
    shape: tuple[int, ...]
    dtype: torch.dtype

    @staticmethod
    def of(tensor: torch.Tensor) -> "IOSpec":
        return IOSpec(tuple(tensor.shape), tensor.dtype)

    def is_memcopyable_to(self, other: "IOSpec") -> bool:
        """All tensors have one layout here."""
        return self == other

    def require(self, tensor: torch.Tensor, name: str) -> None:
        if tensor.shape != self.shape or tensor.dtype != self.dtype:
            raise ValueError(f"'{name}' must be {self}, but is {IOSpec.of(tensor)}")

    def __str__(self) -> str:
        return f"{self.dtype} of shape {self.shape}"


def dense_copy(tensor: torch.Tensor, device: torch.device | str) -> torch.Tensor:
    return tensor.detach().to(device, copy=True, memory_format=torch.contiguous_format)


class TensorProxy:
    """Its tensor is replaced, and never changed, so proxies may share one."""

    def __init__(self, name: str, tensor: torch.Tensor) -> None:
        self.name = name
        self.tensor = tensor

    def cpu(self) -> torch.Tensor:
        return dense_copy(self.tensor, "cpu")

    def item(self) -> Any:
        return self.tensor.item()

    def load_from(self, value: "TensorLike", clone: bool = True) -> None:
        """It copies at once, so `clone` makes no difference."""
        tensor = tensor_of(value, self.name)
        IOSpec.of(self.tensor).require(tensor, self.name)
        self.tensor = dense_copy(tensor, self.tensor.device)


TensorLike: TypeAlias = torch.Tensor | TensorProxy


def tensor_of(value: object, name: str) -> torch.Tensor:
    if isinstance(value, TensorProxy):
        return value.tensor
    if not isinstance(value, torch.Tensor):
        raise TypeError(f"'{name}' must be a tensor, and not a {type(value).__name__}")
    return value

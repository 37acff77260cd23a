"""A name tells which state on the device a tensor of the host's stands for."""

import torch

from .optimizers import MNCoreOptimizer, require_ours

ATTRIBUTE = "_mlsdk_name"


def set_tensor_name(tensor: torch.Tensor, name: str) -> None:
    setattr(tensor, ATTRIBUTE, name)


def get_tensor_name(tensor: torch.Tensor) -> str | None:
    return getattr(tensor, ATTRIBUTE, None)


def set_tensor_name_in_module(module: torch.nn.Module, module_name: str) -> None:
    for name, tensor in (*module.named_parameters(), *module.named_buffers()):
        set_tensor_name(tensor, f"{module_name}.{name}")


def set_buffer_name_in_optimizer(optimizer: MNCoreOptimizer, name: str) -> None:
    for own_name, tensor in require_ours(optimizer).named_buffers():
        set_tensor_name(tensor, f"{name}.{own_name}")

"""Optimisers whose step is the same graph each time: all their state is in tensors from the start."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import torch
from torch import Tensor

Group = dict[str, Any]


class MNCoreOptimizer(torch.optim.Optimizer):
    """A subclass gives `moments`, the names of its state, and `update`."""

    moments: tuple[str, ...] = ()
    state: defaultdict[Tensor, Any]

    def __init__(self, params: Iterable[Any], defaults: Group) -> None:
        # Each group's learning rate, which a scheduler may change between compiled steps.
        self.rates: list[Tensor] = []
        self.is_captured = False
        super().__init__(params, defaults)

    def __getstate__(self) -> dict[str, Any]:
        """PyTorch's copies only its own attributes. Hooks, and a scheduler's wrapper, stay behind."""
        own = {k: v for k, v in vars(self).items() if not k.startswith("_") and not callable(v)}
        return super().__getstate__() | own

    def add_param_group(self, param_group: Group) -> None:
        super().add_param_group(param_group)
        self.rates.append(torch.tensor(float(param_group["lr"])))
        for parameter in param_group["params"]:
            self.state[parameter] = {name: torch.zeros_like(parameter) for name in self.moments}
            self.state[parameter]["step"] = torch.tensor(0.0)

    def named_buffers(self) -> Iterator[tuple[str, Tensor]]:
        for index, rate in enumerate(self.rates):
            yield f"lr.{index}", rate
        for index, state in enumerate(self.state.values()):
            for name, tensor in state.items():
                yield f"{index}.{name}", tensor

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Keeps the tensors, which may have names and be registered."""
        kept = self.state
        super().load_state_dict(state_dict)
        for parameter, loaded in self.state.items():
            for name, value in loaded.items():
                kept[parameter][name].copy_(value)
        self.state = kept

    @torch.no_grad()
    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        with torch.enable_grad():
            loss = closure() if closure else None
        for group, rate in zip(self.param_groups, self.rates, strict=True):
            if not self.is_captured:
                rate.fill_(group["lr"])
            for parameter in group["params"]:
                if parameter.grad is not None:
                    self.state[parameter]["step"].add_(1)
                    self.update(parameter, parameter.grad, self.state[parameter], group, rate)
        return loss

    def update(
        self, parameter: Tensor, gradient: Tensor, state: Group, group: Group, rate: Tensor
    ) -> None:
        raise NotImplementedError


def require_ours(optimizer: object) -> MNCoreOptimizer:
    if not isinstance(optimizer, MNCoreOptimizer):
        raise TypeError(
            f"{type(optimizer).__name__} cannot be captured; use MNCoreSGD, MNCoreAdam or MNCoreAdamW"
        )
    return optimizer


class MNCoreSGD(MNCoreOptimizer):
    moments = ("momentum_buffer",)

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
    ) -> None:
        super().__init__(
            params,
            {"lr": lr, "momentum": momentum, "dampening": dampening, "weight_decay": weight_decay},
        )

    def update(
        self, parameter: Tensor, gradient: Tensor, state: Group, group: Group, rate: Tensor
    ) -> None:
        """Rounds as torch.optim does, since training may magnify a difference in the last bit."""
        if group["weight_decay"]:
            gradient = gradient.add(parameter, alpha=group["weight_decay"])
        if group["momentum"]:
            # The first step is not dampened.
            share = torch.where(state["step"] > 1, 1.0 - group["dampening"], 1.0)
            gradient = state["momentum_buffer"].mul_(group["momentum"]).addcmul_(gradient, share)
        parameter.addcmul_(gradient, rate, value=-1)


class MNCoreAdam(MNCoreOptimizer):
    """Without `chainer_use_torch`, epsilon is added before the bias is corrected, as in Chainer."""

    moments = ("exp_avg", "exp_avg_sq")
    decays_apart = False

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        chainer_use_torch: bool = True,
    ) -> None:
        super().__init__(
            params, {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
        )
        self.corrects_first = chainer_use_torch

    def update(
        self, parameter: Tensor, gradient: Tensor, state: Group, group: Group, rate: Tensor
    ) -> None:
        first, second = group["betas"]
        if group["weight_decay"] and self.decays_apart:
            parameter.mul_(1 - rate * group["weight_decay"])
        elif group["weight_decay"]:
            gradient = gradient + group["weight_decay"] * parameter
        mean = state["exp_avg"].lerp_(gradient, 1 - first)
        square = state["exp_avg_sq"].lerp_(gradient * gradient, 1 - second)
        step = state["step"].double()
        correction = (1 - second**step).sqrt()
        epsilon = group["eps"] * correction if self.corrects_first else group["eps"]
        parameter.sub_(mean / (square.sqrt() + epsilon) * (rate * correction / (1 - first**step)))


class MNCoreAdamW(MNCoreAdam):
    decays_apart = True

    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
    ) -> None:
        super().__init__(params, lr, betas, eps, weight_decay)


class MNCoreLRScheduler:
    """Wraps one of torch's. Compiled functions read the learning rate at each call in any case."""

    def __init__(self, scheduler: Any, context: object = None) -> None:
        require_ours(scheduler.optimizer)
        self.scheduler = scheduler

    def __getattr__(self, name: str) -> Any:
        if name == "scheduler":  # A copy that is being made has none yet.
            raise AttributeError(name)
        return getattr(self.scheduler, name)

"""A device, and the state that stays on it."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch

from . import onnx_file, storage
from .arithmetic import FLOAT_DTYPES
from .automap import automapped
from .capture import Function, capture
from .functions import CompiledFunction
from .names import get_tensor_name
from .optimizers import MNCoreOptimizer, require_ours
from .proxies import IOSpec, TensorLike, TensorProxy, dense_copy, tensor_of
from .tracing import trace_event

Folder = str | os.PathLike[str]
MODEL_FILE = "model.onnx"


class MNDevice:
    def __init__(self, name: str) -> None:
        if not re.fullmatch(r"mncore2:(auto|\d+)|emu2|pfvm:(cpu|cuda(:\d+)?)", name):
            raise ValueError(
                f"there is no device '{name}'; use mncore2:auto, emu2, pfvm:cpu or pfvm:cuda"
            )
        self.name = name
        self.is_mncore = not name.startswith("pfvm:")
        self.torch_device = "cpu" if self.is_mncore else name.removeprefix("pfvm:")
        if self.torch_device != "cpu" and not torch.cuda.is_available():
            raise ValueError(f"{name} needs a GPU that this PyTorch can use")


@dataclass
class CacheOptions:
    """Compiling is one run of the function, so nothing is cached."""

    cache_dir_str: Folder
    enable_app_cache: bool = True
    enable_onnx_cache: bool = False
    enable_codegen_cache: bool = False
    enable_gpfn2obj_cache: bool = False


class Context:
    current: "Context | None" = None

    def __init__(self, device: MNDevice) -> None:
        self.device = device
        self._on_host: dict[str, torch.Tensor] = {}
        self._proxies: dict[str, TensorProxy] = {}
        # What the host and the device last agreed on.
        self._agreed: dict[str, torch.Tensor] = {}
        self._optimizers: list[MNCoreOptimizer] = []

    @classmethod
    def switch_context(cls, context: "Context") -> None:
        cls.current = context

    def register_param(self, tensor: torch.Tensor) -> None:
        name = get_tensor_name(tensor)
        if name is None:
            raise ValueError(
                f"a tensor of shape {tuple(tensor.shape)} has no name; first call set_tensor_name, "
                "set_tensor_name_in_module or set_buffer_name_in_optimizer"
            )
        if self._on_host.setdefault(name, tensor) is not tensor:
            raise ValueError(f"another tensor is already registered as '{name}'")

    register_buffer = register_param

    def register_optimizer_buffers(self, optimizer: MNCoreOptimizer) -> None:
        for _, tensor in require_ours(optimizer).named_buffers():
            self.register_buffer(tensor)
        self._optimizers.append(optimizer)

    def get_registered_value_proxy(self, tensor: torch.Tensor) -> TensorProxy:
        return self.proxy_named(get_tensor_name(tensor) or "")

    def proxy_named(self, name: str) -> TensorProxy:
        """A registered tensor goes to the device when it is first needed there."""
        if name not in self._on_host:
            raise ValueError(f"no tensor called '{name}' is registered with the context")
        if name not in self._proxies:
            self._agreed[name] = dense_copy(self._on_host[name], self.device.torch_device)
            self._proxies[name] = TensorProxy(name, self._agreed[name])
        return self._proxies[name]

    def update(self, name: str, tensor: torch.Tensor) -> None:
        self._proxies[name].tensor = tensor

    def send_learning_rates(self) -> None:
        for optimizer in self._optimizers:
            for group, rate in zip(optimizer.param_groups, optimizer.rates, strict=True):
                self.get_registered_value_proxy(rate).load_from(rate.fill_(group["lr"]))

    def synchronize(self) -> None:
        """Copies what has changed on the device back to the host's tensors."""
        for name, proxy in self._proxies.items():
            if proxy.tensor is not self._agreed[name]:
                self._on_host[name].data.copy_(proxy.tensor)
                self._agreed[name] = proxy.tensor

    def compile(
        self,
        function: Function,
        inputs: Mapping[str, TensorLike],
        codegen_dir: Folder,
        *,
        options: Mapping[str, Any] | None = None,
        cache_options: CacheOptions | None = None,
        num_compiler_threads: int | None = None,
        quiet: bool = True,
        training: bool = True,
        io_spec_constraints: Mapping[str, IOSpec] | None = None,
    ) -> CompiledFunction:
        """Of the options, only `float_dtype` bears on results; the others tune the vendor's compiler."""
        float_dtype = (options or {}).get("float_dtype", "mixed")
        if float_dtype not in FLOAT_DTYPES:
            raise ValueError(f"float_dtype is '{float_dtype}', but must be one of {FLOAT_DTYPES}")
        folder = storage.path(codegen_dir)
        with trace_event(f"compile {folder.name}"):
            samples = {name: tensor_of(value, name) for name, value in inputs.items()}
            graph = capture(function, samples, self._on_host)
            compiled = CompiledFunction(self, graph, float_dtype, folder.name)
            specs = compiled.input_specs | compiled.output_specs
            for name, spec in (io_spec_constraints or {}).items():
                if specs.get(name) != spec:
                    raise ValueError(f"'{name}' is constrained to {spec}, but is {specs.get(name)}")
            folder.mkdir(parents=True, exist_ok=True)
            onnx_file.save(graph, float_dtype, folder / MODEL_FILE)
        return compiled

    def compile_automap(
        self,
        function: Callable[..., Any],
        args: Any,
        kwargs: Mapping[str, Any],
        codegen_dir: Folder,
        **settings: Any,
    ) -> Callable[..., Any]:
        return automapped(
            function, args, kwargs, partial(self.compile, codegen_dir=codegen_dir, **settings)
        )

    def load_codegen_dir(self, codegen_dir: Folder) -> CompiledFunction:
        """The state that the function uses must be registered, by the same names, before it is called."""
        folder = storage.path(codegen_dir)
        return CompiledFunction(self, *onnx_file.load(folder / MODEL_FILE), folder.name)

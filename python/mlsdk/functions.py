"""What `compile` gives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import torch

from .arithmetic import Arithmetic
from .graph import Graph, Program
from .proxies import IOSpec, TensorLike, TensorProxy, dense_copy, tensor_of
from .tracing import trace_event

if TYPE_CHECKING:
    from .context import Context


class CompiledFunction:
    def __init__(self, context: "Context", graph: Graph, float_dtype: str, name: str) -> None:
        self._context = context
        self._graph = graph
        self._name = name
        device = context.device
        choose = (
            Arithmetic(graph, float_dtype).choose
            if device.is_mncore
            else lambda node: node.operator
        )
        self._program = Program(graph, device.torch_device, choose)
        self._state_specs = {
            name: IOSpec.of(graph.shapes[value]) for name, value in graph.state.items()
        }
        self.input_specs = {
            name: IOSpec.of(graph.shapes[value]) for name, value in graph.inputs.items()
        }
        self.output_specs = {
            name: IOSpec.of(graph.shapes[value]) for name, value in graph.outputs.items()
        }

    def allocate_input_proxy(self) -> dict[str, TensorProxy]:
        return {
            name: TensorProxy(
                name, torch.zeros(spec.shape, dtype=spec.dtype, device=self._program.device)
            )
            for name, spec in self.input_specs.items()
        }

    def __call__(self, inputs: Mapping[str, TensorLike]) -> dict[str, TensorProxy]:
        if inputs.keys() != self.input_specs.keys():
            raise ValueError(
                f"the function takes {list(self.input_specs)}, but was given {list(inputs)}"
            )
        graph = self._graph
        given = {}
        for name, value in graph.inputs.items():
            tensor = tensor_of(inputs[name], name)
            self.input_specs[name].require(tensor, name)
            given[value] = dense_copy(tensor, self._program.device)
        self._context.send_learning_rates()
        for name, value in graph.state.items():
            tensor = self._context.proxy_named(name).tensor
            self._state_specs[name].require(tensor, name)
            given[value] = tensor.contiguous()
        with trace_event(self._name), torch.no_grad():
            values = self._program.run(given)
        for name, value in graph.updates.items():
            self._context.update(name, values[value])
        return {name: TensorProxy(name, values[value]) for name, value in graph.outputs.items()}

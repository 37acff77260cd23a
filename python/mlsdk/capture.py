"""Runs a function once, with its backward pass and its optimiser's step, and keeps its operators."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.optim.optimizer import register_optimizer_step_pre_hook
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from .graph import Graph, Node, Program, Value, leaves, map_leaves
from .names import get_tensor_name
from .optimizers import require_ours
from .proxies import dense_copy

aten = torch.ops.aten
Function = Callable[[dict[str, Tensor]], Mapping[str, Tensor]]
FIXED = "a compiled function is one graph, whose shapes and branches cannot depend on data"


class CaptureError(RuntimeError):
    pass


def require_capturable(operator: Any, arguments: tuple[Any, ...]) -> None:
    if operator.namespace != "aten":
        raise CaptureError(f"cannot capture {operator}: it is not one of PyTorch's own operators")
    if torch.Tag.data_dependent_output in operator.tags:
        raise CaptureError(f"cannot capture {operator}, as in item() or `if tensor`: {FIXED}")
    is_gather = operator is aten.index.Tensor and all(
        index is None or index.dtype not in (torch.bool, torch.uint8) for index in arguments[1]
    )
    if torch.Tag.dynamic_output_shape in operator.tags and not is_gather:
        raise CaptureError(f"cannot capture {operator}: {FIXED}")


class NoEscapes(TorchFunctionMode):
    """These read a tensor's data with no operator, so the graph would keep the sample's."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (Tensor.numpy, Tensor.tolist, Tensor.__array__):
            raise CaptureError(f"cannot capture Tensor.{func.__name__}: {FIXED}")
        return func(*args, **(kwargs or {}))


class Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.graph = Graph()
        # With the tensor, so that its id is not used again.
        self.known: dict[int, tuple[Value, Tensor]] = {}
        # Those that the function did not make, each with a copy from before it ran.
        self.outsiders: dict[Value, tuple[Tensor, Tensor]] = {}

    def define(self, tensor: Tensor) -> Value:
        value = Value(len(self.graph.shapes))
        self.graph.shapes[value] = torch.empty(tensor.shape, dtype=tensor.dtype, device="meta")
        self.known[id(tensor)] = value, tensor
        return value

    def refer(self, leaf: Any) -> Any:
        if isinstance(leaf, torch.Generator):
            raise CaptureError("cannot capture a torch.Generator; use the default one")
        if not isinstance(leaf, Tensor):
            return leaf
        if id(leaf) not in self.known:
            self.outsiders[self.define(leaf)] = leaf, leaf.detach().clone()
        return self.known[id(leaf)][0]

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func.namespace == "profiler":
            return func(*args, **kwargs)
        require_capturable(func, args)
        if func is aten.lift_fresh.default:
            func = aten.clone.default
        # Its schema does not say that it changes the running statistics.
        elif func is aten.native_batch_norm.default and args[3] is not None:
            func = aten._native_batch_norm_legit.default
        node = Node(func, map_leaves(self.refer, args), map_leaves(self.refer, kwargs), [])
        result = func(*args, **kwargs)
        node.results = [
            self.define(each) if isinstance(each, Tensor) else None for each in leaves(result)
        ]
        self.graph.nodes.append(node)
        return result


@contextmanager
def capturing(recorder: Recorder, registered: Mapping[str, Tensor]) -> Iterator[set[Value]]:
    """Undoes what the function does to the host. Afterwards, the set has the values that it changed."""
    changed: set[Value] = set()
    with ExitStack() as stack:

        def before_step(optimizer: Any, *_: Any) -> None:
            require_ours(optimizer).is_captured = True
            stack.callback(setattr, optimizer, "is_captured", False)

        for tensor in registered.values():
            if tensor.requires_grad:
                stack.callback(setattr, tensor, "grad", tensor.grad)
        stack.enter_context(register_optimizer_step_pre_hook(before_step))
        stack.enter_context(torch.random.fork_rng(devices=[]))
        # Fused operators would hide their matrix products.
        stack.enter_context(sdpa_kernel(SDPBackend.MATH))
        stack.callback(setattr, torch.backends.mkldnn, "enabled", torch.backends.mkldnn.enabled)
        torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
        try:
            with NoEscapes(), recorder:
                yield changed
        finally:
            written = written_values(recorder.graph)
            for value, (tensor, before) in recorder.outsiders.items():
                if value in written:
                    changed.add(value)
                    tensor.data.copy_(before)


def written_values(graph: Graph) -> set[Value]:
    """Those that an operator writes in place, directly or through a view."""
    bases: dict[Value | None, Value] = {}
    written = set()
    for node in graph.nodes:
        schema = node.operator._schema
        given = dict(zip((each.name for each in schema.arguments), node.arguments, strict=False))
        for declared in schema.arguments:
            for value in leaves({**given, **node.keywords}.get(declared.name)):
                if declared.alias_info is None or not isinstance(value, Value):
                    continue
                base = bases.get(value, value)
                if declared.alias_info.is_write:
                    written.add(base)
                if any(result.alias_info for result in schema.returns):
                    bases.update(dict.fromkeys(node.results, base))
    return written


def record(
    function: Function, inputs: Mapping[str, Tensor], registered: Mapping[str, Tensor]
) -> Graph:
    """The operators as they ran, some of them in place."""
    recorder = Recorder()
    graph = recorder.graph
    samples = {
        name: dense_copy(each, "cpu").requires_grad_(each.requires_grad)
        for name, each in inputs.items()
    }
    graph.inputs = {name: recorder.define(sample) for name, sample in samples.items()}
    with capturing(recorder, registered) as changed:
        results = function(samples)
    if not isinstance(results, Mapping) or not all(
        isinstance(each, Tensor) for each in results.values()
    ):
        raise CaptureError(
            "the function must return a dict of tensors; compile_automap takes others"
        )
    graph.outputs = {name: recorder.refer(result) for name, result in results.items()}
    names = {id(tensor): name for name, tensor in registered.items()}
    for value, (tensor, before) in recorder.outsiders.items():
        if name := names.get(id(tensor)):
            graph.state[name] = value
            if value in changed:
                graph.updates[name] = value
        elif value in changed:
            what = get_tensor_name(tensor) or f"a tensor of shape {tuple(tensor.shape)}"
            raise CaptureError(
                f"the function changes {what}, which is not registered with the context"
            )
        else:
            graph.constants[value] = before
    return graph


def without_mutation(
    recorded: Graph, inputs: Mapping[str, Tensor], registered: Mapping[str, Tensor]
) -> Graph:
    """Records the same again, through PyTorch's own rewriting of what works in place."""
    program = Program(recorded, "cpu", lambda node: node.operator)
    given = {value: dense_copy(inputs[name], "cpu") for name, value in recorded.inputs.items()}
    given |= {value: dense_copy(registered[name], "cpu") for name, value in recorded.state.items()}
    given |= recorded.constants
    wanted = [*recorded.outputs.values(), *recorded.updates.values()]

    def replay(*tensors: Tensor) -> list[Tensor]:
        values = program.run(dict(zip(given, tensors, strict=True)))
        return [values[value] for value in wanted]

    recorder = Recorder()
    graph = recorder.graph
    renamed = {value: recorder.define(tensor) for value, tensor in given.items()}
    with torch.no_grad(), torch.random.fork_rng(devices=[]), recorder:
        results = torch.func.functionalize(replay)(*given.values())
    found = iter([recorder.refer(result) for result in results])
    graph.inputs = {name: renamed[value] for name, value in recorded.inputs.items()}
    graph.state = {name: renamed[value] for name, value in recorded.state.items()}
    graph.outputs = {name: next(found) for name in recorded.outputs}
    graph.updates = {name: next(found) for name in recorded.updates}
    graph.constants = {renamed[value]: tensor for value, tensor in recorded.constants.items()}
    graph.constants |= {value: before for value, (_, before) in recorder.outsiders.items()}
    # This also drops the copies back into the arguments, which are all that is left in place.
    graph.prune()
    return graph


def capture(
    function: Function, inputs: Mapping[str, Tensor], registered: Mapping[str, Tensor]
) -> Graph:
    """Raises CaptureError. It leaves the registered tensors and the random state as they were."""
    return without_mutation(record(function, inputs, registered), inputs, registered)

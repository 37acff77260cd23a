"""A graph as `model.onnx`.

Operators that ONNX has exactly are its own, and the rest are in the domain of ATen. Each node's
doc_string has the ATen call, from which the graph is loaded again.
"""

import json
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper

from .graph import Graph, Node, Value, map_leaves

FORMAT = 1
ATEN_DOMAIN = "org.pytorch.aten"
OPSET = 18
TYPES = {
    torch.float32: TensorProto.FLOAT,
    torch.float64: TensorProto.DOUBLE,
    torch.float16: TensorProto.FLOAT16,
    torch.bfloat16: TensorProto.BFLOAT16,
    torch.int64: TensorProto.INT64,
    torch.int32: TensorProto.INT32,
    torch.int16: TensorProto.INT16,
    torch.int8: TensorProto.INT8,
    torch.uint8: TensorProto.UINT8,
    torch.bool: TensorProto.BOOL,
    torch.complex64: TensorProto.COMPLEX64,
    torch.complex128: TensorProto.COMPLEX128,
}
DTYPES = {code: dtype for dtype, code in TYPES.items()}
# Where all arguments are float tensors of the result's type.
STANDARD = {
    "add": "Add",
    "sub": "Sub",
    "mul": "Mul",
    "div": "Div",
    "mm": "MatMul",
    "bmm": "MatMul",
    "addmm": "Gemm",
    "relu": "Relu",
    "exp": "Exp",
    "log": "Log",
    "tanh": "Tanh",
    "sigmoid": "Sigmoid",
    "sqrt": "Sqrt",
    "neg": "Neg",
    "t": "Transpose",
    "detach": "Identity",
    "alias": "Identity",
    "clone": "Identity",
}


def encode(leaf: Any) -> Any:
    if isinstance(leaf, Value):
        return {"value": leaf.number}
    if isinstance(leaf, torch.device):
        return {"device": "cpu"}
    if isinstance(leaf, (torch.dtype, torch.layout, torch.memory_format)):
        return {"torch": str(leaf).removeprefix("torch.")}
    return {"complex": [leaf.real, leaf.imag]} if isinstance(leaf, complex) else leaf


def decode(entry: dict[str, Any]) -> Any:
    match entry:
        case {"value": int(number)} if len(entry) == 1:
            return Value(number)
        case {"device": str(name)}:
            return torch.device(name)
        case {"torch": str(name)}:
            return getattr(torch, name)
        case {"complex": [real, imaginary]}:
            return complex(real, imaginary)
    return entry


def operator_named(name: str) -> Any:
    _, packet, overload = name.split(".")
    return getattr(getattr(torch.ops.aten, packet), overload)


def constant(name: str, tensor: torch.Tensor) -> TensorProto:
    data = tensor.detach().contiguous().reshape(-1).view(torch.uint8).numpy().tobytes()
    return helper.make_tensor(name, TYPES[tensor.dtype], tensor.shape, data, raw=True)


class Writer:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.names = {value: name for name, value in (graph.inputs | graph.state).items()}
        self.constants = [
            constant(self.name(value), each) for value, each in graph.constants.items()
        ]

    def name(self, value: Value | None) -> str:
        return self.names.get(value, f"%{value.number}") if value else ""

    def typed(self, name: str, value: Value) -> onnx.ValueInfoProto:
        shape = self.graph.shapes[value]
        return helper.make_tensor_value_info(name, TYPES[shape.dtype], shape.shape)

    def node(self, node: Node) -> onnx.NodeProto:
        kind = node.operator.overloadpacket.__name__
        inputs = [self.name(value) for value in node.operands()]
        result = self.graph.shapes[next(value for value in node.results if value)]
        is_plain = (
            result.is_floating_point()
            and not node.keywords
            and all(
                isinstance(each, Value) and self.graph.shapes[each].dtype == result.dtype
                for each in node.arguments
            )
        )
        domain = ""
        if kind in STANDARD and is_plain:
            kind = STANDARD[kind]
            inputs = [*inputs[1:], inputs[0]] if kind == "Gemm" else inputs
        elif (
            kind in ("view", "_unsafe_view")
            and isinstance(node.arguments[1], list)
            and result.numel()
        ):
            kind = "Reshape"
            inputs.append(f"{self.name(node.results[0])}.shape")
            self.constants.append(
                constant(inputs[-1], torch.tensor(result.shape, dtype=torch.int64))
            )
        else:
            domain = ATEN_DOMAIN
        call = [
            str(node.operator),
            *map_leaves(encode, [node.arguments, node.keywords, node.results]),
        ]
        outputs = [self.name(value) for value in node.results]
        return helper.make_node(kind, inputs, outputs, doc_string=json.dumps(call), domain=domain)

    def model(self, float_dtype: str) -> onnx.ModelProto:
        graph = self.graph
        nodes = [self.node(node) for node in graph.nodes]
        inputs = graph.inputs | graph.state
        outputs = {
            f"{name}.out" if name in inputs else name: value
            for name, value in (graph.outputs | graph.updates).items()
        }
        nodes += [
            helper.make_node("Identity", [self.name(value)], [name])
            for name, value in outputs.items()
        ]
        inner = [value for node in graph.nodes for value in node.results if value]
        model = helper.make_model(
            helper.make_graph(
                nodes,
                "main",
                [self.typed(*entry) for entry in inputs.items()],
                [self.typed(*entry) for entry in outputs.items()],
                self.constants,
                value_info=[self.typed(self.name(value), value) for value in inner],
            ),
            producer_name="crosslane",
            ir_version=8,
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(ATEN_DOMAIN, 1)],
        )
        ends = {
            key: map_leaves(encode, list(getattr(graph, key).items()))
            for key in ("inputs", "outputs", "state", "updates")
        }
        helper.set_model_props(
            model, {"crosslane": json.dumps({"format": FORMAT, "float_dtype": float_dtype, **ends})}
        )
        return model


def save(graph: Graph, float_dtype: str, file: Path) -> None:
    onnx.save(Writer(graph).model(float_dtype), file)


def load(file: Path) -> tuple[Graph, str]:
    """Gives the graph, and the `float_dtype` that it was compiled for."""
    model = onnx.load(file)
    notes = {entry.key: entry.value for entry in model.metadata_props}
    if "crosslane" not in notes:
        raise ValueError(f"{file} was not written by Crosslane's mlsdk; compile the function again")
    header = json.loads(notes["crosslane"], object_hook=decode)
    if header["format"] > FORMAT:
        raise ValueError(f"{file} has format {header['format']}, and needs a newer Crosslane")
    tables: dict[str, Any] = {
        key: dict(header[key]) for key in ("inputs", "outputs", "state", "updates")
    }
    graph = Graph(**tables)
    values = graph.inputs | graph.state
    for info in (*model.graph.input, *model.graph.value_info):
        kind = info.type.tensor_type
        sides = [side.dim_value for side in kind.shape.dim]
        value = values.get(info.name) or Value(int(info.name[1:]))
        graph.shapes[value] = torch.empty(sides, dtype=DTYPES[kind.elem_type], device="meta")
    for stored in model.graph.initializer:
        if stored.name[1:].isdigit():
            data = torch.frombuffer(bytearray(stored.raw_data + bytes(16)), dtype=torch.uint8)
            tensor = data[:-16].view(DTYPES[stored.data_type]).reshape(list(stored.dims))
            value = Value(int(stored.name[1:]))
            graph.constants[value] = graph.shapes[value] = tensor
    for node in model.graph.node:
        if node.doc_string:
            name, *rest = json.loads(node.doc_string, object_hook=decode)
            graph.nodes.append(Node(operator_named(name), *rest))
    return graph, header["float_dtype"]

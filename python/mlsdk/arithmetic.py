"""MN-Core 2's arithmetic for a graph's operators, from Crosslane's model of the board."""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import torch
from crosslane.command import PREFIX
from torch import Tensor
from torch.nn import functional

from .capture import CaptureError
from .graph import Graph, Node, Operator, map_leaves

FLOAT_DTYPES = ("mixed", "half", "float", "double")
ROUNDED_TYPES = {torch.float32, torch.float16, torch.bfloat16}
# Each with the place of the images among its arguments.
CONVOLUTIONS = {"convolution": 0, "convolution_backward": 1}
# Below this many multiplications, a second thread costs more than it saves.
SMALL_PRODUCT = 1 << 21
# Products that are hidden in an operator which has no counterpart here.
UNSUPPORTED = (
    "addbmm",
    "_trilinear",
    "conv_tbc",
    "_addmm_activation",
    "_cdist_forward",
    "_euclidean_dist",
    "_transformer_encoder_layer_fwd",
    "_native_multi_head_attention",
)


@cache
def model() -> ctypes.CDLL:
    library = ctypes.CDLL(str(PREFIX / "lib/libcrosslane-mncore.so"))
    size, pointer = ctypes.c_size_t, ctypes.c_void_p
    library.crosslaneMncoreMultiply.argtypes = [
        ctypes.c_bool,
        pointer,
        pointer,
        pointer,
        size,
        size,
        size,
    ]
    library.crosslaneMncoreRoundToHalves.argtypes = [pointer, size]
    return library


@cache
def helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(torch.get_num_threads())


def to_halves(value: Any) -> Any:
    if not isinstance(value, Tensor) or value.dtype != torch.float32:
        return value
    # With its strides, which later views count on.
    result = value.clone()
    model().crosslaneMncoreRoundToHalves(result.data_ptr(), result.numel())
    return result


class Arithmetic:
    def __init__(self, graph: Graph, float_dtype: str) -> None:
        self.graph = graph
        self.float_dtype = float_dtype

    def unsupported_form(self, node: Node, name: str) -> str | None:
        """What an error calls the operator, if it is one that the model cannot do."""
        if name in CONVOLUTIONS:
            images, is_transposed = (node.arguments[CONVOLUTIONS[name] + at] for at in (0, 6))
            if is_transposed:
                return f"a transposed {name}"
            if self.graph.shapes[images].dim() > 4:
                return f"a 3-D {name}"
        return name if name in UNSUPPORTED else None

    def choose(self, node: Node) -> Operator:
        name = node.operator.overloadpacket.__name__
        types = {self.graph.shapes[value].dtype for value in node.operands()}
        operator = node.operator
        if self.float_dtype == "double" or not types & ROUNDED_TYPES:
            return operator
        if form := self.unsupported_form(node, name):
            raise CaptureError(
                f"Crosslane cannot do {form} in MN-Core 2's arithmetic; use pfvm:cpu"
            )
        if name in ("mm", "bmm", "mv", "dot"):
            operator = self.product
        elif name in ("addmm", "baddbmm", "addmv"):
            operator = self.product_and_sum
        elif name in CONVOLUTIONS:
            operator = getattr(self, name)
        if self.float_dtype == "half" and not node.operator.is_view:
            return partial(self.rounding, operator)
        return operator

    @staticmethod
    def rounding(operator: Operator, /, *arguments: Any, **keywords: Any) -> Any:
        return map_leaves(to_halves, operator(*arguments, **keywords))

    def product(self, left: Tensor, right: Tensor) -> Tensor:
        if right.dim() == 1:
            return self.product(torch.atleast_2d(left), right[:, None]).reshape(left.shape[:-1])
        if left.dim() == 3:
            return torch.stack([self.product(*pair) for pair in zip(left, right, strict=True)])
        # The model converts its second factor a vector at a time, so that is to be the larger.
        if left.shape[0] > right.shape[1]:
            return self.product(right.t(), left.t()).t().contiguous()
        a, b = left.float().contiguous(), right.t().float().contiguous()
        threads = 1 if a.numel() * len(b) < SMALL_PRODUCT else torch.get_num_threads()

        def multiply(part: Tensor) -> Tensor:
            result = torch.zeros(len(a), len(part), dtype=torch.float32)
            pointers = a.data_ptr(), part.data_ptr(), result.data_ptr()
            model().crosslaneMncoreMultiply(
                self.float_dtype != "float", *pointers, *result.shape, a.shape[1]
            )
            return result

        parts = [multiply(b)] if threads == 1 else list(helpers().map(multiply, b.chunk(threads)))
        return torch.cat(parts, 1).to(left.dtype)

    def product_and_sum(
        self, addend: Tensor, left: Tensor, right: Tensor, beta: float = 1, alpha: float = 1
    ) -> Tensor:
        product = self.product(left, right) * alpha
        return product.add_(addend, alpha=beta) if beta else product

    def convolution(
        self, images: Tensor, weight: Tensor, bias: Tensor | None, *layout: Any
    ) -> Tensor:
        patches = Patches(images, weight, *layout)
        result = patches.to_images(self.product(patches.filters, patches.columns()))
        return result if bias is None else result + bias.reshape(-1, *[1] * (images.dim() - 2))

    def convolution_backward(
        self, gradient: Tensor, images: Tensor, weight: Tensor, _: Any, *rest: Any
    ) -> list[Tensor | None]:
        *layout, (wants_images, wants_weight, wants_bias) = rest
        patches = Patches(images, weight, *layout)
        rows = patches.by_groups(gradient.flatten(2))
        return [
            patches.fold(self.product(patches.filters.mT, rows)) if wants_images else None,
            self.product(rows, patches.columns().mT).reshape(weight.shape)
            if wants_weight
            else None,
            gradient.transpose(0, 1).flatten(1).sum(1) if wants_bias else None,
        ]


class Patches:
    """A convolution as one product for each group. One over a line is taken as over a flat image."""

    def __init__(
        self,
        images: Tensor,
        weight: Tensor,
        stride: list[int],
        padding: list[int],
        dilation: list[int],
        _transposed: bool,
        _output_padding: list[int],
        groups: int,
    ) -> None:
        def planar(sides: Any, filler: int) -> tuple[int, int]:
            return (filler if images.dim() == 3 else sides[0]), sides[-1]

        self.images = images
        self.groups = groups
        self.filters = weight.reshape(groups, len(weight) // groups, -1)
        self.size = planar(images.shape[2:], 1)
        self.window = (
            planar(weight.shape[2:], 1),
            planar(dilation, 1),
            planar(padding, 0),
            planar(stride, 1),
        )

    def by_groups(self, batch: Tensor) -> Tensor:
        """From (image, row, place) to (group, row, image and place)."""
        return batch.transpose(0, 1).reshape(self.groups, batch.shape[1] // self.groups, -1)

    def by_images(self, grouped: Tensor) -> Tensor:
        return grouped.reshape(grouped.shape[0] * grouped.shape[1], len(self.images), -1).transpose(
            0, 1
        )

    def columns(self) -> Tensor:
        flat = self.images.reshape(*self.images.shape[:2], *self.size)
        return self.by_groups(functional.unfold(flat, *self.window))

    def fold(self, columns: Tensor) -> Tensor:
        return functional.fold(self.by_images(columns), self.size, *self.window).reshape(
            self.images.shape
        )

    def to_images(self, grouped: Tensor) -> Tensor:
        sides = [
            (side + 2 * padding - dilation * (window - 1) - 1) // stride + 1
            for side, window, dilation, padding, stride in zip(self.size, *self.window, strict=True)
        ]
        return self.by_images(grouped).unflatten(2, sides[4 - self.images.dim() :]).contiguous()

"""MLSDK, the PyTorch interface of MN-Core, on the host. Crosslane's docs/mlsdk.md is the manual."""

try:
    import onnx  # noqa: F401
    import torch  # noqa: F401
except ImportError as error:
    raise ImportError(f"mlsdk needs {error.name}; run: pip install torch onnx") from error

from . import storage
from .automap import register_pytree_dataclass, register_pytree_namedtuple
from .capture import CaptureError
from .context import CacheOptions, Context, MNDevice
from .functions import CompiledFunction
from .names import (
    get_tensor_name,
    set_buffer_name_in_optimizer,
    set_tensor_name,
    set_tensor_name_in_module,
)
from .optimizers import MNCoreAdam, MNCoreAdamW, MNCoreLRScheduler, MNCoreOptimizer, MNCoreSGD
from .proxies import IOSpec, TensorLike, TensorProxy
from .tracing import trace_event, trace_scope

__all__ = [
    "CacheOptions",
    "CaptureError",
    "CompiledFunction",
    "Context",
    "IOSpec",
    "MNCoreAdam",
    "MNCoreAdamW",
    "MNCoreLRScheduler",
    "MNCoreOptimizer",
    "MNCoreSGD",
    "MNDevice",
    "TensorLike",
    "TensorProxy",
    "get_tensor_name",
    "register_pytree_dataclass",
    "register_pytree_namedtuple",
    "set_buffer_name_in_optimizer",
    "set_tensor_name",
    "set_tensor_name_in_module",
    "storage",
    "trace_event",
    "trace_scope",
]

"""Runs a kernel in CUDA, HIP, OpenCL, Metal or MNCL.

module = crosslane.compile(source)
module.saxpy[blocks, threads](2.0, x, y)
"""

import sys

from ._native import ArgumentError, CompileError, Device, Error, KernelError, Local, Queue
from .checking import CheckError, check
from .kernels import Kernel, Module, compile
from .notebook import load_ipython_extension

__all__ = [
    "ArgumentError",
    "CheckError",
    "CompileError",
    "Device",
    "Error",
    "Kernel",
    "KernelError",
    "Local",
    "Module",
    "Queue",
    "check",
    "compile",
    "load_ipython_extension",
]

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    load_ipython_extension(_shell)

"""Modules, and the launching of their kernels."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from . import _native, checking
from ._native import ArgumentError, Device, Queue

Size = int | Sequence[int]
Grid = tuple[Size, Size] | tuple[Size, Size, int]


class Launch(Protocol):
    def __call__(self, *arguments: object) -> None: ...


class NoSuchKernelError(ArgumentError, AttributeError):
    pass


class Kernel:
    """`kernel[blocks, threads](arguments...)` runs it. An MN-Core kernel takes no `[...]`."""

    __slots__ = ("_native", "_queue", "_source", "name")

    def __init__(
        self, source: checking.Source, name: str, native: _native.Kernel, queue: Queue | None = None
    ) -> None:
        self.name = name
        self._source = source
        self._native = native
        self._queue = queue

    @property
    def parameters(self) -> list[_native.Parameter]:
        return self._native.parameters

    def on(self, place: Device | Queue | str) -> "Kernel":
        """The same kernel on a named device, or on a queue, where a launch returns at once."""
        native = self._native.on(Device(place) if isinstance(place, str) else place)
        return Kernel(self._source, self.name, native, place if isinstance(place, Queue) else None)

    def __getitem__(self, grid: Grid) -> Launch:
        return partial(self._launch, grid)

    def __call__(self, *arguments: object) -> None:
        self._launch(None, *arguments)

    def _launch(self, grid: Grid | None, *arguments: object) -> None:
        checker = checking.active.get()
        if checker is None:
            self._native.launch(grid, arguments)
            return
        if self._queue:
            self._queue.wait()
        checker.launch(self._source, self.name, self._native, grid, arguments)


class Module:
    """Its kernels are its attributes. `module["scale<float>"]` instantiates a template."""

    def __init__(self, source: checking.Source, native: _native.Module) -> None:
        self._source = source
        self._native = native

    def __getitem__(self, name: str) -> Kernel:
        return Kernel(self._source, name, self._native.kernel(name))

    def __getattr__(self, name: str) -> Kernel:
        if name.startswith("__"):
            raise AttributeError(name)
        try:
            kernel = self.__dict__[name] = self[name]
        except ArgumentError as error:
            raise NoSuchKernelError(*error.args) from None
        return kernel

    def __dir__(self) -> list[str]:
        return self._native.kernels


def compile(
    source: str | os.PathLike[str],
    *,
    language: str | None = None,
    defines: Mapping[str, object] | None = None,
    include_dirs: Sequence[str | os.PathLike[str]] = (),
) -> Module:
    """Takes the source's text, or a Path. Raises CompileError.

    `language` is "cuda", "hip", "opencl", "metal" or "mncl"; by default the source tells.
    """
    flags = [f"-D{name}={value}" for name, value in (defines or {}).items()]
    flags += [f"-I{Path(folder).absolute()}" for folder in include_dirs]
    if isinstance(source, str) and "\n" not in source and os.path.isfile(source):
        raise _native.CompileError(f"a string is a source's text; pass Path({source!r})")
    given = source if isinstance(source, str) else Path(source).absolute()
    if isinstance(given, str):
        native = _native.compile(given, language or "", flags)
        # The text finds these in the working directory, and the checker's copy lies elsewhere.
        # Other texts are spared the folder, where a program named `random` would hide <random>.
        if re.search(r"#\s*include\s*[^<\s]", given):
            flags = [f"-I{Path.cwd()}", *flags]
    else:
        native = _native.compile_file(given, language or "", flags)
    return Module(checking.Source(given, native.language, flags), native)

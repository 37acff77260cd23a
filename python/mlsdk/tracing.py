"""Spans in Chrome's JSON format, which Perfetto opens whatever the file is called."""

import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

open_traces: list[list[dict[str, Any]]] = []


@contextmanager
def trace_scope(output_filename: str | os.PathLike[str] | None) -> Iterator[None]:
    if output_filename is None:
        yield
        return
    open_traces.append([])
    try:
        yield
    finally:
        Path(output_filename).write_text(json.dumps({"traceEvents": open_traces.pop()}))


@contextmanager
def trace_event(name: str) -> Iterator[None]:
    start = time.monotonic_ns()
    try:
        yield
    finally:
        for events in open_traces:
            times = {"ts": start / 1e3, "dur": (time.monotonic_ns() - start) / 1e3}
            events.append(
                {
                    "ph": "X",
                    "name": name,
                    "pid": os.getpid(),
                    "tid": threading.get_native_id(),
                    **times,
                }
            )

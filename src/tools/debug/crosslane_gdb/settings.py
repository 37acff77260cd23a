"""`set cuda ...` and `show cuda ...`."""

from collections.abc import Callable, Sequence

import gdb

from . import frames

# Settings that front ends send, and why they mean nothing here.
WITHOUT_EFFECT = {
    "context_events": "the program has one context",
    "device_resume_on_cpu_dynamic_function_call": "a call runs as it does in gdb",
    "disassemble_from": "kernels are host code",
    "launch_blocking": "launches stay asynchronous",
    "notify": "a stop names the host thread that runs the block",
    "ptx_cache": "kernels are not optimised",
    "single_stepping_optimizations": "steps are gdb's own",
    "software_preemption": "no GPU is used",
    "value_extrapolation": "kernels are not optimised",
}


class Prefix(gdb.Command):
    """Settings for debugging kernels."""

    def __init__(self, verb: str) -> None:
        super().__init__(f"{verb} cuda", gdb.COMMAND_DATA, prefix=True)
        self.verb = verb

    def invoke(self, argument: str, from_tty: bool) -> None:
        if argument:
            name = argument.split()[0]
            raise gdb.GdbError(f"There is no setting '{name}'. Try \"help {self.verb} cuda\".")
        gdb.execute(f"help {self.verb} cuda")


class Choice(gdb.Parameter):
    """The first of the choices is the default."""

    def __init__(self, name: str, subject: str, choices: Sequence[str]) -> None:
        self.set_doc = f"Set {subject}."
        self.show_doc = f"Show {subject}."
        self.__doc__ = f"One of: {', '.join(choices)}."
        super().__init__(f"cuda {name}", gdb.COMMAND_DATA, gdb.PARAM_ENUM, choices)
        self.value = choices[0]
        self.name = name
        self.on_change: Callable[[], None] = lambda: None

    def get_set_string(self) -> str:
        self.on_change()
        return ""

    def get_show_string(self, value: str) -> str:
        return f"{self.name} is {value}."


class WithoutEffect(gdb.Parameter):
    """Accepted for the sake of front ends."""

    def __init__(self, name: str, reason: str) -> None:
        self.set_doc = self.show_doc = f"Has no effect: {reason}."
        super().__init__(f"cuda {name}", gdb.COMMAND_DATA, gdb.PARAM_STRING)
        self.notice = f"{name} has no effect: {reason}."

    def get_set_string(self) -> str:
        return self.notice

    def get_show_string(self, value: str) -> str:
        return self.notice


Prefix("set")
Prefix("show")
for _name, _reason in WITHOUT_EFFECT.items():
    WithoutEffect(_name, _reason)

# No kernels are the system's own, so "all" is "application", and "system" is "none".
_KERNELS = ("none", "application", "system", "all")
break_on_launch = Choice("break_on_launch", "which kernels stop at their first line", _KERNELS)
kernel_events = Choice("kernel_events", "which kernels are announced as they start", _KERNELS)
memcheck = Choice("memcheck", "whether the checker's findings stop the program", ("on", "off"))
api_failures = Choice(
    "api_failures",
    "whether a failed call stops the program even if it may yet read the error",
    ("ignore", "stop", "hide"),
)
coalescing = Choice("coalescing", "whether lists join threads that are at one line", ("on", "off"))
hide_internal_frames = Choice(
    "hide_internal_frames", "whether a backtrace ends at the kernel", ("on", "off")
)


def covers_application(setting: Choice) -> bool:
    return setting.value in ("application", "all")


def _apply_frame_hiding() -> None:
    frames.scheduler_hider.enabled = hide_internal_frames.value == "on"


hide_internal_frames.on_change = _apply_frame_hiding

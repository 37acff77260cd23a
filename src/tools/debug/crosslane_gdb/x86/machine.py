"""Registers, frames and calls, as the System V ABI and our loader lay them out."""

import struct
from typing import NamedTuple

import gdb

CALL = b"\xe8"
CALL_BYTES = 5
STUB_JUMP = b"\xff\x25"
STUB_JUMP_BYTES = 6
# How far the stack pointer has fallen, at most, by the address that `just_inside_callee` gives.
CALL_STACK_BYTES = 16

# All that the few instructions up to that address can change. With an orig_rax other than -1, the
# kernel would restart an interrupted system call at the new address.
REGISTERS = ("rip", "rsp", "rbp", "orig_rax")


class Call(NamedTuple):
    """A frame's registers as they were just before a call that has not returned."""

    pc: int
    stack: int
    frame: int


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def register(frame: gdb.Frame, name: str) -> int:
    return int(frame.read_register(name))


def first_argument() -> int:
    """Valid at the start of a function."""
    return register(gdb.newest_frame(), "rdi")


def stack_pointer() -> int:
    return register(gdb.newest_frame(), "rsp")


def save_registers() -> dict[str, int]:
    return {name: register(gdb.newest_frame(), name) for name in REGISTERS}


def load_registers(values: dict[str, int]) -> None:
    for name, value in values.items():
        gdb.newest_frame().select()
        gdb.parse_and_eval(f"${name} = {value}")
    gdb.newest_frame().select()


def registers_before(call: Call) -> dict[str, int]:
    return {"rip": call.pc, "rsp": call.stack, "rbp": call.frame, "orig_rax": -1}


def call_that_made(frame_pointer: int) -> Call:
    """The direct call that made the frame."""
    caller_frame, return_address = struct.unpack("2Q", read(frame_pointer, 16))
    return Call(return_address - CALL_BYTES, frame_pointer + 16, caller_frame)


def call_in(frame: gdb.Frame) -> Call | None:
    """The call that an outer frame is in, if it is a direct one."""
    pc = frame.pc() - CALL_BYTES
    if read(pc, 1) != CALL:
        return None
    return Call(pc, register(frame, "rsp"), register(frame, "rbp"))


def just_inside_callee(call: Call) -> int:
    """The address of the second instruction that runs after the call itself."""

    def relative_to_end(end: int) -> int:
        return end + int.from_bytes(read(end - 4, 4), "little", signed=True)

    callee = relative_to_end(call.pc + CALL_BYTES)
    if read(callee, len(STUB_JUMP)) == STUB_JUMP:
        return int.from_bytes(read(relative_to_end(callee + STUB_JUMP_BYTES), 8), "little")
    return callee + int(gdb.newest_frame().architecture().disassemble(callee)[0]["length"])

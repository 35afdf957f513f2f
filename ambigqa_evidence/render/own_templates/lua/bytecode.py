"""Finds the compiled functions that Lua 5.1 cannot call safely.

A call of a function with `...` reserves no stack for the parameters that the caller left out, and writes past the
stack's end if they are more than its spare slots (CVE-2014-5461). The layout read here is that of Lua's ldump.c.
"""

import io
import struct

SPARE_SLOTS = 5  # EXTRA_STACK in lstate.h
_HEADER_BYTES = 12
_CONSTANT_BYTES = {0: 0, 1: 1, 3: 8}  # by type: nil, boolean and number; any other is a string


def is_safe(bytecode: bytes) -> bool:
    stream = io.BytesIO(bytecode)
    stream.seek(_HEADER_BYTES)
    return _read_function(stream)


def _read_function(stream: io.BytesIO) -> bool:
    """Whether the function that starts here is safe, with those inside it."""
    _skip_string(stream)  # the source's name
    _first_line, _last_line, _upvalues, parameters, has_dots, _stack = _read(stream, "iiBBBB")
    stream.read(4 * _count(stream))  # instructions
    for _ in range(_count(stream)):
        if (size := _CONSTANT_BYTES.get(stream.read(1)[0])) is None:
            _skip_string(stream)
        else:
            stream.read(size)
    if (has_dots and parameters > SPARE_SLOTS) or not all(_read_function(stream) for _ in range(_count(stream))):
        return False
    stream.read(4 * _count(stream))  # each instruction's line
    for extent_bytes in (8, 0):  # the names of locals, then of upvalues
        for _ in range(_count(stream)):
            _skip_string(stream)
            stream.read(extent_bytes)
    return True


def _skip_string(stream: io.BytesIO) -> None:
    stream.read(*_read(stream, "N"))


def _count(stream: io.BytesIO) -> int:
    return _read(stream, "i")[0]


def _read(stream: io.BytesIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, stream.read(struct.calcsize(layout)))

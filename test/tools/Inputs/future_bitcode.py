"""Writes bitcode that claims to be LLVM 99's, in a format not yet invented."""

import sys

IDENTIFICATION_BLOCK, MODULE_BLOCK = 13, 8
END_BLOCK, ENTER_BLOCK, PLAIN_RECORD = 0, 1, 3


def fixed(value: int, width: int) -> str:
    return f"{value:0{width}b}"[::-1]


def variable(value: int, width: int) -> str:
    rest, chunk = divmod(value, 1 << (width - 1))
    return fixed(chunk, width - 1) + ("1" + variable(rest, width) if rest else "0")


def aligned(bits: str) -> str:
    return bits + "0" * (-len(bits) % 32)


def block(kind: int, code: int, operands: bytes) -> str:
    """A block that holds one record."""
    record = "".join(variable(n, 6) for n in (code, len(operands), *operands))
    body = aligned(fixed(PLAIN_RECORD, 2) + record + fixed(END_BLOCK, 2))
    head = aligned(fixed(ENTER_BLOCK, 2) + variable(kind, 8) + variable(2, 4))
    return head + fixed(len(body) // 32, 32) + body


stream = block(IDENTIFICATION_BLOCK, 1, b"LLVM99.1.0") + block(MODULE_BLOCK, 1, bytes([99]))
sys.stdout.buffer.write(b"BC\xc0\xde" + int(stream[::-1], 2).to_bytes(len(stream) // 8, "little"))

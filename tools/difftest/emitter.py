# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Writes LLVM instructions that are defined for every input of the harness.

Each value carries bounds that the compiler cannot see. A poison flag is set
only where the bounds prove it, so like operations differ in their flags, and
a flag that a pass copies to the wrong one is false at run time.
"""

from dataclasses import dataclass
from math import inf
from random import Random

INTEGERS = ("i8", "i16", "i32", "i64")
FLOATS = ("float", "double")
# Sums and products of integers below this are exact in any order.
EXACT_FLOAT_LIMIT = 2**20


def width(ty: str) -> int:
    return {"float": 32, "double": 64}.get(ty) or int(ty[1:])


def limits(ty: str) -> tuple[int, int]:
    return -(1 << width(ty) - 1), (1 << width(ty) - 1) - 1


@dataclass(frozen=True)
class Value:
    """An operand, within signed bounds. A bounded float is a whole number."""

    text: str
    ty: str
    low: float = -inf
    high: float = inf

    def __str__(self) -> str:
        return f"{self.ty} {self.text}"

    @property
    def bounded(self) -> bool:
        return self.low != -inf

    def within(self, low: float, high: float) -> bool:
        return low <= self.low and self.high <= high


def fits(ty: str, low: float, high: float) -> bool:
    least, most = (-EXACT_FLOAT_LIMIT, EXACT_FLOAT_LIMIT) if ty in FLOATS else limits(ty)
    return least <= low and high <= most


def bound(text: str, ty: str, low: float = -inf, high: float = inf) -> Value:
    """A value within the given bounds, or anywhere if they overflow its type."""
    if fits(ty, low, high):
        return Value(text, ty, low, high)
    return Value(text, ty) if ty in FLOATS else Value(text, ty, *limits(ty))


def either(text: str, *choices: Value) -> Value:
    return bound(text, choices[0].ty, min(v.low for v in choices), max(v.high for v in choices))


def constant(ty: str, number: int) -> Value:
    if ty in FLOATS:
        return bound(f"{number}.0", ty, number, number)
    least = limits(ty)[0]
    number = (number - least) % (1 << width(ty)) + least
    return Value(str(number), ty, number, number)


def exact_bounds(op: str, a: Value, b: Value) -> tuple[float, float]:
    """Bounds of a sum, difference or product that does not wrap."""
    if not (a.bounded and b.bounded):
        return -inf, inf
    if op == "add":
        return a.low + b.low, a.high + b.high
    if op == "sub":
        return a.low - b.high, a.high - b.low
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return min(corners), max(corners)


class Emitter:
    """The body of one function."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines = ["entry:"]
        self.block = "entry"
        self.declarations: set[str] = set()
        self.flag_rate = random.choice((0.7, 1.0, 1.0))
        self.names = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def line(self, text: str) -> None:
        self.lines.append("  " + text)

    def define(self, text: str) -> str:
        name = self.fresh("%v")
        self.line(f"{name} = {text}")
        return name

    def start(self, block: str) -> None:
        self.lines.append(block + ":")
        self.block = block

    def flags(self, **proven: bool) -> str:
        return "".join(
            " " + flag for flag, holds in proven.items() if holds and self.random.random() < self.flag_rate
        )

    def arithmetic(self, op: str, a: Value, b: Value) -> Value:
        """`op` is add, sub or mul, on integers or floats."""
        low, high = exact_bounds(op, a, b)
        safe = fits(a.ty, low, high)
        if a.ty in FLOATS:
            op = "f" + op + self.flags(reassoc=safe, nsz=safe, nnan=safe, ninf=safe, contract=safe)
        else:
            op += self.flags(nuw=safe and min(a.low, b.low, low) >= 0, nsw=safe)
        return bound(self.define(f"{op} {a}, {b.text}"), a.ty, low, high)

    def bitwise(self, op: str, a: Value, b: Value) -> Value:
        low, high = -inf, inf
        positive = [v.high for v in (a, b) if v.low >= 0]
        if op == "and" and positive:
            low, high = 0, min(positive)
        elif len(positive) == 2:
            low, high = 0, (1 << int(max(positive)).bit_length()) - 1
        return bound(self.define(f"{op} {a}, {b.text}"), a.ty, low, high)

    def mask(self, a: Value, bits: int) -> Value:
        return self.bitwise("and", a, constant(a.ty, bits))

    def shift(self, op: str, a: Value, amount: Value) -> Value:
        if not amount.within(0, width(a.ty) - 1):
            amount = self.mask(amount, width(a.ty) - 1)
        low, high = -inf, inf
        if op == "shl":
            scale = Value("", a.ty, 1 << int(amount.low), 1 << int(amount.high))
            low, high = exact_bounds("mul", a, scale)
            safe = fits(a.ty, low, high)
            op += self.flags(nuw=safe and low >= 0, nsw=safe)
        elif op == "ashr" or a.low >= 0:
            low, high = min(int(a.low) >> int(amount.low), 0), max(int(a.high) >> int(amount.low), 0)
        elif amount.low > 0:
            low, high = 0, (1 << width(a.ty) - int(amount.low)) - 1
        return bound(self.define(f"{op} {a}, {amount.text}"), a.ty, low, high)

    def clear_low_bits(self, a: Value, b: Value, merge: bool) -> Value:
        """An `or disjoint` with `b`, or a `lshr exact`, of `a` less two bits."""
        cleared = self.mask(a, -4)
        if merge:
            text = f"or{self.flags(disjoint=True)} {cleared}, {self.mask(b, 3).text}"
        else:
            text = f"lshr{self.flags(exact=True)} {cleared}, 2"
        return bound(self.define(text), a.ty)

    def divide(self, op: str, a: Value, b: Value) -> Value:
        if b.low < 1:
            b = self.arithmetic("add", self.mask(b, 63), constant(b.ty, 1))
        name = self.define(f"{op} {a}, {b.text}")
        if op[0] == "s" or a.low >= 0:
            return bound(name, a.ty, min(a.low, 0), max(a.high, 0))
        return bound(name, a.ty)

    def cast(self, a: Value, ty: str, signed: bool) -> Value:
        if a.ty == ty:
            return a
        low, high = a.low, a.high
        if a.ty in FLOATS and ty in FLOATS:
            op = "fpext" if ty == "double" else "fptrunc"
        elif a.ty in FLOATS:
            if not fits(ty, low, high):
                return self.cast(self.compare("olt", a, constant(a.ty, 3)), ty, signed)
            op = "fptosi" if signed or low < 0 else "fptoui"
        elif ty in INTEGERS and width(ty) < width(a.ty):
            op = "trunc" + self.flags(nuw=a.within(0, (1 << width(ty)) - 1), nsw=fits(ty, low, high))
        elif signed:
            op = "sitofp" if ty in FLOATS else "sext"
        else:
            op = ("uitofp" if ty in FLOATS else "zext") + self.flags(nneg=low >= 0)
            if low < 0:
                low, high = 0, (1 << width(a.ty)) - 1
        return bound(self.define(f"{op} {a} to {ty}"), ty, low, high)

    def compare(self, predicate: str, a: Value, b: Value) -> Value:
        op = "fcmp" if a.ty in FLOATS else "icmp"
        return bound(self.define(f"{op} {predicate} {a}, {b.text}"), "i1")

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        return either(self.define(f"select {condition}, {a}, {b}"), a, b)

    def unused_poison(self, a: Value, b: Value) -> Value:
        """A sum that may be poison, selected only when it is not."""
        step = limits(a.ty)[1] // 2
        risky = bound(self.define(f"add nsw {a}, {step}"), a.ty)
        return self.select(self.compare("slt", a, constant(a.ty, step)), risky, b)

    def clamp(self, a: Value, most: int) -> Value:
        """Saturation to 0 and `most`, written with one unsigned test."""
        limit, zero = constant(a.ty, most), constant(a.ty, 0)
        outside = self.select(self.compare("slt", a, zero), zero, limit)
        return bound(self.select(self.compare("ugt", a, limit), outside, a).text, a.ty, 0, most)

    def call(self, name: str, result: str, *args: Value) -> str:
        ty = args[0].ty
        callee = f"{result} @llvm.{name}.{f'f{width(ty)}' if ty in FLOATS else ty}"
        self.declarations.add(f"declare {callee}({', '.join(arg.ty for arg in args)})")
        return self.define(f"call {callee}({', '.join(map(str, args))})")

    def intrinsic(self, name: str, *args: Value) -> Value:
        a = args[0]
        low, high = -inf, inf
        if name in ("abs", "fabs"):
            low, high = 0, max(-a.low, a.high)
            if name == "abs":
                args += (constant("i1", fits(a.ty, low, high)),)
        elif name == "fmuladd":
            product = bound("", a.ty, *exact_bounds("mul", a, args[1]))
            low, high = exact_bounds("add", product, args[2])
            if not fits(a.ty, low, high):
                name = "fma"  # Whether fmuladd rounds twice is the compiler's choice.
        elif name.endswith(("min", "max", "minimum", "maximum")):
            low, high = min(a.low, args[1].low), max(a.high, args[1].high)
        return bound(self.call(name, a.ty, *args), a.ty, low, high)

    def observe(self, a: Value) -> None:
        """Makes `a` a part of the program's checksum."""
        ty = "i64" if a.ty not in FLOATS else "double"
        self.line(f"call void @observe_{ty}({self.cast(a, ty, signed=True)})")

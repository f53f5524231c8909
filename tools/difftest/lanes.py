# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Random expressions that are almost the same in each lane.

A tree is chosen once and emitted for each lane. A few lanes swap operands,
change an opcode, skip a step or read another place.
"""

from collections.abc import Callable
from functools import cache

from emitter import FLOATS, INTEGERS, Emitter, Value, bound, constant, width

Tree = Callable[[int], Value]
Addresses = Callable[[int], str]

# The harness's read-only tables and the bounds of their elements.
TABLES = {"signed": (-11, 11), "unsigned": (0, 100)}
# With strides and lanes, indices below this stay inside every buffer.
INDEX_LIMIT = 100
INTRINSICS = ("smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat")


class Lanes:
    """Chooses trees over the values that dominate the current position."""

    def __init__(self, emit: Emitter, scalars: list[Value]) -> None:
        """The first of `scalars` is the trip count, a small number."""
        self.emit = emit
        self.random = emit.random
        self.count = 4
        self.oddness = self.random.choice((0.0, 0.0, 0.03, 0.15))
        self.scalars = scalars
        self.counters: list[Value] = []
        # In a loop that walks through arrays, how many elements it has passed.
        self.position: Value | None = None
        self.trees: list[tuple[str, Tree]] = []

    def odd(self) -> bool:
        return self.random.random() < self.oddness

    def index(self) -> Value:
        """An affine function of the enclosing loops' counters."""
        emit, pick = self.emit, self.random.choice
        if self.position:
            index = self.position
            if self.random.random() < 0.2:
                index = emit.arithmetic("add", index, constant(index.ty, pick((1, -1, 2, self.count))))
            return emit.cast(index, "i64", index.low < 0 or self.random.random() < 0.6)
        if not self.counters or self.random.random() < 0.15:
            return constant("i64", pick((0, 0, 0, 1, 2, 4, 8)))
        index = pick(self.counters)
        for op, number in (("mul", pick((1, 1, 2, 3, 4))), ("add", pick((1, 1, -2, 5)))):
            if self.random.random() < 0.5:
                index = emit.arithmetic(op, index, constant(index.ty, number))
        if self.random.random() < 0.1:
            index = emit.arithmetic("mul", index, emit.cast(self.scalars[0], index.ty, True))
        if len(self.counters) > 1 and self.random.random() < 0.5:
            index = emit.arithmetic("add", index, emit.cast(pick(self.counters), index.ty, True))
        if not index.within(-INDEX_LIMIT, INDEX_LIMIT):
            index = emit.mask(index, 63)
        return emit.cast(index, "i64", index.low < 0 or self.random.random() < 0.6)

    def addresses(self, ty: str, base: str, regular: bool) -> Addresses:
        order = list(range(self.count))
        style = "forward" if regular else self.random.choice(("forward",) * 6 + ("back", "mixed", "stride", "same"))
        if style == "back":
            order.reverse()
        elif style == "mixed":
            self.random.shuffle(order)
        elif style != "forward":
            stride = self.random.choice((2, 2, 3, 4)) if style == "stride" else 0
            order = [lane * stride for lane in order]
        gep = "getelementptr" + self.emit.flags(inbounds=True)
        start = self.emit.define(f"{gep} {ty}, ptr {base}, {self.index()}")
        if self.count <= 4 and self.random.random() < 0.05:  # A column, whose stride is the trip count.
            row = self.emit.cast(self.scalars[0], "i64", True)
            offsets = [self.emit.arithmetic("mul", row, constant("i64", lane)) for lane in range(self.count)]
            return lambda lane: self.emit.define(f"{gep} {ty}, ptr {start}, {offsets[lane]}")
        return lambda lane: self.emit.define(f"{gep} {ty}, ptr {start}, i64 {order[lane] + self.odd()}")

    def pointer(self, ty: str) -> str:
        """Floats of each type have buffers of their own, so none is a signalling NaN."""
        return self.random.choice((f"%{ty}.a", f"%{ty}.b") if ty in FLOATS else ("%a", "%b", "%c"))

    def load(self, ty: str) -> Tree:
        base, limits = self.pointer(ty), None
        if self.random.random() < 0.5:
            table, limits = self.random.choice(list(TABLES.items()))
            base = self.emit.define(f"getelementptr inbounds {ty}, ptr @{table}_{ty}, i64 {INDEX_LIMIT}")
        address = self.addresses(ty, base, regular=False)

        def lane_load(lane: int) -> Value:
            name = self.emit.define(f"load {ty}, ptr {address(lane)}, align {width(ty) // 8}")
            return bound(name, ty, *limits) if limits else bound(name, ty)

        return lane_load

    def constants(self, ty: str) -> Tree:
        choices = (0, 1, 2, 3, 4, 7, 8, 15, -1, -5, 100, 127, 128, 255, 32767, 65535)
        numbers = self.random.choices(choices, k=self.random.choice((1, 2, self.count)))
        return lambda lane: constant(ty, numbers[lane % len(numbers)])

    def leaf(self, ty: str) -> Tree:
        kind = self.random.random()
        shared = [tree for tree_ty, tree in self.trees if tree_ty == ty]
        if kind < 0.25 and shared:
            tree, twist = self.random.choice(shared), self.random.choice((0, 0, 1))
            return lambda lane: tree((lane ^ twist) % self.count)
        if kind < 0.35:
            scalar = self.emit.cast(self.random.choice(self.scalars + self.counters), ty, kind < 0.3)
            return lambda _: scalar
        return self.load(ty)

    def predicate(self, ty: str) -> str:
        if ty in FLOATS:
            return self.random.choice(("olt", "ogt", "ole", "oeq", "une", "ugt"))
        return self.random.choice(("eq", "ne", "slt", "sgt", "sle", "sge", "ult", "ugt", "ule", "uge"))

    def operation(self, ty: str) -> Callable[[Value, Value], Value]:
        emit, pick = self.emit, self.random.choice
        predicate, merge = self.predicate(ty), pick((True, False))
        arithmetic = pick(("add", "add", "sub", "mul"))
        choices: list[Callable[[Value, Value], Value]] = [
            *[lambda a, b: emit.arithmetic(arithmetic, a, b)] * 7,
            lambda a, b: emit.select(emit.compare(predicate, a, b), *((a, b) if merge else (b, a))),
        ]
        if ty in FLOATS:
            choices += [
                lambda a, b: emit.intrinsic("fmuladd", a, b, a),
                lambda a, b: emit.intrinsic("minimum" if merge else "maximum", a, b),
                lambda a, _: emit.intrinsic("fabs", a),
                lambda a, _: bound(emit.define(f"fneg {a}"), ty, -a.high, -a.low),
                lambda a, _: bound(emit.define(f"fdiv {a}, 3.0"), ty),
            ]
            return pick(choices)
        bitwise, shift = pick(("and", "or", "xor")), pick(("shl", "lshr", "ashr"))
        divide, intrinsic = pick(("sdiv", "udiv", "srem", "urem")), pick(INTRINSICS)
        amount = constant(ty, pick((1, 1, 2, 7, width(ty) // 2, width(ty) - 1)))
        rare: list[Callable[[Value, Value], Value]] = [
            lambda a, b: emit.shift(shift, a, b),
            lambda a, b: emit.divide(divide, a, b),
            lambda a, b: emit.clear_low_bits(a, b, merge),
            lambda a, b: emit.intrinsic("fshl", a, b, amount),
            lambda a, b: emit.cast(emit.compare(predicate, a, b), ty, merge),
            lambda a, b: emit.intrinsic("abs", emit.arithmetic("sub", a, b)),
            lambda a, b: emit.shift("lshr", emit.arithmetic("add", emit.arithmetic("add", a, b), one), one),
            lambda a, b: emit.clamp(emit.arithmetic("add", a, b), 127 if ty == "i8" or merge else 255),
            emit.unused_poison,
        ]
        one = constant(ty, 1)
        choices += [
            *[lambda a, b: emit.bitwise(bitwise, a, b)] * 2,
            *[lambda a, _: emit.shift(shift, a, amount)] * 2,
            lambda a, b: emit.intrinsic(intrinsic, a, b),
            *[pick(rare)] * 3,
        ]
        return pick(choices)

    def binary(self, ty: str, depth: int) -> Tree:
        left = self.tree(ty, depth - 1)
        right = self.constants(ty) if self.random.random() < 0.3 else self.tree(ty, depth - 1)
        operations = [self.operation(ty) for _ in range(self.random.choice((1, 1, 1, 1, 2)))]

        def lane_binary(lane: int) -> Value:
            if self.odd():
                return left(lane)
            a, b = left(lane), right(lane)
            operation = self.operation(ty) if self.odd() else operations[lane % len(operations)]
            result = operation(b, a) if self.odd() else operation(a, b)
            if self.odd():
                self.scalars.append(result)  # Later statements use this lane alone.
            return result

        return lane_binary

    def shuffled_sum(self, ty: str, depth: int) -> Tree:
        """An integer sum whose terms each lane takes in an order of its own."""
        terms = [(self.random.choice(("add", "add", "sub")), self.tree(ty, depth - 2)) for _ in range(3)]
        first = self.tree(ty, depth - 2)

        def lane_sum(lane: int) -> Value:
            total = first(lane)
            for op, term in self.random.sample(terms, len(terms)):
                total = self.emit.arithmetic(op, total, term(lane))
            return total

        return lane_sum

    def butterfly(self, ty: str, depth: int) -> Tree:
        """The sums and differences of pairs of lanes."""
        source, bit = self.tree(ty, depth - 1), self.random.choice((1, 2, self.count // 2))
        return lambda lane: self.emit.arithmetic(
            "sub" if lane & bit else "add", source(lane & ~bit), source((lane | bit) % self.count)
        )

    def pairs(self, ty: str) -> Tree:
        """Lanes that arrive as the halves of short vectors."""
        address, define = self.addresses(ty, self.pointer(ty), regular=True), self.emit.define
        vector = cache(lambda lane: define(f"load <2 x {ty}>, ptr {address(lane)}, align 1"))
        return lambda lane: bound(define(f"extractelement <2 x {ty}> {vector(lane & ~1)}, i64 {lane & 1}"), ty)

    def conversion(self, ty: str, depth: int) -> Tree:
        source = self.tree(self.random.choice(INTEGERS[:3] * 3 + ("i64",) + FLOATS), depth)
        signed = self.random.random() < 0.5
        return lambda lane: self.emit.cast(source(lane), ty, signed != self.odd())

    def tree(self, ty: str, depth: int) -> Tree:
        """Emits what all lanes share. Each lane is emitted on its first call."""
        kind = self.random.random()
        if kind < 0.2:
            tree = self.conversion(ty, depth - self.random.choice((0, 1, 1)))
        elif depth <= 0 or kind < 0.3:
            tree = self.pairs(ty) if self.random.random() < 0.03 else self.leaf(ty)
        elif kind < 0.35:
            tree = self.butterfly(ty, depth)
        elif kind < 0.4 and ty in INTEGERS:
            tree = self.shuffled_sum(ty, depth)
        else:
            tree = self.binary(ty, depth)
        tree = cache(tree)
        self.trees.append((ty, tree))
        return tree

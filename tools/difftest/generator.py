# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Seeded LLVM IR programs for harness.c: stores, reductions, branches, loops."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from random import Random

from emitter import FLOATS, INTEGERS, Emitter, Value, bound, constant, either, limits, width
from lanes import INDEX_LIMIT, TABLES, Lanes

POINTERS = ("a", "b", "c", "float.a", "float.b", "double.a", "double.b")
MAX_TRIP_COUNT = 9
MAX_NESTING = 2


class Program:
    """One function, which depends on its seed alone."""

    def __init__(self, seed: int) -> None:
        self.name = f"program{seed}"
        self.random = Random(seed)
        self.emit = Emitter(self.random)
        self.trip_count = Value("%n", "i32", 0, MAX_TRIP_COUNT)
        self.lanes = Lanes(self.emit, [self.trip_count, bound("%x", "i64")])
        self.may_alias = self.random.random() < 0.5
        self.nesting = 0
        for _ in range(self.random.choice((1, 1, 2, 3))):
            self.statement()
        if self.random.random() < 0.2:
            self.shuffled_bytes()
        self.emit.line("ret void")

    def __str__(self) -> str:
        pointer = "ptr" if self.may_alias else "ptr noalias"
        parameters = "".join(f"{pointer} %{name}, " for name in POINTERS)
        body = "\n".join(self.emit.lines)
        return f"define void @{self.name}({parameters}i32 %n, i64 %x) nounwind {{\n{body}\n}}\n"

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Values made within do not dominate what follows."""
        lanes = self.lanes
        saved = list(lanes.scalars), list(lanes.counters), lanes.count
        lanes.trees = []
        self.nesting += 1
        yield
        self.nesting -= 1
        lanes.scalars, lanes.counters, lanes.count = saved
        lanes.trees = []

    def statement(self) -> None:
        kinds = [self.store_group] * 4 + [self.reduction, self.reduction, self.build_vector]
        if self.nesting < MAX_NESTING:
            kinds += [self.loop, self.loop, self.branch, self.distant_uses, self.switch]
        if self.nesting == 0:
            kinds += [self.array_loop] * 3
        self.lanes.trees = []
        self.lanes.count = self.random.choice((1, 1, 2, 4, 4) if self.nesting else (2, 3, 4, 4, 4, 6, 8, 8, 16))
        self.random.choice(kinds)(self.random.choice(INTEGERS + FLOATS + ("i32", "i32")))

    def values(self, ty: str) -> list[Value]:
        tree = self.lanes.tree(ty, self.random.choice((0, 1, 1, 2)))
        return [tree(lane) for lane in range(self.lanes.count)]

    def store(self, values: Sequence[Value]) -> None:
        ty = values[0].ty
        address = self.lanes.addresses(ty, self.lanes.pointer(ty), regular=True)
        for lane, value in enumerate(values):
            self.emit.line(f"store {value}, ptr {address(lane)}, align {width(ty) // 8}")

    def store_group(self, ty: str) -> None:
        """Stores in any order, among or after the loads that they may clobber."""
        tree = self.lanes.tree(ty, self.random.choice((1, 2, 2, 3)))
        address = self.lanes.addresses(ty, self.lanes.pointer(ty), regular=self.random.random() < 0.8)
        order = list(range(self.lanes.count))
        if self.random.random() < 0.2:
            self.random.shuffle(order)
        if self.random.random() < 0.6:
            for lane in order:
                tree(lane)
        for lane in order:
            self.emit.line(f"store {tree(lane)}, ptr {address(lane)}, align {width(ty) // 8}")
            if self.lanes.odd():
                self.emit.observe(self.random.choice(self.lanes.trees)[1](lane))

    def reduction(self, ty: str) -> None:
        emit, terms = self.emit, self.values(ty)
        others = ("minimum", "maximum") if ty in FLOATS else ("and", "or", "xor", "smin", "smax", "umin", "umax")
        op = self.random.choice(("add", "add", "add", "mul", self.random.choice(others)))
        if self.random.random() < 0.3:
            terms.append(self.random.choice(terms))
        # A float chain may be regrouped only if every order of it is exact.
        if ty in FLOATS and (op == "mul" or sum(max(-t.low, t.high) for t in terms) >= 2**20):
            terms = [bound(term.text, ty) for term in terms]
        balanced = self.random.random() < 0.3
        while len(terms) > 1:
            a, b, *terms = terms
            if op in ("add", "mul"):
                total = emit.arithmetic("sub" if self.lanes.odd() else op, a, b)
            else:
                total = emit.bitwise(op, a, b) if len(op) <= 3 else emit.intrinsic(op, a, b)
            terms.insert(len(terms) if balanced else 0, total)
        emit.observe(terms[0])
        self.lanes.scalars.append(terms[0])

    def build_vector(self, ty: str) -> None:
        """Builds a vector, or else an array."""
        shape, insert, index = self.random.choice((("<{}>", "element", "i64 "), ("[{}]", "value", "")))
        vector_ty, vector = shape.format(f"{self.lanes.count} x {ty}"), "poison"
        for lane, value in enumerate(self.values(ty)):
            vector = self.emit.define(f"insert{insert} {vector_ty} {vector}, {value}, {index}{lane}")
        self.emit.line(f"store {vector_ty} {vector}, ptr {self.lanes.pointer(ty)}, align {width(ty) // 8}")

    def condition(self) -> Value:
        ty = self.random.choice(INTEGERS)
        a, b = (self.lanes.leaf(ty)(0) for _ in range(2))
        return self.emit.compare(self.lanes.predicate(ty), a, b)

    def phis(self, incoming: dict[str, list[Value]]) -> list[Value]:
        """A PHI for each column of the values that the blocks give."""
        phis = []
        for column in zip(*incoming.values()):
            entries = ", ".join(f"[ {value.text}, %{block} ]" for value, block in zip(column, incoming))
            phis.append(either(self.emit.define(f"phi {column[0].ty} {entries}"), *column))
        return phis

    def branch(self, ty: str) -> None:
        """A diamond or a triangle, with a PHI for each lane."""
        emit = self.emit
        then, otherwise, join = (emit.fresh(stem) for stem in ("then", "else", "join"))
        before = self.values(ty)
        condition = self.condition()
        incoming = {emit.block: before} if self.random.random() < 0.4 else {}
        emit.line(f"br {condition}, label %{then}, label %{join if incoming else otherwise}")
        for arm in (then,) if incoming else (then, otherwise):
            emit.start(arm)
            with self.scope():
                values = before
                if self.random.random() < 0.8:
                    values = list(map(self.lanes.operation(ty), before, self.values(ty)))
                if self.random.random() < 0.3:
                    self.statement()
            incoming[emit.block] = values
            emit.line(f"br label %{join}")
        emit.start(join)
        self.store(self.phis(incoming))

    def switch(self, ty: str) -> None:
        """Empty blocks that choose a pointer, with a PHI for each of its fields."""
        emit, pick = self.emit, self.random.choice
        key = self.lanes.load(pick(INTEGERS))(0)
        arms, join = [emit.fresh("case") for _ in range(3)], emit.fresh("join")
        bases = [self.lanes.pointer(ty) for _ in arms]
        fields = [[emit.define(f"getelementptr inbounds {ty}, ptr {base}, i64 {n}") for base in bases] for n in (1, 2)]
        cases = " ".join(f"{key.ty} {n}, label %{pick(arms[1:])}" for n in self.random.sample(range(-11, 12), 12))
        emit.line(f"switch {key}, label %{arms[0]} [ {cases} ]")
        for arm in arms:
            emit.start(arm)
            emit.line(f"br label %{join}")
        emit.start(join)
        source, target = (
            emit.define("phi ptr " + ", ".join(f"[ {address}, %{arm} ]" for address, arm in zip(field, arms)))
            for field in fields
        )
        loaded = bound(emit.define(f"load {ty}, ptr {source}, align 1"), ty)
        emit.line(f"store {loaded}, ptr {target}, align 1")
        emit.observe(key)

    def distant_uses(self, ty: str) -> None:
        """Addresses, casts, masks and compares whose users are in other blocks."""
        emit, pick = self.emit, self.random.choice
        ty = ty if ty in INTEGERS else "i32"
        a, b = self.lanes.load(ty)(0), self.lanes.leaf(ty)(0)
        small = emit.arithmetic("add", emit.mask(a, 15), constant(ty, pick((1, 4, -3))))
        index = emit.cast(small, "i64", small.low < 0 or pick((True, False)))
        address = emit.define(f"getelementptr{emit.flags(inbounds=True)} {ty}, ptr {self.lanes.pointer(ty)}, {index}")
        total = emit.arithmetic(pick(("add", "sub")), a, b)
        carry = emit.compare("ult", *pick(((total, a), (total, b), (a, b))))
        masked = emit.mask(emit.shift(pick(("lshr", "ashr")), a, constant(ty, pick((1, 4)))), pick((1, 4, 15)))
        shared = [a, total, masked, emit.cast(a, pick(INTEGERS), pick((True, False)))]
        for _ in range(pick((1, 2))):
            then, join = emit.fresh("then"), emit.fresh("join")
            test = pick((carry, emit.compare("eq", masked, constant(ty, 0))))
            emit.line(f"br {test}, label %{then}, label %{join}")
            emit.start(then)
            old = bound(emit.define(f"load {ty}, ptr {address}, align 1"), ty)
            emit.line(f"store {emit.select(carry, total, old)}, ptr {address}, align 1")
            emit.observe(emit.cast(pick(shared), pick(INTEGERS), pick((True, False))))
            emit.line(f"br label %{join}")
            emit.start(join)
        emit.observe(pick(shared))

    def shuffled_bytes(self) -> None:
        """Bytes that are read out of order, divided or masked, widened and partly used.

        Back ends merge the shuffle, the extension and the mask into one
        instruction, and have both miscompiled that and spun on it.
        """
        emit, pick, lanes = self.emit, self.random.choice, self.lanes
        lanes.trees, lanes.oddness, lanes.count = [], 0.0, pick((4, 8, 8, 8, 12, 16, 64))
        ty, signed, count = pick(("i16", "i16", "i32")), pick((False, False, True)), lanes.count
        order = list(reversed(range(count)))
        op, operand = pick((("sdiv", "srem") if signed else ("udiv", "urem")) * 2 + ("and",)), pick((3, 5, 7, 10))
        table = emit.define(f"getelementptr inbounds i8, ptr @{pick(list(TABLES))}_i8, i64 {INDEX_LIMIT}")
        low_bits, kind = pick((1, 7, 15, 255)), pick(("store", "sum", "sum", "carried"))
        if count > 16:  # A whole AVX-512 register of bytes.
            op, kind, repeats = pick((op, "and", "and")), "bytes", pick((2, 3))
            order = [lane // repeats if lane < 48 else lane for lane in range(count)]

        def terms(row: Value) -> list[Value]:
            start = emit.define(f"getelementptr inbounds i8, ptr {table}, {row}")
            addend = lanes.addresses(ty, f"@unsigned_{ty}", regular=True)
            values = []
            for lane, place in enumerate(order):
                address = emit.define(f"getelementptr inbounds i8, ptr {start}, i64 {place}")
                byte = bound(emit.define(f"load i8, ptr {address}"), "i8")
                byte = emit.mask(byte, operand) if op == "and" else emit.divide(op, byte, constant("i8", operand))
                other = bound(emit.define(f"load {ty}, ptr {addend(lane)}"), ty)
                values.append(emit.mask(emit.arithmetic("add", emit.cast(byte, ty, signed), other), low_bits))
            return values

        def total(values: list[Value]) -> Value:
            return reduce(lambda a, b: emit.arithmetic("add", a, b), values)

        if kind == "store":
            self.store(terms(constant("i64", 0)))
        elif kind == "bytes":
            values = terms(constant("i64", 0))
            self.store([emit.cast(emit.shift("lshr", value, constant(ty, 1)), "i8", signed) for value in values])
        elif kind == "sum":
            emit.observe(total(terms(constant("i64", 0))))
        else:
            preheader, header, done = emit.block, emit.fresh("loop"), emit.fresh("done")
            emit.line(f"br label %{header}")
            emit.start(header)
            row, carried = Value(emit.fresh("%i"), "i64", 0, 3 * count), bound(emit.fresh("%carried"), ty)
            last, following = total([carried, *terms(row)]), emit.arithmetic("add", row, constant("i64", count))
            emit.line(f"br {emit.compare('ne', following, constant('i64', 4 * count))}, label %{header}, label %{done}")
            self.close_loop(preheader, header, [row, carried], [constant("i64", 0), constant(ty, 0)], [following, last])
            emit.start(done)
            emit.observe(last)

    def close_loop(self, preheader: str, header: str, *columns: list[Value]) -> None:
        """Defines a loop's PHIs, given them, their first values and their next."""
        at, latch = self.emit.lines.index(header + ":") + 1, self.emit.block
        self.emit.lines[at:at] = [
            f"  {phi.text} = phi {phi.ty} [ {first.text}, %{preheader} ], [ {following.text}, %{latch} ]"
            for phi, first, following in zip(*columns)
        ]

    def array_loop(self, ty: str) -> None:
        """One block that walks through arrays, for long enough to fill vectors."""
        emit, pick, lanes = self.emit, self.random.choice, self.lanes
        lanes.count, counter_ty = pick((1, 1, 1, 2, 3, 4)), pick(("i64", "i64", "i32"))
        most = (INDEX_LIMIT - 10) // lanes.count
        trips = constant(counter_ty, pick((4, 16, most)))
        if self.random.random() < 0.7:
            trips = emit.cast(self.trip_count, counter_ty, True)
            trips = emit.arithmetic("mul", trips, constant(counter_ty, (most - 2) // MAX_TRIP_COUNT))
            trips = emit.arithmetic("add", trips, constant(counter_ty, pick((1, 2))))
        first = lanes.leaf(ty)(0)
        preheader, header, done = emit.block, emit.fresh("loop"), emit.fresh("done")
        emit.line(f"br label %{header}")
        emit.start(header)
        counter, carried = Value(emit.fresh("%i"), counter_ty, 0, most), bound(emit.fresh("%carried"), ty)
        with self.scope():
            lanes.counters.append(counter)
            lanes.position = counter
            if lanes.count > 1:
                lanes.position = emit.arithmetic("mul", counter, constant(counter_ty, lanes.count))
            values, kind = self.values(ty), pick(("map", "map", "sum", "previous"))
            if kind == "sum":
                last = reduce(lambda total, value: emit.arithmetic("add", total, value), values, carried)
            else:
                last = values[-1]
                self.store(values if kind == "map" else list(map(lanes.operation(ty), values, [carried, *values])))
            lanes.position = None
        following = emit.arithmetic("add", counter, constant(counter_ty, 1))
        emit.line(f"br {emit.compare(pick(('ne', 'ult', 'slt')), following, trips)}, label %{header}, label %{done}")
        phis = [counter] if kind == "map" else [counter, carried]
        self.close_loop(preheader, header, phis, [constant(counter_ty, 0), first], [following, last])
        emit.start(done)
        if kind != "map":
            emit.observe(self.phis({header: [last]})[0])

    def loop(self, ty: str) -> None:
        """A counted loop with accumulators. A narrow counter may wrap around."""
        emit, pick = self.emit, self.random.choice
        counter_ty = pick(("i32", "i32", "i32", "i64", "i16", "i8"))
        step, test = pick((1, 1, 1, 2, 3, -1, -1, -2)), pick(("ne", "signed", "unsigned"))
        first = pick((0, 0, 0, 1, -4, 7, limits(counter_ty)[1] - 3))
        trips = constant(counter_ty, pick((2, 5, 8)))
        if self.random.random() < 0.7:
            trips = emit.cast(emit.intrinsic("smax", self.trip_count, constant("i32", 1)), counter_ty, True)
            trips = Value(trips.text, counter_ty, 1, MAX_TRIP_COUNT)
        start = constant(counter_ty, first)
        end = emit.arithmetic("add", emit.arithmetic("mul", trips, constant(counter_ty, abs(step))), start)
        start, end = (start, end) if step > 0 else (end, start)
        span = either("", start, end)
        wraps = span.low == limits(counter_ty)[0]
        predicate = "ne"
        if test != "ne" and not wraps:
            predicate = ("u" if test == "unsigned" and span.low >= 0 else "s") + ("lt" if step > 0 else "gt")

        initial = self.values(ty)
        preheader, header, done = emit.block, emit.fresh("loop"), emit.fresh("done")
        emit.line(f"br label %{header}")
        emit.start(header)
        counter = either(emit.fresh("%i"), start, end)
        sums = [bound(emit.fresh("%sum"), ty) for _ in initial]
        exits: dict[str, list[Value]] = {}
        with self.scope():
            self.lanes.counters.append(counter)
            if self.random.random() < 0.2:
                body, test_value = emit.fresh("body"), self.lanes.load(counter_ty)(0)
                emit.line(f"br {emit.compare(pick(('eq', 'slt')), test_value, counter)}, label %{done}, label %{body}")
                exits[header] = [counter, *sums]
                emit.start(body)
            updated = list(map(self.lanes.operation(ty), sums, self.values(ty)))
            if self.random.random() < 0.7:
                self.statement()
        flags = emit.flags(nuw=not wraps and step > 0 and span.low >= 0, nsw=not wraps)
        following = either(emit.define(f"add{flags} {counter}, {step}"), start, end)
        emit.line(f"br {emit.compare(predicate, following, end)}, label %{header}, label %{done}")
        latch = emit.block
        self.close_loop(preheader, header, [counter, *sums], [start, *initial], [following, *updated])
        emit.start(done)
        exits[latch] = [pick((counter, following)), *updated]
        last, *results = self.phis(exits)
        if self.random.random() < 0.4:
            emit.observe(last)
        self.store(results)


def module(seeds: Sequence[int]) -> str:
    """The programs of `seeds`, and the table through which harness.c runs them."""
    programs = [Program(seed) for seed in seeds]
    rows = ", ".join(
        f"{{ ptr, i32, i32 }} {{ ptr @{program.name}, i32 {seed}, i32 {program.may_alias:d} }}"
        for seed, program in zip(seeds, programs)
    )
    return "\n".join(
        [
            f"@program_count = constant i32 {len(programs)}",
            f"@programs = constant [{len(programs)} x {{ ptr, i32, i32 }}] [{rows}]",
            *(f"@{table}_{ty} = external global [512 x {ty}]" for table in TABLES for ty in INTEGERS + FLOATS),
            *map(str, programs),
            *(
                f"declare void @observe_{ty}({ty}) nounwind willreturn memory(inaccessiblemem: readwrite)"
                for ty in ("i64", "double")
            ),
            *sorted(set().union(*(program.emit.declarations for program in programs))),
            "",
        ]
    )

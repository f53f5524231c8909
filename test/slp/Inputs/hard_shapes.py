#!/usr/bin/env python3
"""Print a function that invites more than linear work: hard_shapes.py SHAPE SIZE [OPERATION]."""

import sys
from collections.abc import Callable


def store_all(values: list[str], kind: str) -> None:
    for n, value in enumerate(values):
        print(f"  %out{n} = getelementptr {kind}, ptr %out, i64 {n}")
        print(f"  store {kind} {value}, ptr %out{n}")


def load_all(count: int, kind: str) -> list[str]:
    for n in range(count):
        print(f"  %in{n} = getelementptr {kind}, ptr %in, i64 {n}")
        print(f"  %x{n} = load {kind}, ptr %in{n}")
    return [f"%x{n}" for n in range(count)]


def mix(size: int, operation: str) -> None:
    """Four words, each of which every round combines with the others."""
    kind = "double" if operation.startswith("f") else "i64"
    last = "fdiv double {}, 3.0" if kind == "double" else "lshr i64 {}, 7"
    a, b, c, d = load_all(4, kind)
    for n in range(size):
        print(f"  %t{n} = {last.format(b)}")
        for name, left, right in (("e", c, a), ("f", d, b), ("b", b, f"%e{n}"), ("a", a, f"%f{n}"), ("c", f"%e{n}", f"%t{n}")):
            print(f"  %{name}{n} = {operation} {kind} {left}, {right}")
        print(f"  %d{n} = {last.format(f'%f{n}')}")
        a, b, c, d = (f"%{name}{n}" for name in "abcd")
    store_all([a, b, c, d], kind)


def mesh(size: int, operation: str) -> None:
    """Many short sums of the results of one wide graph."""
    row = load_all(size, "i32")
    for level in range(12):
        for n in range(size):
            print(f"  %m{level}.{n} = {operation} i32 {row[2 * n % size]}, {row[(2 * n + 1) % size]}")
        row = [f"%m{level}.{n}" for n in range(size)]
    for n in range(size):
        total = row[n]
        for term in range(1, 4):
            print(f"  %s{n}.{term} = add i32 {total}, {row[(n + term) % size]}")
            total = f"%s{n}.{term}"
        print(f"  store volatile i32 {total}, ptr %out")


def widened(size: int, operation: str) -> None:
    """Rows of extended bytes, all of which one long computation takes in."""
    loads = load_all(4 * size, "i8")
    row = ["1"] * 4
    for n, load in enumerate(loads):
        print(f"  %w{n} = zext i8 {load} to i32")
        print(f"  %r{n} = {operation} i32 {row[n - 4]}, %w{n}")
        row.append(f"%r{n}")
    store_all(row[4:], "i32")


def accumulators(size: int, operation: str) -> None:
    """A counted loop of many reductions, each with a PHI in the exit block."""
    print("  br label %loop\nloop:\n  %i = phi i64 [ 0, %entry ], [ %next, %loop ]")
    for n in range(size):
        print(f"  %s{n}.0 = phi i32 [ 0, %entry ], [ %s{n}.4, %loop ]")
    for n, load in enumerate(load_all(4 * size, "i32")):
        print(f"  %s{n // 4}.{n % 4 + 1} = {operation} i32 %s{n // 4}.{n % 4}, {load}")
    print("  %next = add i64 %i, 1\n  %again = icmp ne i64 %next, %count")
    print("  br i1 %again, label %loop, label %exit\nexit:")
    for n in range(size):
        print(f"  %total{n} = phi i32 [ %s{n}.4, %loop ]")
    for n in range(size):
        print(f"  store volatile i32 %total{n}, ptr %out")


def chain(size: int, operation: str) -> None:
    """A counted loop whose many PHIs all feed one chain."""
    print("  br label %loop\nloop:\n  %i = phi i64 [ 0, %entry ], [ %next, %loop ]")
    for n in range(size):
        print(f"  %p{n} = phi i32 [ {n}, %entry ], [ %s{size}, %loop ]")
    print("  %s0 = load i32, ptr %in")
    for n in range(size):
        print(f"  %s{n + 1} = {operation} i32 %s{n}, %p{n}")
    print("  %next = add i64 %i, 1\n  %again = icmp ne i64 %next, %count")
    print(f"  br i1 %again, label %loop, label %exit\nexit:\n  store i32 %s{size}, ptr %out")


def steps(size: int, operation: str) -> None:
    """Each address is one step from the one before."""
    source, target = "%in", "%out"
    for n in range(size):
        print(f"  %x{n} = load i32, ptr {source}\n  %y{n} = {operation} i32 %x{n}, 5")
        print(f"  store i32 %y{n}, ptr {target}")
        print(f"  %in{n} = getelementptr i8, ptr {source}, i64 4")
        print(f"  %out{n} = getelementptr i8, ptr {target}, i64 4")
        source, target = f"%in{n}", f"%out{n}"


def aliases(size: int, operation: str) -> None:
    """Neighbouring stores, with many loads between them for alias analysis to clear."""
    for n in range(size):
        print(f"  %at{n} = getelementptr i32, ptr %in, i64 {3 * n}\n  %x{n} = load i32, ptr %at{n}")
        print(f"  %y{n} = {operation} i32 %x{n}, 5")
        print(f"  %out{n} = getelementptr i32, ptr %out, i64 {n % 24 * 8 + n // 24 % 8 + n // 192 * 192}")
        print(f"  store i32 %y{n}, ptr %out{n}")


def loops(size: int, operation: str) -> None:
    """Many small loops in a row."""
    print("  br label %before0")
    for n in range(size):
        print(f"before{n}:\n  br label %loop{n}\nloop{n}:")
        print(f"  %i{n} = phi i64 [ 0, %before{n} ], [ %next{n}, %loop{n} ]")
        print(f"  %in{n} = getelementptr i32, ptr %in, i64 %i{n}\n  %x{n} = load i32, ptr %in{n}")
        print(f"  %y{n} = {operation} i32 %x{n}, 5")
        print(f"  %out{n} = getelementptr i32, ptr %out, i64 %i{n}\n  store i32 %y{n}, ptr %out{n}")
        print(f"  %next{n} = add i64 %i{n}, 1\n  %again{n} = icmp ne i64 %next{n}, %count")
        print(f"  br i1 %again{n}, label %loop{n}, label %before{n + 1}")
    print(f"before{size}:")


SHAPES: list[Callable[[int, str], None]] = [mix, mesh, widened, accumulators, chain, steps, aliases, loops]


def main(shape: str, size: str, operation: str = "xor") -> None:
    print(f"define void @{shape}(ptr noalias %out, ptr %in, i64 %count) {{\nentry:")
    {each.__name__: each for each in SHAPES}[shape](int(size), operation)
    print("  ret void\n}")


if __name__ == "__main__":
    main(*sys.argv[1:])

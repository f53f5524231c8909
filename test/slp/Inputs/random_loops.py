#!/usr/bin/env python3
"""Print a C program of random loops over arrays: random_loops.py SEED COUNT.

The program runs each loop for many lengths, with its arrays overlapping at
various distances or touching an inaccessible page, and prints a checksum for
each loop. It has no undefined behaviour under -fno-strict-aliasing.
"""

import random
import sys
from dataclasses import dataclass, field

INTEGERS = ["uint8_t", "int8_t", "uint16_t", "int16_t", "uint32_t", "uint64_t"]
FLOATS = ["float", "double"]

RUNTIME = r"""
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#define MIN(a, b) ({ __auto_type l = (a); __auto_type r = (b); l < r ? l : r; })
#define MAX(a, b) ({ __auto_type l = (a); __auto_type r = (b); l > r ? l : r; })
enum { Size = 65536 };
static char *Arena;
static uint64_t Hash;

__attribute__((optnone, noinline)) static void fill(char *From, long Bytes, int FloatSize) {
  static uint32_t X = 1;
  for (long I = 0; I < Bytes; I += FloatSize ? FloatSize : 1) {
    X = X * 1664525 + 1013904223;
    if (FloatSize == 4) *(float *)(From + I) = (int)(X >> 24) / 64.0f - 2;
    else if (FloatSize) *(double *)(From + I) = (int)(X >> 24) / 64.0 - 2;
    else From[I] = X >> 29 == 0 ? -(X >> 28 & 1) : X >> 20;
  }
}

/* The payload of a NaN is not compared. */
__attribute__((optnone, noinline)) static void absorb(char *From, long Bytes, int FloatSize) {
  for (long I = 0; I < Bytes; I += FloatSize ? FloatSize : 1) {
    double Real = FloatSize == 4 ? *(float *)(From + I) : FloatSize ? *(double *)(From + I) : From[I];
    uint64_t Bits = 0;
    if (Real == Real) memcpy(&Bits, &Real, 8);
    Hash = (Hash ^ Bits ^ Bits >> 32) * 1099511628211u;
  }
}

typedef double Loop(void *, void *, void *, long, long);

/* Shape holds each array's element size, stride and width. */
__attribute__((optnone, noinline)) static void test(int Id, Loop *Run, long Fixed, int FloatSize,
                                                    int Shape[3][3]) {
  static const int Lengths[] = {1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 48, 67};
  static const int Distances[] = {0, 1, -1, 2, -3, 4, 7, -8, 15, 16, -17, 31, 32, -33, 64, 130};
  Hash = 0;
  for (int Round = 0; Round < 75; ++Round) {
    long N = Fixed ? Fixed : Lengths[Round % 15], Bytes[3];
    char *At[3];
    for (int A = 0; A < 3; ++A) {
      Bytes[A] = ((N - 1) * Shape[A][1] + Shape[A][2]) * Shape[A][0];
      At[A] = Arena + 8192 + A * 16384;
    }
    int Mode = Round / 15, Which = Round % 3 + Round / 30 & 3;
    if (Mode < 2) At[Round % 3] = Arena + Size - Bytes[Round % 3];
    if (Mode < 2) At[(Round + 1 + Mode) % 3] = Arena;
    if (Mode >= 2 && Which)
      At[1 + Which % 2] = At[0] + Distances[(Round * 7 + Id) % 16] * Shape[1 + Which % 2][0];
    for (int A = 0; A < 3; ++A) fill(At[A], Bytes[A], FloatSize);
    double Result = Run(At[0], At[1], At[2], N, Shape[0][1]);
    absorb((char *)&Result, 8, 8);
    long Margin = Mode < 2 ? 0 : 64;
    absorb(At[0] - Margin, Bytes[0] + 2 * Margin, FloatSize);
  }
  printf("%d %016llx\n", Id, (unsigned long long)Hash);
}
"""


@dataclass
class Array:
    name: str
    type: str
    stride: int
    width: int
    step: str
    used: set[int] = field(default_factory=set)

    def at(self, offset: int) -> str:
        self.used.add(offset)
        return f"{self.name}[i * {self.step} + {offset}]"


class Loop:
    """One function: a loop that stores to `out`, and reads it, `a` and `b`."""

    def __init__(self, rng: random.Random, number: int) -> None:
        self.rng, self.number = rng, number
        self.real = rng.choice(FLOATS) if rng.random() < 0.35 else ""
        self.work = self.real or rng.choice(["int", "int", "uint32_t", "uint64_t"])
        self.arrays = [self.make_array(name) for name in ("out", "a", "b")]
        self.extra = ["k"]

    def make_array(self, name: str) -> Array:
        stride = self.rng.choice([1, 1, 1, 2, 2, 3, 4, 4, 5, 8])
        width = max(1, stride + self.rng.choice([0, 0, 0, 0, -1, 1, 2]))
        step = "step" if name == "out" and self.rng.random() < 0.15 else str(stride)
        choices = INTEGERS[:4] if self.work == "int" else INTEGERS
        return Array(name, self.real or self.rng.choice(choices), stride, width, step)

    def leaf(self, shape: random.Random, lane: int) -> str:
        if shape.random() < 0.2:
            return shape.choice([*self.extra, str(shape.randint(1, 9) + lane * shape.randint(0, 1))])
        array = shape.choices(self.arrays, [1, 4, 3])[0]
        offset = (shape.randrange(array.width) + lane * shape.choice([0, 1, 1, -1])) % array.width
        return f"({self.work}){array.at(offset)}"

    def expression(self, shape: random.Random, lane: int, depth: int) -> str:
        if depth == 0 or shape.random() < 0.15:
            return self.leaf(shape, lane)
        x, y = self.expression(shape, lane, depth - 1), self.expression(shape, lane, depth - 1)
        c = shape.randint(1, 7)
        forms = [f"({x} + {y})", f"({x} - {y})", f"({x} {'+-'[lane % 2]} {y})", f"({x} * {c + lane})"]
        forms += [f"({x} < {c} ? {y} : {c})"]
        if self.real:
            return shape.choice([*forms, f"({x} * {y})", f"(-{x})" if lane % 2 else x])
        forms += [f"MIN({x}, {y})", f"MAX({x}, {y})", f"({x} >> {c})", f"({x} ^ {y})", f"({x} & {y})"]
        forms += [f"(({x} + {y} + 1) >> 1)", f"MIN(MAX({x}, 0), 255)", f"((uint8_t){x} * (int8_t){y})"]
        forms += [f"({x} / (({y} & 7) + 1))", f"__builtin_abs((int16_t){x})"]
        return f"({self.work}){shape.choice(forms)}"

    def body(self) -> list[str]:
        rng, out = self.rng, self.arrays[0]
        lines, seed, depth = [], rng.random(), rng.randint(1, 3)
        if rng.random() < 0.25:
            lines.append(f"before = now; now = {self.expression(random.Random(rng.random()), 0, 1)};")
            self.extra += ["before", "now", "before"]
        lanes = list(range(out.width)) if rng.random() < 0.85 else []
        if rng.random() < 0.3:
            rng.shuffle(lanes)
        alike, buffered = rng.random() < 0.6, rng.random() < 0.5
        stores: list[str] = []
        for lane in lanes:
            value = self.expression(random.Random(seed if alike else rng.random()), lane, depth)
            lines.append(f"{self.work} t{lane} = {value};")
            store = f"{out.at(lane)} = t{lane};"
            if rng.random() < 0.12:
                other = f"else {out.at(lane)} = {self.leaf(rng, lane)};" * (rng.random() < 0.7)
                store = f"if ({self.leaf(rng, lane)} > 1) {store} {other}"
            (stores if buffered else lines).append(store)
        if stores and rng.random() < 0.4:
            others = [f"{out.at(lane)} = t{rng.choice(lanes)} * t{lane} / 3 + k;" for lane in reversed(lanes)]
            if not self.real:
                others = [f"{out.at(lane)} = (t{rng.choice(lanes)} ^ t{lane}) / 3;" for lane in reversed(lanes)]
            stores = [f"if (t{lanes[0]} < 1) {{", *stores, "} else {", *others, "}"]
        if not lanes or rng.random() < 0.25:
            value = self.expression(rng, 0, depth)
            forms = [f"sum += {value};"]
            if not self.real:
                forms += [f"sum ^= {value};", f"sum = MAX(sum, (uint32_t){value});"]
            lines.append(rng.choice(forms))
        return lines + stores

    def __str__(self) -> str:
        rng = self.rng
        fixed = rng.choice([0, 0, 0, 0, 8, 16, 24, 37])
        count, index = str(fixed or "n"), rng.choice(["int", "long", "long", "unsigned"])
        header = rng.choice(
            [
                f"for ({index} i = 0; i < {count}; ++i)",
                f"for ({index} i = 0; i != {count}; ++i)",
                f"for (int i = 0; i <= {count} - 1; ++i)",
                f"for (long i = {count} - 1; i >= 0; --i)",
                f"for (int j = 3 * {count}, i = 0; j > 1; j -= 3, ++i)",
            ]
        )
        body = "\n    ".join(self.body())
        # Each array is trimmed to the elements used, so that any other faults.
        pointers, shapes = [], []
        for array in self.arrays:
            low, high = min(array.used, default=0), max(array.used, default=0)
            pointers.append(f"{array.type} *{array.name} = ({array.type} *){array.name}_ - {low};")
            shapes.append(f"{{sizeof({array.type}), {array.stride}, {high - low + 1}}}")
        size = f"sizeof({self.real})" if self.real else "0"
        return f"""
__attribute__((noinline)) double loop{self.number}(void *out_, void *a_, void *b_, long n, long step) {{
  {" ".join(pointers)}
  {self.work} k = n & 7, before = 0, now = 3;
  {self.real or "uint32_t"} sum = 1;
  {header} {{
    {body}
  }}
  return (double)sum + now;
}}
static void test{self.number}(void) {{
  test({self.number}, loop{self.number}, {fixed}, {size}, (int[3][3]){{{", ".join(shapes)}}});
}}"""


def main(seed: int, count: int) -> None:
    rng = random.Random(seed)
    print(RUNTIME, *(Loop(rng, number) for number in range(count)), sep="\n")
    print("int main(void) {")
    print("  Arena = (char *)mmap(0, 3 * Size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + Size;")
    print("  mprotect(Arena, Size, PROT_READ | PROT_WRITE);")
    print(*(f"  test{number}();" for number in range(count)), "}", sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))

"""Writes random loops and blocks as kernels in the form of ../kernels/Kernel.h."""

import random
from collections.abc import Callable

TYPES = ("uint8_t", "int16_t", "uint32_t", "uint32_t", "uint64_t", "float", "float", "double")


class Writer:
    """Makes the body of one kernel, which reads A and B and writes Out, of N elements each."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.type = self.random.choice(TYPES)
        self.is_float = self.type in ("float", "double")

    def constant(self) -> str:
        if self.is_float:
            return f"({self.type}){self.random.choice((0.25, 0.5, 0.75, 1.5))}"
        return str(self.random.choice((3, 5, 7, 12, 77)))

    def expression(self, leaves: list[str], depth: int) -> str:
        if depth == 0:
            return self.random.choice(leaves)
        forms = ["({a} + {b})", "({a} + {b})", "({a} - {b})", "({a} * {b})", "({a} * {c})", "({a} + {c})"]
        if self.is_float:
            root = "__builtin_sqrtf" if self.type == "float" else "__builtin_sqrt"
            forms += ["({a} * {b})", "MAX({a}, {b})", self.random.choice(("({a} / {b})", root + "({a})"))]
        else:
            forms += ["({a} ^ {b})", "({a} >> 3)", "({a} << 2)", "MAX({a}, {b})"]
            forms.append(self.random.choice(("({a} / {c})", "({a} & {b})", "({a} >> ({b} & 7))")))
        form = self.random.choice(forms)
        left, right = self.expression(leaves, depth - 1), self.expression(leaves, self.random.randrange(depth))
        return form.format(a=left, b=right, c=self.constant())

    def value(self, *leaves: str, most: int = 3) -> str:
        return self.expression(list(leaves), self.random.randint(1, most))

    def elementwise(self) -> str:
        leaves = self.random.choice((("A[I]", "B[I]"), ("A[I]", "B[I]", "Out[I]"), ("A[I]", "A[I + 1]", "A[I + 2]")))
        return f"for (long I = 0; I < N - 2; ++I) Out[I] = {self.value(*leaves, most=4)};"

    def strided(self) -> str:
        stride = self.random.choice((2, 3, 4, 5, 8))
        fields = [f"A[{stride} * I + {k}]" for k in self.random.sample(range(stride), self.random.randint(1, stride))]
        if self.random.random() < 0.3:
            return f"for (long I = 0; I < N / {stride}; ++I) Out[{stride} * I] = {self.value('A[I]', 'B[I]')};"
        return f"for (long I = 0; I < N / {stride}; ++I) Out[I] = {self.value(*fields, 'B[I]')};"

    def records(self) -> str:
        size = self.random.choice((2, 3, 4, 6, 8))
        common = self.value("A[@]", "B[@]", self.random.choice(("A[@]", "B[I]", "A[#]")))
        lines = []
        for field in range(size):
            value = common if self.random.random() < 0.85 else self.value("A[@]", "B[#]")
            line = f"Out[@] = {value};".replace("@", f"I + {field}")
            lines.append(line.replace("#", f"I + {(field + 1) % size}"))
        return f"for (long I = 0; I + {size} <= N; I += {size}) {{ {' '.join(lines)} }}"

    def backwards(self) -> str:
        return f"for (long I = 0; I < N; ++I) Out[I] = {self.value('A[N - 1 - I]', 'B[I]')};"

    def reduction(self) -> str:
        total = self.type if self.is_float else self.random.choice((self.type, "uint32_t", "uint64_t"))
        update = self.random.choice(("S += {}", "S += {}", "S = MAX(S, ({total})({}))"))
        step = update.format(self.value("A[I]", "B[I]"), total=total)
        return f"{total} S = 0; for (long I = 0; I < N; ++I) {step}; *({total} *)Out = S;"

    def recurrence(self) -> str:
        fresh = self.value("A[I]", "B[I]", most=2)
        kept = "S * (T)0.5" if self.is_float else self.random.choice(("S", "(S >> 1)", "S * 5"))
        back = self.random.choice((0, 0, 1, 2, 3, 4, 5, 8, 9, 12, 17, 40))
        if not back:
            return f"T S = 0; for (long I = 0; I < N; ++I) Out[I] = S = {kept} + {fresh};"
        return f"for (long I = {back}; I < N; ++I) Out[I] = {kept.replace('S', f'Out[I - {back}]')} + {fresh};"

    def conditional(self) -> str:
        test = "B[I] > 1" if self.is_float else self.random.choice(("B[I] & 1", "A[I] < B[I]"))
        other = self.random.choice(("", f"else Out[I] = {self.value('A[I]', 'B[I]')};"))
        return f"for (long I = 0; I < N; ++I) if ({test}) Out[I] = {self.value('A[I]', 'B[I]')}; {other}"

    def lookup(self) -> str:
        entry = "A[((const uint8_t *)B)[I]]"
        return f"for (long I = 0; I < N; ++I) Out[I] = {entry} + {self.value(entry, 'A[I]')};"

    def short_rows(self) -> str:
        width = self.random.choice((4, 8, 16, 32))
        count = self.random.choice((str(width - 1), f"1 + (N - 1 & {width - 1})", f"1 + (R / {width} & {width - 1})"))
        inner = f"for (long I = 0, Count = {count}; I < Count; ++I) Out[R + I] = {self.value('A[R + I]', 'B[I]')};"
        return f"for (long R = 0; R + {width} <= N; R += {width}) {inner}"

    def block(self) -> str:
        """Straight-line rounds on a few words, each round taking the last one's results in another order."""
        size, rounds = self.random.choice((2, 4, 4, 8)), self.random.choice((1, 2, 6, 12))
        turn, step = self.random.randrange(size), self.value("X", "Y", "Z", most=2)
        lines = [f"T V0_{k} = A[I + {k}];" for k in range(size)]
        for r in range(rounds):
            for k in range(size):
                value = f"({step} + X)".replace("MAX", "@").replace("X", f"V{r}_{k}").replace("@", "MAX")
                value = value.replace("Y", f"V{r}_{(k + turn) % size}").replace("Z", f"B[I + {k}]")
                lines.append(f"T V{r + 1}_{k} = {value};")
        lines += [f"Out[I + {k}] = V{rounds}_{k};" for k in range(size)]
        return f"for (long I = 0; I + {size} <= N; I += {size}) {{ {' '.join(lines)} }}"


SHAPES: tuple[Callable[[Writer], str], ...] = (
    Writer.elementwise,
    Writer.strided,
    Writer.records,
    Writer.backwards,
    Writer.reduction,
    Writer.recurrence,
    Writer.conditional,
    Writer.lookup,
    Writer.short_rows,
    Writer.block,
)


def write_kernels(seeds: range) -> str:
    """A C file with one kernel for each seed."""
    parts = ['#include "Kernel.h"', "#define MAX(X, Y) ({ __auto_type L = X; __auto_type H = Y; L > H ? L : H; })"]
    for seed in seeds:
        writer, shape = Writer(seed), SHAPES[seed % len(SHAPES)]
        name, restrict = f"{shape.__name__}_{seed}", writer.random.choice(("", "restrict "))
        parts += [
            f"#define T {writer.type}",
            "__attribute__((always_inline)) static inline void",
            f"{name}_body(T *{restrict}Out, const T *A, const T *B, long N) {{ {shape(writer)} }}",
            f"KERNEL({name}, {writer.type}) {{ {name}_body(Out, A, B, N); }}",
            "#undef T",
        ]
    return "\n".join(parts) + "\n"

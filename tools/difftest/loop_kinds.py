# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Random C loops of each kind that sandbox-vectorize prepares or widens.

A kernel gets three arrays O, A and B, a length n, a short length m, a row length w, and room
R for results. It reaches memory through AT alone, so that the reference can note what it
touches. Some kernels only look like their kind, and must be refused or checked at run time.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

UNSIGNED = ["uint8_t", "uint16_t", "uint32_t", "uint64_t"]
SIGNED = ["int8_t", "int16_t", "int32_t", "int64_t"]
INTEGERS = UNSIGNED + SIGNED
REALS = ["float", "double"]


def bits(ty: str) -> int:
    return {"float": 32, "double": 64}.get(ty) or int(ty.strip("uint_"))


@dataclass
class Kernel:
    body: str
    source: str  # The elements of A and B.
    target: str  # The elements of O.
    only_compares: bool = False  # Then NaNs and zeros of either sign may be among the data.


class Maker:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.index = self.pick("int", "int", "long", "size_t", "unsigned")

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def test(self, value: str, ty: str) -> str:
        if ty in REALS:
            return f"{value} {self.pick('>', '<=', '!=')} {self.pick('0', '1')}"
        return self.pick(f"{value} > 1", f"({value} & 1)", f"(int8_t){value} < 0", f"({value} == 1 || {value} == 3)")

    def mix(self, x: str, y: str, ty: str) -> str:
        """Arithmetic that cannot overflow."""
        if ty in REALS:
            return self.pick(f"{x} + {y}", f"{x} * 0.5f - {y}", f"{x} * 0.25f + {y} * 3")
        wide = "uint64_t" if bits(ty) == 64 else "uint32_t"
        return self.pick(f"({wide}){x} + {y}", f"({x} >> 1) ^ {y}", f"({wide}){x} * 3 - {y}")

    def loop(self, name: str = "i", end: str = "n") -> str:
        if self.index in ("int", "long") and self.chance(0.15):
            return f"for ({self.index} {name} = {end} - 1; {name} >= 0; --{name})"
        return f"for ({self.index} {name} = {self.pick('0', '0', '1')}; {name} < {end}; ++{name})"

    def nest(self) -> Kernel:
        ty = self.pick(*UNSIGNED, "int16_t", *REALS, "float")
        row = self.pick("w", "w", "160", "24")
        here, above = f"r * {row} + c", f"(r + 1) * {row} + c"
        outer, inner = self.loop("c"), self.loop("r", "m")
        array = self.pick("A", "A", "A", "O")
        add = "s = " + self.mix("s", f"AT({array}, {self.pick(here, here, 'c + r', '2 * c + r', 'c * m + r')})", ty) + ";"
        guard = "if (" + self.test(self.pick(f"AT(B, {here})", "AT(B, r)", "AT(B, c)"), ty) + ")"
        shifted = here + self.pick("", "", "", " + 1", " + 9")
        body = self.pick(
            f"{ty} s = 0; {inner} {add} SET(O, c) = s;",
            f"{ty} s = AT(B, c); {inner} {guard} {add} SET(O, c) = s;",
            f"{ty} s = 0; {inner} {self.loop('k', 'm')} s += AT(A, {here} + k); SET(O, c) = s;",
            f"{ty} s = 0; {inner} {add} {inner} SET(O, {here}) = {self.mix('s', f'AT(B, {here})', ty)};",
            f"{ty} s = 1; {inner} {add} if ({self.test('AT(B, c)', ty)}) SET(O, c) = s; last = s;",
            f"{ty} s = 0; for ({self.index} r = 0; r < c % 5; ++r) {add} SET(O, c) = s;",
            f"{inner} SET(O, c) = {self.mix('AT(O, c)', f'AT(A, {here})', ty)};",
            f"{inner} SET(O, {above}) = {self.mix(f'AT(O, {shifted})', f'AT(A, {here})', ty)};",
            f"{inner} SET(O, {shifted}) = {self.mix(f'AT(O, {above})', 'AT(B, r)', ty)};",
            f"{inner} {guard} SET(O, {here}) = AT(A, {here});",
            f"{inner} SET(O, c + 2 * r) = AT(A, c + r);",
            f"{ty} s = 0; {inner} {add} if (s > last) last = s, R[1] = c;",
        )
        return Kernel(f"{ty} last = 0; {outer} {{ {body} }} KEEP(0, last);", ty, ty)

    def extreme(self) -> Kernel:
        ty = self.pick(*INTEGERS, *REALS, *REALS)
        order = self.pick("<", "<=", ">", ">=")
        key = self.pick("AT(A, i)", "AT(A, i)", "AT(A, i)", "AT(A, 2 * i)", "AT(A, 3 * i + 1)")
        beats = self.pick(f"{key} {order} best", f"best {order} {key}", f"!({key} {order} best)")
        valid = self.test("AT(B, i)", ty)
        take = f"best = {key}, at = {self.pick('i', 'i', 'i + 1', '3 * i')};"
        body = self.pick(
            *[f"if ({beats}) {take}"] * 3,
            f"if ({valid} && {beats}) {take}",
            f"if (({beats}) & ({valid})) {take}",
            f"if ({beats}) best = {key};",
            f"{ty} b = AT(B, i); if ({beats}) other = b, {take}",
            f"if ({beats}) other = AT(B, i), {take}",
            f"if ({beats}) other = best, {take}",
            f"if ({beats}) {take} if ({key} > other) other = {key}, count = i;",
            f"if ({beats}) ++count, {take}",
            f"if ({beats}) {take} SET(O, i) = best;",
            f"if ({key} {self.pick('<', '<=', '>')} best) at = i; if ({beats}) best = {key};",
            f"if ({valid}) {take}",
            *[f"if (AT(A, i) {order} AT(A, at)) at = i;"] * 2,
        )
        start = self.pick("AT(A, 0)", "AT(B, 1)", "1")
        position = self.pick(self.index, self.index, "int", "uint16_t")
        return Kernel(
            f"{ty} best = {start}, other = 0; {position} at = {self.pick('0', '7')}; int count = 0;"
            f" {self.loop()} {{ {body} }} KEEP(0, best); KEEP(1, at); KEEP(2, other); KEEP(3, count);",
            ty,
            ty,
            only_compares=True,
        )

    def saturating(self) -> Kernel:
        ty = self.pick(*UNSIGNED, *SIGNED[:3])
        size, name = bits(ty), ty[:-2].upper()
        element = self.pick("AT(A, i)", "AT(A, i)", f"(AT(A, i) & {name}_MAX)")
        term = f"({ty})({element} >> {self.pick('0', '3', '6')})"
        low, high = "0" if ty in UNSIGNED else f"{name}_MIN", f"{name}_MAX"
        wide = "int64_t" if size == 32 or self.chance(0.2) else "int"
        cap = self.pick(high, high, "100", f"({ty})(w * 3)", f"({ty})AT(B, 0)")
        forms = [f"t = __builtin_elementwise_{op}_sat(t, {term});" for op in ("add", "sub") if size >= 32]
        if ty in UNSIGNED:
            forms += [
                f"{ty} s = t + {term}; t = s < t ? {high} : s;",
                f"{ty} s = t + {term}; t = s > {cap} ? {cap} : s;",
                f"t = t > {term} ? t - {term} : 0;",
            ]
        if size < 64:
            total = f"{wide} s = ({wide})t {self.pick('+', '+', '-')} {term};"
            floor = self.pick(low, low, "0", "3")
            forms += [
                f"{total} t = s > {cap} ? {cap} : s;",
                f"{total} t = s < {floor} ? {floor} : s;",
                *[f"{total} s = s < {floor} ? {floor} : s; t = s > {self.pick(high, '100')} ? {cap} : s;"] * 2,
                *[f"{total} t = s < {low} ? {low} : s > {high} ? {high} : s;"] * 2,
            ]
        body = self.pick(*forms) + self.pick("", "", "", " SET(O, i) = t;")
        return Kernel(f"{ty} t = {self.pick('0', 'AT(B, 1)')}; {self.loop()} {{ {body} }} KEEP(0, t);", ty, ty)

    def scan(self) -> Kernel:
        ty = self.pick(*UNSIGNED, "uint8_t", "uint16_t", "int16_t")
        total = self.pick(ty, ty, "uint32_t")
        step = self.pick(
            *["t += {x};"] * 3,
            "t -= {x};",
            "t ^= {x};",
            "t = {x} > t ? {x} : t;",
            "t = {x} < t ? {x} : t;",
            "t = {x} - t;",
        ).format(x=self.pick("AT(A, i)", "AT(A, i)", "AT(O, i)", "AT(O, i + 2)"))
        guard = f"if ({self.test('AT(B, i)', ty)})"
        back = self.pick("1", "1", "1", "2")
        body = self.pick(
            *[f"{step} SET(O, i) = t;", f"SET(O, i) = t; {step}"] * 2,
            f"{guard} {step} SET(O, i) = t;",
            f"{step} {guard} SET(O, i) = t;",
            f"{step} SET(O, i) = t; t += AT(B, i);",
            f"{step} u += t;",
            f"{step} SET(O, i) = t - u; u = AT(B, i);",
            f"if (t & 1) {step} SET(O, i) = t;",
            f"SET(O, i + {back}) = AT(O, i) + AT(O, i + {back});",
            f"SET(O, i + {back}) = AT(O, i) + AT(A, i);",
            "SET(O, i + 1) = AT(O, i) + AT(A, i); SET(B, i) = 1;",
        )
        start = self.pick("0", "AT(B, 0)")
        ending = "KEEP(0, t); KEEP(1, u);"
        return Kernel(f"{total} t = {start}; uint32_t u = 5; {self.loop()} {{ {body} }} {ending}", ty, ty)

    def serial(self) -> Kernel:
        ty = self.pick(*REALS)
        work = f"{ty} x = AT(A, i) / (AT(B, i) * AT(B, i) + 1);"
        body = self.pick(
            "h = (h >> 1) ^ i; SET(O, i) = x;",
            "s += x;",
            "SET(O, i) = s += x;",
            "SET(O, i) = s / 3; s = s * 0.5f + x;",
            "uint32_t old = h; h = h * 5 + g; g = old; SET(O, i) = x + (int)(h & 7);",
        )
        ending = "KEEP(0, s); KEEP(1, h); KEEP(2, g);"
        return Kernel(f"{ty} s = 1; uint32_t h = w, g = 1; {self.loop()} {{ {work} {body} }} {ending}", ty, ty)

    def mask(self) -> Kernel:
        ty, word = self.pick(*INTEGERS, "uint8_t", "float"), self.pick(*UNSIGNED)
        size = bits(word)
        length = self.pick(str(size), str(size), str(size), "5", f"w % {size + 1}")
        element = f"AT(A, i * {size} + k)"
        bit = f"!!({self.test(element, ty)})"
        if ty in UNSIGNED and self.chance(0.3):
            bit = f"({element} >> {self.pick('0', '2', str(bits(ty) - 1))} & {self.pick('1', '1', '3')})"
        step = self.pick(
            *[f"b |= ({word}){bit} << k;", f"if ({bit}) b |= ({word})1 << k;"] * 2,
            f"b |= ({word}){bit} << ({size - 1} - k);",
            f"b += ({word}){bit} << k;",
            f"b ^= ({word}){bit} << k / 2;",
            f"b = b << 1 | {bit};",
            f"b = b * 2 + {bit};",
        )
        rolled = self.pick("", "", '_Pragma("nounroll")')
        if self.chance(0.15):
            counted = self.test("AT(A, i)", ty)
            return Kernel(f"{word} c = m; {self.loop()} c += {counted} ? 1 : 0; KEEP(0, c);", ty, word)
        return Kernel(
            f"{self.loop('i', 'm')} {{ {word} b = {self.pick('0', '0', 'AT(O, i)')};"
            f" {rolled} for (int k = 0; k < (int)({length}); ++k) {step} SET(O, i) = b; }}",
            ty,
            word,
        )

    def choice(self, ty: str, at: str) -> str:
        """A statement whose accesses depend on data."""
        a, b, o = (f"AT({array}, {at})" for array in "ABO")
        first, out, far = self.test(a, ty), f"SET(O, {at})", f"{at} + 400"
        return self.pick(
            f"{out} = {first} ? {self.mix(a, b, ty)} : 2;",
            f"{out} = {first} ? {b} : AT(B, {far});",
            f"{out} = {first} ? {b} : {a} < 1 ? AT(A, {far}) : AT(B, {far});",
            f"if ({first}) {out} = {b};",
            f"if ({first}) {out} = {b}; else SET(O, {far}) = {a};",
            f"if ({first}) {out} = {self.mix(a, b, ty)}; else {out} = {self.mix(o, a, ty)};",
            f"if ({first}) {out} = {b}; else SET(O, {at} + 1) = {o};",
            f"{{ {ty} old = {o}; {out} = {first} ? {b} : 1; SET(O, {far}) = old; }}",
            f"SET(O, {at} + 1) = {first} ? {o} : {b};",
        )

    def selected(self) -> Kernel:
        ty = self.pick("uint32_t", "uint32_t", "uint64_t", "uint8_t", *REALS)
        return Kernel(f"{self.loop()} {{ {self.choice(ty, 'i')} }}", ty, ty)

    def unrolled(self) -> Kernel:
        ty = self.pick("uint32_t", "uint32_t", "uint64_t", "uint16_t", *REALS)
        count = self.random.choice([3, 4, 5, 8, 8, 12, 16, 16])
        at = f"i * {count + self.random.choice([0, 0, 4])} + K"
        test = self.test(f"AT(A, {at})", ty)
        step = self.pick(
            *[self.choice(ty, at)] * 5,
            f"SET(O, {at}) = {test} ? AT(B, {at}) * K : K + 1;",
            f"SET(O, {at}) = {test} ? AT(B, K) + K * K : i;",
            f"SET(O, {at}) = {self.mix(f'AT(A, {at})', f'AT(B, {at})', ty)};",
            f"if ({test}) s += AT(B, {at});",
        )
        copies = [step.replace("K", str(k)) for k in range(count)]
        if self.chance(0.2):
            odd = self.random.randrange(count)
            copies[odd] = self.pick(copies[odd - 1], copies[odd].replace("AT(B", "AT(A"), "")
        elif self.chance(0.1):
            copies.reverse()
        elif self.chance(0.5):
            copies = [f'_Pragma("unroll") for (int K = 0; K < {count}; ++K) {{ {step} }}']
        if "s +=" in step:
            copies.append(self.pick("", "SET(O, i) = s; s = 0;"))
        return Kernel(f"{ty} s = 0; {self.loop('i', 'n / 8')} {{ {' '.join(copies)} }} KEEP(0, s);", ty, ty)

    def meeting(self) -> Kernel:
        ty = self.pick(*UNSIGNED, "float")
        order, skew = self.pick("<", "<", "<="), self.pick("", "", "", " + 1", " + 9", " - 1")
        extra = self.pick("", "", " + 1", " + AT(A, 1)")

        def swap(low: str, high: str) -> str:
            return f"{{ {ty} kept = AT({low}{skew}); SET({low}{skew}) = AT({high}){extra}; SET({high}) = kept; }}"

        signed = self.pick("int", "long")
        body = self.pick(
            f"for ({ty} *p = O, *q = O + n; p {order} q; ++p, --q) {swap('p, 0', 'q, 0')}",
            f"for ({ty} *p = O, *q = O + n; p {order} q; ++p) {{ --q; {swap('p, 0', 'q, 0')} }}",
            f"for ({signed} i = 0, j = n; i {order} j; ++i, --j) {swap('O, i', 'O, j')}",
            f"for (size_t i = 1, j = n + 1; i {order} j; ++i, --j) {swap('O, i', 'O, j')}",
            f"for ({self.index} i = 1; i {order} n / {self.pick('2', '2', '1')}; ++i) {swap('O, i', 'O, n - i')}",
        )
        return Kernel(body, ty, ty)


KINDS: dict[str, Callable[[Maker], Kernel]] = {
    make.__name__: make
    for make in (
        Maker.nest,
        Maker.unrolled,
        Maker.selected,
        Maker.meeting,
        Maker.extreme,
        Maker.saturating,
        Maker.scan,
        Maker.mask,
        Maker.serial,
    )
}


def program(kind: str, seed: int) -> str:
    """One line of C, which defines `program` and the seed as a struct Program."""
    maker = Maker(seed)
    kernel = KINDS[kind](maker)
    may_overlap = kernel.source == kernel.target and maker.chance(0.5)
    only = "" if may_overlap else "restrict"
    data = "Integers" if kernel.source not in REALS else "AnyReals" if kernel.only_compares else "Reals"
    return (
        f"static void run{seed}(void *{only} o, void *{only} a, void *b, int N, int M, int W, uint64_t *restrict R) {{"
        f" {kernel.target} *O = o; {kernel.source} *A = a, *B = b; {maker.index} n = N, m = M, w = W; {kernel.body} }}"
        f" const struct Program NAME(program{seed}) ="
        f" {{run{seed}, {seed}, sizeof({kernel.source}), {data}, {int(may_overlap)}}};"
    )

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes a false poison flag show at run time.

Hardware ignores nsw, nuw, exact, disjoint, nneg and samesign. Each instruction
with one is rewritten to give a wrong result whenever its flag is false. Poison
may be replaced by any value, so a correct program keeps its meaning.
"""

import re

FLAGGED = re.compile(
    r"  (?P<name>%[-\w.$]+) = (?P<op>add|sub|mul|shl|lshr|ashr|udiv|sdiv|or|zext|trunc|icmp)"
    r"(?P<flags>(?: (?:nuw|nsw|exact|disjoint|nneg|samesign))+)(?P<predicate> [a-z]{2,3})?"
    r" (?P<type>i\d+|<\d+ x i\d+>) (?P<operands>.*?)(?:, !.*)?"
)


def with_width(ty: str, bits: int) -> str:
    return re.sub(r"i\d+", f"i{bits}", ty)


def split_operands(text: str) -> tuple[str, str]:
    depth = 0
    for at, char in enumerate(text):
        depth += (char in "<(") - (char in ">)")
        if char == "," and depth == 0:
            return text[:at], text[at + 2 :]
    first, _, second = text.rpartition(" to ")
    return first, second


def expose_instruction(match: re.Match[str]) -> list[str]:
    name, op, ty = match["name"], match["op"], match["type"]
    a, b = split_operands(match["operands"])
    lines: list[str] = []

    def define(text: str) -> str:
        lines.append(f"  %check.{name[1:]}.{len(lines)} = {text}")
        return lines[-1].split()[0]

    def differ(ty: str, x: str, y: str = "zeroinitializer") -> str:
        return define(f"icmp ne {ty} {x}, {y}")

    def violation(flag: str) -> str:
        extend = "zext" if flag == "nuw" else "sext"
        if flag in ("nneg", "samesign"):
            signs = a if flag == "nneg" else define(f"xor {ty} {a}, {b}")
            return define(f"icmp slt {ty} {signs}, zeroinitializer")
        if flag == "disjoint":
            return differ(ty, define(f"and {ty} {a}, {b}"))
        if op == "trunc":
            return differ(ty, a, define(f"{extend} {b} {result} to {ty}"))
        if op in ("shl", "lshr", "ashr", "udiv", "sdiv"):
            inverse = "mul" if op.endswith("div") else {"exact": "shl", "nuw": "lshr", "nsw": "ashr"}[flag]
            return differ(ty, a, define(f"{inverse} {ty} {result}, {b}"))
        wide = with_width(ty, 2 * int(re.findall(r"i(\d+)", ty)[0]))
        x, y, narrow = (define(f"{extend} {ty} {value} to {wide}") for value in (a, b, result))
        return differ(wide, narrow, define(f"{op} {wide} {x}, {y}"))

    result = define(f"{op}{match['predicate'] or ''} {ty} {match['operands']}")
    mask_ty = with_width(ty, 1)
    result_ty = {"zext": b, "trunc": b, "icmp": mask_ty}.get(op, ty)
    wrong, *others = map(violation, match["flags"].split())
    for other in others:
        wrong = define(f"or {mask_ty} {wrong}, {other}")
    if result_ty != mask_ty:
        wrong = define(f"sext {mask_ty} {wrong} to {result_ty}")
    return [*lines, f"  {name} = xor {result_ty} {result}, {wrong}"]


def expose(module: str) -> str:
    """Rewrites `module`, which is text as opt prints it."""
    lines = []
    for line in module.splitlines():
        match = FLAGGED.fullmatch(line)
        lines += expose_instruction(match) if match else [line]
    return "\n".join(lines) + "\n"

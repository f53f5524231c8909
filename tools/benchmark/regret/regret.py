#!/usr/bin/env python3
"""Measures how well the default price chooses between variants of a kernel.

Each kernel is built as scalar code and by several vectorizers, and each variant
is priced and timed. The regret of a kernel is the time of the variant with the
lowest price, over that of the fastest.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean
from typing import Literal

from shapes import write_kernels

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parent / "kernels"
# Each range of seeds makes one file. The model is not tuned on "held-out" or "libraries".
SEEDS = {"tuning": (range(100), range(1000, 1100)), "held-out": (range(2000, 2100),)}
FILES = {
    "written": [path for path in sorted(KERNELS.glob("*.c")) if path.name != "Driver.c"],
    "libraries": [HERE / "Libraries.c"],
}
SETS = (*SEEDS, *FILES)
CLEAN_UP = "instcombine<no-verify-fixpoint>,vector-combine,instcombine<no-verify-fixpoint>"
FORCED = ((2, 1), (4, 1), (4, 4), (8, 1), (8, 2), (16, 1), (32, 1))
VARIANTS: dict[str, tuple[str, ...]] = {
    "scalar": ("no-op-function",),
    "loop-vectorize": ("loop-vectorize",),
    **{
        f"{width}x{count}": ("loop-vectorize", f"-force-vector-width={width}", f"-force-vector-interleave={count}")
        for width, count in FORCED
    },
    "slp-vectorizer": ("slp-vectorizer",),
    "sandbox-slp": ("sandbox-slp",),
}


@dataclass
class Kernel:
    """What is known of each variant, by its name. Only the differences between prices matter."""

    name: str
    prices: dict[str, int] = field(default_factory=dict)
    times: dict[str, float] = field(default_factory=dict)

    def chosen(self) -> str:
        return min(self.prices, key=self.prices.__getitem__)

    def best(self) -> str:
        return min(self.times, key=self.times.__getitem__)

    def over(self, variant: str, other: str) -> float:
        return self.times[variant] / self.times[other]


def call(*command: object, given: str = "", stream: Literal["stdout", "stderr"] = "stdout") -> str:
    done = subprocess.run([str(word) for word in command], input=given, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"regret: {command[0]} failed\n{done.stderr}")
    return done.stdout if stream == "stdout" else done.stderr


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.cache: Path = options.cache
        self.opt = (f"opt-{options.llvm}", f"-load-pass-plugin={options.plugin.resolve()}")
        self.clang = f"clang-{options.llvm}"
        self.times_file = self.cache / "times.json"
        self.times: dict[str, float] = json.loads(self.times_file.read_text()) if self.times_file.exists() else {}

    def make(self, suffix: str, text: str, *command: object) -> Path:
        """Runs the command on the text, unless its output is in the cache."""
        path = self.cache / (digest(text, *command) + suffix)
        if not path.exists():
            partial = path.with_name(f"partial{suffix}")
            call(*command, "-o", partial, given=text)
            partial.replace(path)
        return path

    def compile_scalar(self, source: str) -> Path:
        flags = ("-O2", f"-march={self.options.march}", "-ffp-contract=off", "-fno-math-errno", "-fPIC", "-DBUILD=0")
        # Loops stay rolled, as the vectorizers find them.
        plain = ("-fno-vectorize", "-fno-slp-vectorize", "-mllvm", "-unroll-runtime=0", "-mllvm", "-unroll-allow-partial=0")
        whole = self.make(".ll", source, self.clang, *flags, *plain, f"-I{KERNELS}", "-S", "-emit-llvm", "-xc", "-")
        # A library's other functions would only cost time.
        return self.make(".ll", whole.read_text(), self.opt[0], "-passes=internalize,globaldce", "-S")

    def price(self, scalar: Path, passes: str, *flags: str) -> dict[str, int]:
        with tempfile.NamedTemporaryFile("r") as remarks:
            record = (f"-pass-remarks-output={remarks.name}", "-pass-remarks-filter=sandbox-try")
            call(*self.opt, *flags, *record, f"-passes=sandbox-try<always-revert>({passes})", "-disable-output", scalar)
            pattern = r"Function: +(\w+)\n(?:(?!---).*\n)*?.*CostBefore: +'(\d+)'\n.*\n.*CostAfter: +'(\d+)'"
            return {name: int(after) - int(before) for name, before, after in re.findall(pattern, remarks.read())}

    def price_by_machine(self, ir: str) -> dict[str, int]:
        printed = call(*self.opt, "-passes=print<sandbox-cycles>", "-disable-output", given=ir, stream="stderr")
        return {name: int(cost) for name, cost in re.findall(r"Function (\w+): cost (\d+)", printed)}

    def vectorize(self, scalar: Path, passes: str, *flags: str) -> str:
        words = (*flags, f"-passes=function({passes},{CLEAN_UP})", "-S")
        if passes.startswith("sandbox-"):
            return call(*self.opt, *words, given=scalar.read_text())
        return self.make(".ll", scalar.read_text(), self.opt[0], *words).read_text()

    def build(self, ir: str) -> Path:
        align = ("-align-all-functions=6", "-align-loops=64")
        code = self.make(".o", ir, f"llc-{self.options.llvm}", "-O3", "-relocation-model=pic", "-filetype=obj", *align)
        return self.make(".so", "", self.clang, "-shared", code, "-lm")

    def measure(self, sources: Sequence[str]) -> list[Kernel]:
        kernels: dict[str, Kernel] = {}
        keys: dict[tuple[str, str], str] = {}
        libraries: list[Path] = []
        untimed: dict[str, str] = {}
        for source in sources:
            scalar = self.compile_scalar(source)
            for variant, (passes, *flags) in VARIANTS.items():
                ir = self.vectorize(scalar, passes, *flags)
                if self.options.machine:
                    prices = self.price_by_machine(ir)
                else:
                    prices = self.price(scalar, f"{passes},{CLEAN_UP}", *flags)
                fresh = len(untimed)
                for name in re.findall(r"(?m)^KERNEL\((\w+),", source):
                    if not (body := re.search(rf"(?ms)^define [^\n]*@{name}\(.*?^}}", ir)):
                        sys.exit(f"regret: the kernel {name} was optimized away")
                    # Variants that come out the same are timed once, so that noise cannot tell them apart.
                    key = digest(re.sub(r"[!#]\d+", "", body[0]), self.options.march, self.options.bytes)
                    keys[name, variant] = key
                    kernels.setdefault(name, Kernel(name)).prices[variant] = prices.get(name, 0)
                    if self.options.again or key not in self.times:
                        untimed.setdefault(key, f"{len(libraries)} {name}\n")
                if len(untimed) > fresh:
                    libraries.append(self.build(ir))
        if untimed:
            self.time(untimed, libraries)
        for (name, variant), key in keys.items():
            kernels[name].times[variant] = self.times[key]
        return list(kernels.values())

    def time(self, builds: dict[str, str], libraries: Sequence[Path]) -> None:
        source = (HERE / "Timer.c").read_text()
        timer = self.make("", source, self.clang, "-O2", "-rdynamic", f"-I{HERE}", "-xc", "-", "-lm", "-ldl")
        times = call(timer, self.options.bytes, self.options.rounds, *libraries, given="".join(builds.values()))
        for key, time in zip(builds, map(float, times.split()), strict=True):
            self.times[key] = min(time, self.times.get(key, time))
        self.times_file.write_text(json.dumps(self.times))


def print_kernels(kernels: Sequence[Kernel], least: float) -> None:
    for k in kernels:
        if (regret := k.over(k.chosen(), k.best())) >= least:
            print(f"{k.name}: regret {regret:.2f}, chose {k.chosen()}, not {k.best()}", file=sys.stderr)
            cells = (f"{variant} {k.prices[variant]:+} {k.times[variant]:.0f} ns" for variant in VARIANTS)
            print("  " + ", ".join(cells), file=sys.stderr)


def print_row(name: str, kernels: Sequence[Kernel]) -> None:
    regrets = [k.over(k.chosen(), k.best()) for k in kernels]
    slowdowns = [k.over(k.chosen(), "scalar") for k in kernels]
    fixed = [geometric_mean(k.over(v, k.best()) for k in kernels) for v in ("scalar", "loop-vectorize", "sandbox-slp")]
    cells = (
        name,
        len(kernels),
        f"{geometric_mean(regrets):.3f}",
        f"{max(regrets):.2f}",
        sum(slowdown > 1.1 for slowdown in slowdowns),
        *(f"{regret:.2f}" for regret in fixed),
    )
    print("| " + " | ".join(map(str, cells)) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("plugin", type=Path, help="SandboxIRPlugin.so")
    add("--cache", type=Path, required=True, metavar="DIR", help="keeps builds and times; use one for each machine")
    add("--sets", nargs="+", choices=SETS, default=SETS, help="the kernels to run (all)")
    add("--march", default="x86-64-v3", metavar="CPU", help="the target, which this machine must run (x86-64-v3)")
    add("--bytes", type=int, default=6144, metavar="N", help="the length of each array (6144, the most)")
    add("--rounds", type=int, default=40, metavar="N", help="how often each variant is sampled (40)")
    add("--machine", action="store_true", help="choose by the machine's cycles, not by the default price")
    add("--again", action="store_true", help="time every variant again, and keep its least time")
    add("--show", type=float, default=float("inf"), metavar="X", help="list the kernels with a regret of X or more")
    add("--llvm", default="22", metavar="N", help="the suffix of clang, opt and llc (22)")
    options = parser.parse_args()
    if not options.plugin.is_file():
        parser.error(f"no such plugin: {options.plugin}")
    options.cache = options.cache.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)

    bench = Bench(options)
    print("| Kernels | Number | Regret | Worst | 10% slower than scalar | Scalar | `loop-vectorize` | `sandbox-slp` |")
    print("| --- |" + " ---: |" * 7)
    for name in options.sets:
        sources = map(write_kernels, SEEDS[name]) if name in SEEDS else map(Path.read_text, FILES[name])
        kernels = bench.measure(list(sources))
        print_kernels(kernels, options.show)
        print_row(name, kernels)


if __name__ == "__main__":
    main()

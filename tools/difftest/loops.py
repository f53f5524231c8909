#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs random C loops through the whole of clang with the plugin, and compares them with -O0.

The exit status is 1 if clang crashes or changes a result, and 2 if the test
itself cannot run. docs/differential-testing.md has the method.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import loop_kinds
import poison
from difftest import natural
from toolchain import Failure, run

HERE = Path(__file__).resolve().parent
BATCH_SIZE = 50
VECTOR = re.compile(r"(load|store) <\d+ x |call .*@llvm\.masked")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("plugin", type=Path, help="the pass plugin")
    add("--kind", action="append", choices=loop_kinds.KINDS, help="a kind of loop; with none, all are tested")
    add("--flags", default="-O3 -march=native", help="for clang, as --flags=...; this machine must run the result")
    add("--count", type=natural, default=50, help="how many seeds to try for each kind")
    add("--seed", type=natural, default=1, help="the first seed")
    add("--min-changed", type=int, default=0, help="fail if fewer programs of a kind are vectorized")
    add("--llvm-bin", type=Path, default=Path("/usr/lib/llvm-22/bin"), help="folder of clang")
    add("--keep", type=Path, default=Path("build/difftest/failures"), help="where failing inputs go")
    return parser.parse_args()


def make_source(kind: str, seeds: Sequence[int]) -> str:
    return '#include "loop_harness.h"\n' + "".join(loop_kinds.program(kind, seed) + "\n" for seed in seeds)


class Tester:
    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.args, self.folder = args, folder
        self.clang("-O2", "-c", HERE / "loop_harness.c", "-o", "harness.o")

    def clang(self, *words: object) -> None:
        run(self.args.llvm_bin / "clang", "-w", "-fPIC", "-ffp-contract=off", f"-I{HERE}", *words, folder=self.folder)

    def build_reference(self, seeds: Sequence[int]) -> None:
        pairs = ", ".join(f"&reference_program{seed}, &program{seed}" for seed in seeds)
        names = ", ".join(f"program{seed}" for seed in seeds)
        (self.folder / "reference.c").write_text(
            f'#include "loops.c"\nextern const struct Program {names};\n'
            f"const struct Program *const programs[] = {{{pairs}, 0}};\n"
        )
        checks = "signed-integer-overflow,shift"
        self.clang("-DREFERENCE", f"-fsanitize={checks}", f"-fsanitize-trap={checks}", "-c", "reference.c")

    def find_faults(self, *candidate: str) -> dict[int, str]:
        self.clang(*candidate, "reference.o", "harness.o", "-lm", "-o", "program")
        lines = (line.split(" ", 1) for line in run(self.folder / "program").splitlines())
        return {int(seed): why for seed, why in lines}

    def test(self, kind: str, seeds: Sequence[int]) -> tuple[int, dict[int, str]]:
        """How many programs were vectorized, and what is wrong with each that failed."""
        (self.folder / "loops.c").write_text(make_source(kind, seeds))
        self.build_reference(seeds)
        flags = self.args.flags.split()
        try:
            self.clang(*flags, f"-fpass-plugin={self.args.plugin.absolute()}", "-S", "-emit-llvm", "loops.c")
            # The text is parsed again, and so verified.
            module = (self.folder / "loops.ll").read_text()
            (self.folder / "exposed.ll").write_text(poison.expose(module))
            faults = self.find_faults("-O0", "exposed.ll")
            faults |= self.find_faults(*flags, "-Xclang", "-disable-llvm-passes", "loops.ll")
        except Failure as error:
            if len(seeds) == 1:
                return 0, {seeds[0]: str(error)}
            halves = [self.test(kind, half) for half in (seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :])]
            return halves[0][0] + halves[1][0], halves[0][1] | halves[1][1] or {seeds[0]: str(error)}
        return sum(bool(VECTOR.search(body)) for body in module.split("\ndefine ")[1:]), faults

    def test_kind(self, kind: str) -> bool:
        args, changed, failed = self.args, 0, 0
        seeds = range(args.seed, args.seed + args.count)
        for at in range(0, len(seeds), BATCH_SIZE):
            count, faults = self.test(kind, seeds[at : at + BATCH_SIZE])
            changed, failed = changed + count, failed + len(faults)
            for seed, why in faults.items():
                args.keep.mkdir(parents=True, exist_ok=True)
                path = args.keep / f"{kind}{seed}.c"
                comments = "".join(f"// {line}\n" for line in f"{args.flags}\n{why}".splitlines())
                path.write_text(comments + make_source(kind, [seed]))
                print(f"{path}: {why.splitlines()[0]}", flush=True)
        few = f" (fewer than {args.min_changed})" if changed < args.min_changed else ""
        print(f"{kind}: {len(seeds)} programs, {changed} vectorized{few}, {failed} failed", flush=True)
        return not failed and not few


def main() -> int:
    args = parse_arguments()
    try:
        if not args.plugin.is_file():
            raise Failure(f"no such plugin: {args.plugin}")
        with TemporaryDirectory() as folder:
            tester = Tester(args, Path(folder))
            results = [tester.test_kind(kind) for kind in args.kind or loop_kinds.KINDS]
    except (Failure, OSError) as error:
        print(f"loops: {error}", file=sys.stderr)
        return 2
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

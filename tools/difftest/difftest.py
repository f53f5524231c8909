#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs random programs with and without a pass, and compares their results.

The exit status is 1 if a pass crashes or changes a result, and 2 if the test
itself cannot run. docs/differential-testing.md has the method.
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import generator
from compare import Comparison, Tally, build_harness
from csmith import Csmith
from toolchain import Failure, Toolchain, run

BATCH_SIZES = {"ir": 100, "csmith": 25}


def natural(text: str) -> int:
    if not 0 < int(text) < 2**30:
        raise argparse.ArgumentTypeError("must be between 1 and 2^30")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("source", choices=BATCH_SIZES, help="the project's IR generator, or Csmith")
    add("pipelines", nargs="+", metavar="pipeline", help="as for opt -passes; each is tested by itself")
    add("--plugin", type=Path, help="a pass plugin for opt to load")
    add("--prepare", default="verify", help="a pipeline that generated IR goes through first, such as default<O1>")
    add("--count", type=natural, default=200, help="how many seeds to try")
    add("--seed", type=natural, default=1, help="the first seed")
    add("--min-changed", type=int, default=0, help="fail if a pipeline changes fewer programs")
    add("--jobs", type=natural, default=1, help="batches to run at once")
    add("--llvm-bin", type=Path, default=Path("/usr/lib/llvm-22/bin"), help="folder of opt, llc and clang")
    add("--cc", default="cc", help="C compiler for the harness and for linking")
    add("--cpu", default="native", help="the CPU to compile for, which this machine must be able to run")
    add("--compile-only", action="store_true", help="run no program, so that --cpu may be any of this architecture")
    add("--llc-seconds", type=natural, default=120, help="how long llc may take for one batch")
    add("--keep", type=Path, default=Path("build/difftest/failures"), help="where failing inputs go")
    add("--cache", type=Path, default=Path("build/difftest/csmith"), help="where Csmith programs are cached")
    add("--csmith-include", type=Path, default=Path("/usr/include/csmith"), help="folder of safe_math.h")
    return parser.parse_intermixed_args()


def make_comparison(args: argparse.Namespace, folder: Path) -> Comparison:
    triple = run(args.cc, "-dumpmachine").strip()
    plugin = args.plugin and args.plugin.absolute()  # A bare name would be sought among system libraries.
    tools = Toolchain(args.llvm_bin, plugin, args.cc, args.cpu, triple, args.keep, args.llc_seconds)
    for pipeline in args.pipelines:
        tools.opt("", pipeline)  # A misspelt name is not a fault of every program.
    harness = build_harness(tools, folder)
    if args.source == "csmith":
        csmith = Csmith(tools, args.csmith_include, args.cache)
        return Comparison(tools, harness, csmith.module, may_hang=True, compile_only=args.compile_only)

    def generate(seeds: Sequence[int]) -> str:
        return tools.opt(generator.module(seeds), args.prepare)

    return Comparison(tools, harness, generate, may_hang=False, compile_only=args.compile_only)


def test(args: argparse.Namespace, folder: Path) -> bool:
    comparison = make_comparison(args, folder)
    seeds, size = range(args.seed, args.seed + args.count), BATCH_SIZES[args.source]
    batches = [seeds[at : at + size] for at in range(0, len(seeds), size)]
    totals = [Tally() for _ in args.pipelines]
    pool = ThreadPoolExecutor(args.jobs)
    try:
        for result in [pool.submit(comparison.run, args.pipelines, batch) for batch in batches]:
            for total, tally in zip(totals, result.result()):
                total.add(tally)
                for failure in tally.failures:
                    print(failure, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    for pipeline, total in zip(args.pipelines, totals):
        few = f" (fewer than {args.min_changed})" if total.changed < args.min_changed else ""
        print(f"{pipeline}: {total.programs} programs, {total.changed} changed{few}, {len(total.failures)} failed")
    return all(not total.failures and total.changed >= args.min_changed for total in totals)


def main() -> int:
    args = parse_arguments()
    try:
        with TemporaryDirectory() as folder:
            return 0 if test(args, Path(folder)) else 1
    except (Failure, OSError) as error:
        print(f"difftest: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

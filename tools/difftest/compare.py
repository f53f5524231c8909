# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compares a batch of programs before and after each pipeline."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import poison
from toolchain import Failure, Toolchain, run

FUNCTION = re.compile(r"^define [^\n]*@\w*program(\d+)\([^\n]*\n(.*?)^}", re.MULTILINE | re.DOTALL)
# Processor time for one program. The margin covers the checks of poison flags.
REFERENCE_MILLISECONDS = 40
CANDIDATE_MILLISECONDS = 400


@dataclass
class Tally:
    """What one pipeline did to a set of programs."""

    programs: int = 0
    changed: int = 0
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.programs += other.programs
        self.changed += other.changed
        self.failures += other.failures


def bodies(module: str) -> dict[int, str]:
    """Each program's code, less comments and the numbers of attributes and metadata."""
    code: dict[int, str] = defaultdict(str)
    for seed, body in FUNCTION.findall(module):
        code[int(seed)] += re.sub(r";.*| [#!]\d+", "", body).replace(" ", "")
    return code


def build_harness(tools: Toolchain, folder: Path) -> Path:
    run(tools.cc, "-O2", "-c", Path(__file__).with_name("harness.c"), "-o", folder / "harness.o")
    return folder / "harness.o"


@dataclass(frozen=True)
class Comparison:
    tools: Toolchain
    harness: Path
    # Gives the programs of some seeds, as opt prints them.
    make_module: Callable[[Sequence[int]], str]
    # Whether a program that does not end with no pass is left out, or an error.
    may_hang: bool
    # Whether to stop after llc, as for a CPU that this machine cannot run.
    compile_only: bool = False

    def checksums(self, module: str, level: int, milliseconds: int, seeds: Sequence[int]) -> dict[int, str]:
        with TemporaryDirectory() as folder:
            if self.compile_only:
                self.tools.compile(module, level, Path(folder) / "program.o")
                return dict.fromkeys(seeds, "compiled")
            output = run(self.tools.link(module, level, Path(folder), self.harness), milliseconds, *seeds)
        return {int(seed): checksum for seed, checksum in map(str.split, output.splitlines())}

    def report(self, seed: int, pipeline: str, why: str) -> str:
        return self.tools.report(f"program{seed}", pipeline, self.make_module([seed]), why)

    def find_wrong(self, module: str, level: int, seeds: Sequence[int], expected: dict[int, str]) -> list[int]:
        actual = self.checksums(module, level, CANDIDATE_MILLISECONDS, seeds)
        return [seed for seed in seeds if actual.get(seed) != expected[seed]]

    def find_faults(self, module: str, result: str, seeds: Sequence[int], expected: dict[int, str]) -> dict[int, str]:
        """What is wrong with each program of `result`, which a pipeline made of `module`."""
        # Optimization could hide a fault of the pass, and the checks of poison
        # flags a fault of the back end. So each has a build of its own.
        faults = dict.fromkeys(self.find_wrong(poison.expose(result), 0, seeds, expected), "wrong result")
        optimized = [seed for seed in self.find_wrong(result, 2, seeds, expected) if seed not in faults]
        anyway = self.find_wrong(module, 2, optimized, expected) if optimized else []
        return faults | {seed: "wrong result with llc -O2" for seed in optimized if seed not in anyway}

    def check(self, pipeline: str, module: str, seeds: Sequence[int], expected: dict[int, str]) -> Tally:
        live = [seed for seed in seeds if seed in expected]
        try:
            result = self.tools.opt(module, pipeline)
            before, after = bodies(module), bodies(result)
            changed = [seed for seed in live if after[seed] != before[seed]]
            faults = self.find_faults(module, result, live, expected) if changed else {}
        except Failure as error:
            if len(seeds) == 1:
                return Tally(len(live), 0, [self.report(seeds[0], pipeline, str(error))])
            tally = Tally()
            for half in (seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]):
                tally.add(self.check(pipeline, self.make_module(half), half, expected))
            if not tally.failures:
                tally.failures.append(self.tools.report(f"batch{seeds[0]}", pipeline, module, str(error)))
            return tally
        return Tally(len(live), len(changed), [self.report(seed, pipeline, why) for seed, why in faults.items()])

    def run(self, pipelines: Sequence[str], seeds: Sequence[int]) -> list[Tally]:
        module = self.make_module(seeds)
        results = self.checksums(module, 0, REFERENCE_MILLISECONDS, seeds)
        expected = {seed: checksum for seed, checksum in results.items() if checksum != "stopped"}
        if len(expected) != len(seeds) and not self.may_hang:
            raise Failure(f"the program of seed {min(set(seeds) - set(expected))} fails with no pass")
        return [self.check(pipeline, module, seeds, expected) for pipeline in pipelines]

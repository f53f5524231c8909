# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compares generated IR programs before and after a pipeline, a batch at a time."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import generator
import poison
from toolchain import Failure, Tally, Toolchain, run

BODY = re.compile(r"^define [^\n]*@program(\d+)\([^\n]*\n(.*?)^}", re.MULTILINE | re.DOTALL)


def bodies(module: str) -> dict[int, str]:
    """Each program's text, less comments and attribute numbers."""
    return {int(seed): re.sub(r" *;.*| #\d+", "", body) for seed, body in BODY.findall(module)}


def build_harness(tools: Toolchain, folder: Path) -> Path:
    run(tools.cc, "-O2", "-c", Path(__file__).with_name("harness.c"), "-o", folder / "harness.o")
    return folder / "harness.o"


def compare(tools: Toolchain, harness: Path, pipelines: Sequence[str], seeds: Sequence[int]) -> list[Tally]:
    def checksums(module: str) -> dict[int, str]:
        with TemporaryDirectory() as folder:
            output = tools.execute(module, Path(folder), harness)
        return {int(seed): checksum for seed, checksum in map(str.split, output.splitlines())}

    def failure(seed: int, pipeline: str, why: str) -> str:
        return tools.report(f"program{seed}", pipeline, tools.opt(generator.module([seed]), "verify"), why)

    def check(pipeline: str, module: str, part: Sequence[int]) -> Tally:
        try:
            result = tools.opt(module, pipeline)
            after = bodies(result)
            changed = sum(after[seed] != before[seed] for seed in part)
            actual = checksums(poison.expose(result)) if changed else expected
        except Failure as error:
            if len(part) == 1:
                return Tally(1, 0, [failure(part[0], pipeline, str(error))])
            tally = Tally()
            for half in (part[: len(part) // 2], part[len(part) // 2 :]):
                tally.add(check(pipeline, tools.opt(generator.module(half), "verify"), half))
            if not tally.failures:
                tally.failures.append(tools.report(f"batch{part[0]}", pipeline, module, str(error)))
            return tally
        wrong = [seed for seed in part if actual.get(seed) != expected[seed]]
        return Tally(len(part), changed, [failure(seed, pipeline, "wrong result") for seed in wrong])

    original = tools.opt(generator.module(seeds), "verify")
    before, expected = bodies(original), checksums(original)
    if "stopped" in expected.values():
        raise Failure(f"a program of seeds {seeds[0]} to {seeds[-1]} fails with no pass")
    return [check(pipeline, original, seeds) for pipeline in pipelines]

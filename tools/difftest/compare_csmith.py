# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compares Csmith programs before and after a pipeline.

A program's IR and output are cached, so only the first run pays for Csmith,
Clang and the untouched build.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import poison
from toolchain import Failure, Tally, Toolchain, run

# Small programs; with few volatiles and pointers, more is left to optimize.
CSMITH_FLAGS = "--max-funcs 3 --max-block-depth 3 --max-array-dim 2 --no-volatiles --no-argc --concise".split()
CLANG_FLAGS = "-O1 -Xclang -disable-llvm-passes -w -S -emit-llvm".split()
# Canonical loops and straight-line code, but nothing that our passes do.
PREPARE = (
    "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce,"
    "function(instcombine<no-verify-fixpoint>,loop-mssa(loop-rotate,licm),{unroll}simplifycfg,loop-simplify,lcssa)"
)
UNROLL = "loop(loop-unroll-full),instcombine<no-verify-fixpoint>,"
# Csmith does not promise that a program ends. One that runs longer is left out.
REFERENCE_SECONDS = 1
CANDIDATE_SECONDS = 30


def code(module: str) -> list[str]:
    """The functions' text, less comments and the numbers of attributes and metadata."""
    return re.findall(r"^define .*?^}", re.sub(r" *;.*| [#!]\d+", "", module), re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Csmith:
    tools: Toolchain
    include: Path
    cache: Path

    def prepare(self, seed: int, folder: Path) -> tuple[str, str | None]:
        """The program's IR, and its output if it ends."""
        tools, pipeline = self.tools, PREPARE.format(unroll=UNROLL * (seed % 2))
        recipe = repr((CSMITH_FLAGS, CLANG_FLAGS, pipeline, tools.llvm_bin.resolve(), tools.cpu))
        path = self.cache / f"{seed}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.json"
        if not path.exists():
            source = run("csmith", "--seed", seed, *CSMITH_FLAGS, folder=folder)
            flags = [*CLANG_FLAGS, f"-march={tools.cpu}", "-I", self.include]
            module = tools.opt(run(tools.llvm_bin / "clang", *flags, "-xc", "-", "-o-", text=source), pipeline)
            try:
                output = tools.execute(module, folder, seconds=REFERENCE_SECONDS)
            except Failure as error:
                if not str(error).startswith("program ran"):
                    raise
                output = None
            self.cache.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix("." + folder.name)
            partial.write_text(json.dumps([module, output]))
            partial.replace(path)
        module, output = json.loads(path.read_text())
        return module, output

    def check(self, seed: int, module: str, expected: str, pipeline: str, folder: Path) -> Tally:
        changed = False
        try:
            result = self.tools.opt(module, pipeline)
            changed = code(result) != code(module)
            if changed and self.tools.execute(poison.expose(result), folder, seconds=CANDIDATE_SECONDS) != expected:
                raise Failure("wrong result")
        except Failure as error:
            return Tally(1, changed, [self.tools.report(f"csmith{seed}", pipeline, module, str(error))])
        return Tally(1, changed)

    def compare(self, pipelines: Sequence[str], seeds: Sequence[int]) -> list[Tally]:
        tallies = [Tally() for _ in pipelines]
        with TemporaryDirectory() as name:
            for seed in seeds:
                module, expected = self.prepare(seed, Path(name))
                if expected is not None:
                    for tally, pipeline in zip(tallies, pipelines):
                        tally.add(self.check(seed, module, expected, pipeline, Path(name)))
        return tallies

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Csmith programs for harness.c.

Starting a tool costs more than compiling a small program, so a batch of them
is renamed apart and compiled as one file. Its IR is cached.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from toolchain import Toolchain, run

# Small programs; with no volatiles, more is left to optimize.
CSMITH_FLAGS = "--max-funcs 4 --max-block-depth 4 --max-array-dim 2 --no-volatiles --no-argc --concise".split()
CLANG_FLAGS = "-O1 -Xclang -disable-llvm-passes -w -S -emit-llvm".split()
# Canonical loops and straight-line code, but nothing that our passes do.
COMBINE = "instcombine<no-verify-fixpoint>"
PREPARE = (
    "cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce,"
    f"function({COMBINE},loop-mssa(loop-rotate,licm),loop(loop-unroll-full),{COMBINE},simplifycfg,loop-simplify,lcssa)"
)
# Stands in for csmith.h, whose own loops every pass would change.
PRELUDE = """
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#define STATIC static __attribute__((always_inline))
#define UNDEFINED(value) (value)
#define FUNC_NAME(name) (safe_##name)
#define LOG_EXEC
#define LOG_INDEX
#include <safe_math.h>
void observe_i64(uint64_t);
#define transparent_crc(value, ...) observe_i64(value)
#define platform_main_begin()
#define platform_main_end(...)
#define crc32_gentab()
#define printf(...)
"""
FILE_SCOPE_NAME = re.compile(r"\b(g_\d+|func_\d+|[SU]\d+|__undefined)\b")


def source(seed: int, folder: Path) -> str:
    """A program whose names end in its seed, and which runs on its first call alone."""
    text = run("csmith", "--seed", seed, *CSMITH_FLAGS, folder=folder).replace('#include "csmith.h"', "")
    text = FILE_SCOPE_NAME.sub(rf"\1_program{seed}", text)
    if seed % 2 == 0:
        text = re.sub(r"(?m)^ +for \(", r"#pragma nounroll\n\g<0>", text)
    # The loops that sum the globals are not under test.
    main = f"__attribute__((optnone)) int run{seed}(void) {{ static int calls; if (calls++) return 0;"
    return re.sub(r"int main \(void\)\s*{", main, text)


@dataclass(frozen=True)
class Csmith:
    tools: Toolchain
    include: Path
    cache: Path

    def compile(self, seeds: Sequence[int], folder: Path) -> str:
        rows = "".join(f"{{run{seed}, {seed}, 0}}," for seed in seeds)
        table = f"const struct {{ void *run; int32_t seed, may_alias; }} programs[] = {{{rows}}};"
        count = f"const int32_t program_count = {len(seeds)};"
        text = "\n".join([PRELUDE, *(source(seed, folder) for seed in seeds), table, count])
        flags = [*CLANG_FLAGS, f"-march={self.tools.cpu}", "-I", self.include]
        return self.tools.opt(run(self.tools.llvm_bin / "clang", *flags, "-xc", "-", "-o-", text=text), PREPARE)

    def module(self, seeds: Sequence[int]) -> str:
        recipe = repr((Path(__file__).read_text(), list(seeds), self.tools.llvm_bin.resolve(), self.tools.cpu))
        path = self.cache / f"{seeds[0]}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.ll"
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self.cache) as folder:
                partial = Path(folder, path.name)
                partial.write_text(self.compile(seeds, partial.parent))
                partial.replace(path)
        return path.read_text()

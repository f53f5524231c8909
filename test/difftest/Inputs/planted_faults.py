"""Runs the differential test on passes that are edits of the IR's text."""

import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[3] / "tools/difftest"))

import generator
from compare import Comparison, build_harness
from toolchain import Failure, Toolchain, run

PASSES = {
    "nothing": ("^$", ""),
    "drop-flags": (r" (nuw|nsw|exact|disjoint|nneg)\b", ""),
    "claim-nsw": (r"= (mul|add) (?=i\d)", r"= \1 nsw "),
    "claim-nneg": (r"= zext (?=i\d)", "= zext nneg "),
    "claim-exact": (r"= ([al]shr) (?=i\d)", r"= \1 exact "),
    "claim-disjoint": (r"= or (?=i\d)", "= or disjoint "),
    "wrong-opcode": ("= sext ", "= zext "),
    "bait-back-end": (r"= add nsw (.*)", r"= add \1 ; bait"),
}


class Saboteur(Toolchain):
    def opt(self, module: str, pipeline: str) -> str:
        if pipeline in PASSES:
            return re.sub(*PASSES[pipeline], module)
        if pipeline == "claim-vector-nuw":
            return re.sub(r"= (add|sub) (nsw )?<", r"= \1 nuw <", super().opt(module, "slp-vectorizer"))
        if pipeline == "crash":
            if "@program7(" in module:
                raise Failure("planted crash")
            return module
        return super().opt(module, pipeline)

    def compile(self, module: str, level: int, code: Path) -> None:
        """A back end that, when it optimizes, mistakes the work of one pass."""
        if level and "; bait" in module:
            module = module.replace("= sext ", "= zext ")
        super().compile(module, level, code)


llvm_bin, folder = map(Path, sys.argv[1:])
tools = Saboteur(llvm_bin, None, "cc", "native", run("cc", "-dumpmachine").strip(), folder)
comparison = Comparison(
    tools, build_harness(tools, folder), lambda seeds: tools.opt(generator.module(seeds), "verify"), may_hang=False
)
names = [*PASSES, "claim-vector-nuw", "crash"]
for name, tally in zip(names, comparison.run(names, range(1, 25))):
    print(f"{name}: {tally.changed} changed, failed: {', '.join(tally.failures) or 'none'}")

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs LLVM's tools, and keeps failing inputs."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

TOOL_SECONDS = 600


class Failure(Exception):
    """A command failed or ran out of time."""


def run(*command: object, text: str = "", folder: Path | None = None, seconds: int = TOOL_SECONDS) -> str:
    words = [str(word) for word in command]
    try:
        result = subprocess.run(words, input=text, capture_output=True, text=True, timeout=seconds, cwd=folder)
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{Path(words[0]).name} ran for more than {seconds} s") from error
    if result.returncode:
        raise Failure(f"{Path(words[0]).name} ended with status {result.returncode}\n{result.stderr[:4000]}")
    return result.stdout


@dataclass(frozen=True)
class Toolchain:
    llvm_bin: Path
    plugin: Path | None
    cc: str
    cpu: str
    triple: str
    keep: Path
    llc_seconds: int = TOOL_SECONDS

    def opt(self, module: str, pipeline: str) -> str:
        plugin = [f"-load-pass-plugin={self.plugin}"] if self.plugin else []
        target = [f"-mtriple={self.triple}", f"-mcpu={self.cpu}"]
        return run(self.llvm_bin / "opt", *plugin, *target, f"-passes={pipeline}", "-S", text=module)

    def compile(self, module: str, level: int, code: Path) -> None:
        flags = [f"-O{level}", "-filetype=obj", "-relocation-model=pic", f"-mcpu={self.cpu}"]
        run(self.llvm_bin / "llc", *flags, "-o", code, text=module, seconds=self.llc_seconds)

    def link(self, module: str, level: int, folder: Path, harness: Path) -> Path:
        """Makes a program of `module`, with the back end's optimizations of `level`."""
        code, program = folder / "program.o", folder / "program"
        self.compile(module, level, code)
        run(self.cc, code, harness, "-lm", "-o", program)
        return program

    def report(self, name: str, pipeline: str, module: str, why: str) -> str:
        """Keeps a failing input, and returns a line about it."""
        self.keep.mkdir(parents=True, exist_ok=True)
        path = self.keep / f"{name}.{''.join(c if c.isalnum() else '-' for c in pipeline)[:100]}.ll"
        comments = "".join(f"; {line}\n" for line in f"-passes={pipeline} -mcpu={self.cpu}\n{why}".splitlines())
        path.write_text(comments + module)
        return f"{path}: {why.splitlines()[0]}"

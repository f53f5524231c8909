"""usage: compare_sizes.py BEFORE.o AFTER.o: prints each function whose size differs."""

import subprocess
import sys


def read_sizes(path: str) -> dict[str, int]:
    listing = subprocess.check_output(["llvm-nm", "-S", "--defined-only", path], text=True)
    rows = map(str.split, listing.splitlines())
    return {name: int(size, 16) for _, size, kind, name in rows if kind == "T"}


before, after = map(read_sizes, sys.argv[1:])
for name, size in after.items():
    if size != before[name]:
        print(name, "grew" if size > before[name] else "shrank")

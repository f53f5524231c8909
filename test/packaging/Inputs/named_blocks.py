"""Writes the files that a Markdown page spells out: PAGE FOLDER.

A fenced block belongs to the file that a comment on its first line names.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

BLOCK = re.compile(
    r"^```\w+\n(?://|#|;) (\w+\.\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL
)

page, folder = map(Path, sys.argv[1:])
files: defaultdict[str, str] = defaultdict(str)
for name, code in BLOCK.findall(page.read_text(encoding="utf-8")):
    files[name] += code
if not files:
    sys.exit(f"{page} names no file")
for name, code in files.items():
    (folder / name).write_text(code, encoding="utf-8")

"""Prints the fenced blocks of one language in a Markdown page: PAGE LANGUAGE."""

import re
import sys
from pathlib import Path

page, language = sys.argv[1:]
text = Path(page).read_text(encoding="utf-8")
blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
if not blocks:
    sys.exit(f"{page} has no {language} block")
print(*blocks, sep="", end="")

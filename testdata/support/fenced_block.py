"""fenced_block.py PAGE LANGUAGE N: prints the Nth such code block, from 1."""

import re
import sys
import textwrap
from pathlib import Path

page, language, number = sys.argv[1:]
text = Path(page).read_text(encoding="utf-8")
blocks = re.findall(rf"```{language}\n(.*?) *```", text, re.DOTALL)
print(textwrap.dedent(blocks[int(number) - 1]), end="")
